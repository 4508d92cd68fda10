#include "Report.h"

#include "Printable.h"

#include <vtkmlike/internal/CellShapeTable.h>

#include <set>
#include <system_error>

namespace vtkmlike::cli
{
namespace
{

/// Calls `use` with the name and the value of each number.
void VisitNumbers(const Figures& figures,
                  const std::string& prefix,
                  const std::function<void(const std::string&, Float64)>& use)
{
  for (const Figure& figure : figures)
  {
    const std::string name = prefix + figure.Key;
    if (const auto* const group = std::get_if<Figures>(&figure.Is))
    {
      VisitNumbers(*group, name + ":", use);
    }
    else if (const auto* const list = std::get_if<std::vector<Float64>>(&figure.Is))
    {
      for (std::size_t at = 0; at < list->size(); ++at)
      {
        use(name + ":" + std::to_string(at), (*list)[at]);
      }
    }
    else if (const auto* const real = std::get_if<Float64>(&figure.Is))
    {
      use(name, *real);
    }
    else if (const auto* const count = std::get_if<Id>(&figure.Is))
    {
      use(name, static_cast<Float64>(*count));
    }
  }
}

} // namespace

std::map<std::string, Id> MeshFacts::CountShapes() const
{
  std::map<std::string, Id> counts;
  for (const auto& row : vtkmlike::internal::CellShapeTable)
  {
    if (Totals.Shapes[row.Shape] > 0)
    {
      counts[row.Name] = Totals.Shapes[row.Shape];
    }
  }
  return counts;
}

std::array<std::pair<const char*, Float64>, 4> MeshFacts::ListMeasures() const
{
  return { { { "area", static_cast<Float64>(Totals.Area) },
             { "length", static_cast<Float64>(Totals.Length) },
             { "volume", static_cast<Float64>(Totals.Volume) },
             { "enclosed_volume", static_cast<Float64>(Totals.GetEnclosedVolume().value_or(Nan64())) } } };
}

io::ReadOptions Report::BeginRead(const std::string& path,
                                  Id step,
                                  const std::function<void(double)>& progress)
{
  std::vector<io::CutCells>& cuts = Cuts[{ path, step }];
  cuts.clear();
  io::ReadOptions how;
  how.OnWarning = [this](const std::string& message) { Warn(message); };
  how.OnProgress = progress;
  how.OnCut = [&cuts](const io::CutCells& cut) { cuts.push_back(cut); };
  return how;
}

std::map<std::string, io::CutCells> Report::SumCuts() const
{
  std::map<std::string, io::CutCells> sums;
  for (const auto& [read, cuts] : Cuts)
  {
    for (const io::CutCells& cut : cuts)
    {
      sums[cut.Type].Cells += cut.Cells;
      sums[cut.Type].Parts += cut.Parts;
    }
  }
  return sums;
}

void Report::AddTiming(const std::string& stage, Float64 seconds)
{
  for (auto& timing : Timings)
  {
    if (timing.first == stage)
    {
      timing.second += seconds;
      return;
    }
  }
  Timings.emplace_back(stage, seconds);
}

void Report::AddRow(const Figures& figures, const std::optional<Float64>& time)
{
  Figures& row = Rows.emplace_back(figures);
  if (time)
  {
    const Figure first{ "time", *time };
    row.insert(row.begin(), first);
  }
}

std::vector<Column> Report::ListColumns() const
{
  std::vector<Column> columns;
  std::map<std::string, std::size_t> places;
  for (std::size_t step = 0; step < Rows.size(); ++step)
  {
    std::set<std::string> taken;
    const auto put = [&](const std::string& wish, Float64 value)
    {
      // A scalar may have the name that a vector's component gets.
      std::string name = wish;
      for (int number = 2; !taken.insert(name).second; ++number)
      {
        name = wish + "_" + std::to_string(number);
      }
      const auto [place, isNew] = places.emplace(name, columns.size());
      if (isNew)
      {
        columns.push_back({ name, std::vector(Rows.size(), Nan64()) });
      }
      columns[place->second].Values[step] = value;
    };
    VisitNumbers(Rows[step], "", put);
  }
  return columns;
}

void Print(const Report& report, const std::vector<std::string>& warnings, const Request& request)
{
  for (const std::string& warning : warnings)
  {
    std::fprintf(stderr, "vtkmlike: warning: %s\n", Printable(warning).c_str());
  }
  const std::string text = request.Json ? ToJson(report, warnings) : ToTables(report);
  if (std::fputs(text.c_str(), stdout) < 0 || std::fflush(stdout) != 0)
  {
    throw std::system_error(errno, std::generic_category(), "The report cannot be written");
  }
}

} // namespace vtkmlike::cli
