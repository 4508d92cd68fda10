#include "Report.h"

#include "Text.h"
#include <vtkmlike/internal/CellShapeTable.h>

#include <nlohmann/json.hpp>

#include <array>
#include <map>

namespace vtkmlike::cli
{
namespace
{

using Json = nlohmann::ordered_json;

/// In the order of filter::flow::Ending.
constexpr const char* EndingNames[] = { "none",  "left",   "stalled",    "length",
                                        "steps", "hidden", "not_finite", "outside" };

using Counts = std::map<std::string, Id>;

Counts CountShapes(const MeshFacts& mesh)
{
  Counts counts;
  for (const auto& row : vtkmlike::internal::CellShapeTable)
  {
    if (mesh.Totals.Shapes[row.Shape] > 0)
    {
      counts[row.Name] = mesh.Totals.Shapes[row.Shape];
    }
  }
  return counts;
}

Counts CountEndings(const Report& report)
{
  Counts counts;
  for (const auto& [way, endings] : report.Endings)
  {
    for (const UInt8 ending : endings)
    {
      ++counts[EndingNames[ending]];
    }
  }
  return counts;
}

/// By their type, over all files.
std::map<std::string, io::CutCells> SumCuts(const Report& report)
{
  std::map<std::string, io::CutCells> sums;
  for (const auto& [read, cuts] : report.Cuts)
  {
    for (const io::CutCells& cut : cuts)
    {
      sums[cut.Type].Cells += cut.Cells;
      sums[cut.Type].Parts += cut.Parts;
    }
  }
  return sums;
}

/// Such as "line: 2, quad: 5".
std::string ListCounts(const Counts& counts)
{
  std::vector<std::string> items;
  items.reserve(counts.size());
  for (const auto& [name, count] : counts)
  {
    items.push_back(name + ": " + std::to_string(count));
  }
  return Join(items);
}

/// The enclosed volume is NaN if there is none.
std::array<std::pair<const char*, Float64>, 4> ListMeasures(const MeshFacts& mesh)
{
  const auto& totals = mesh.Totals;
  return { { { "area", static_cast<Float64>(totals.Area) },
             { "length", static_cast<Float64>(totals.Length) },
             { "volume", static_cast<Float64>(totals.Volume) },
             { "enclosed_volume", static_cast<Float64>(totals.GetEnclosedVolume().value_or(Nan64())) } } };
}

/// A figure of a field of integers keeps all its digits, if it fits 64 bits.
Json ToNumber(const FieldFacts& field, long double number)
{
  if (field.Type.starts_with("Float") || number < -0x1p63L || number >= 0x1p64L)
  {
    return static_cast<Float64>(number);
  }
  return number < 0 ? Json(static_cast<Int64>(number)) : Json(static_cast<UInt64>(number));
}

void AddMesh(Json& json, const MeshFacts& mesh)
{
  const Bounds& b = mesh.Totals.Extent;
  json["points"] = mesh.Totals.Points;
  json["cells"] = mesh.Totals.Cells;
  json["ghost_points"] = mesh.GhostPoints;
  json["ghost_cells"] = mesh.GhostCells;
  json["dimensions"] = mesh.Dimensions.empty() ? Json() : Json(mesh.Dimensions);
  json["shapes"] = CountShapes(mesh);
  json["triangles"] = mesh.Totals.Shapes[CELL_SHAPE_TRIANGLE];
  for (const auto& [name, measure] : ListMeasures(mesh))
  {
    json[name] = measure;
  }
  json["bounds"] = b.IsNonEmpty() ? Json{ b.X.Min, b.X.Max, b.Y.Min, b.Y.Max, b.Z.Min, b.Z.Max } : Json();
  json["anatomical_space"] = mesh.AnatomicalSpace.empty() ? Json() : Json(mesh.AnatomicalSpace);
  json["fields"] = Json::array();
  for (const FieldFacts& field : mesh.Fields)
  {
    Json ranges = Json::array();
    for (const auto& part : field.ByComponent)
    {
      ranges.push_back(Json::array({ ToNumber(field, part.Least), ToNumber(field, part.Greatest) }));
    }
    json["fields"].push_back({ { "name", field.Name },
                               { "association", field.Association },
                               { "type", field.Type },
                               { "components", field.Components },
                               { "min", ToNumber(field, field.Values.Least) },
                               { "max", ToNumber(field, field.Values.Greatest) },
                               { "sum", ToNumber(field, field.Values.GetSum()) },
                               { "non_finite", field.Values.NonFinite },
                               { "component_ranges", ranges } });
  }
}

/// Numbers that are not finite become null, and bytes that are not UTF-8 the replacement character. All but
/// ASCII is escaped, since the text may go to a terminal.
std::string ToJson(const Report& report)
{
  Json json;
  for (const auto& entry : report.Entries)
  {
    json[entry.first] = std::visit([](const auto& value) { return Json(value); }, entry.second);
  }
  for (const auto& [type, cut] : SumCuts(report))
  {
    json["cut"][type] = { { "cells", cut.Cells }, { "parts", cut.Parts } };
  }
  if (report.Mesh)
  {
    AddMesh(json, *report.Mesh);
  }
  for (const DeviceFacts& device : report.Devices)
  {
    json["devices"].push_back({ { "name", device.Name },
                                { "built", device.IsBuilt },
                                { "available", device.Problem.empty() },
                                { "problem", device.Problem },
                                { "threads", device.Threads } });
  }
  if (report.Histogram)
  {
    json["edges"] = report.Histogram->Edges;
    json["counts"] = report.Histogram->Counts;
    json["outside"] = report.Histogram->Outside;
  }
  if (!report.Endings.empty())
  {
    json["endings"] = CountEndings(report);
  }
  for (const auto& [way, endings] : report.Endings)
  {
    Json& names = json["seed_endings"][way];
    for (const UInt8 ending : endings)
    {
      names.push_back(EndingNames[ending]);
    }
  }
  json["warnings"] = report.Warnings;
  for (const auto& [stage, seconds] : report.Timings)
  {
    json["timings"][stage] = seconds;
  }
  return json.dump(2, ' ', true, Json::error_handler_t::replace) + '\n';
}

/// Left-aligned columns.
class Table
{
public:
  void Add(std::vector<std::string> row)
  {
    Widths.resize(Max(Widths.size(), row.size()));
    for (std::size_t column = 0; column < row.size(); ++column)
    {
      row[column] = Printable(row[column]);
      Widths[column] = Max(Widths[column], CountLetters(row[column]));
    }
    Rows.push_back(std::move(row));
  }

  /// Appends it to `text`, after an empty line if both have content.
  void AppendTo(std::string& text) const
  {
    text += text.empty() || Rows.empty() ? "" : "\n";
    for (const std::vector<std::string>& row : Rows)
    {
      for (std::size_t column = 0; column < row.size(); ++column)
      {
        text.append(row[column]).append(Widths[column] + 2 - CountLetters(row[column]), ' ');
      }
      text.erase(text.find_last_not_of(' ') + 1).push_back('\n');
    }
  }

private:
  static std::size_t CountLetters(const std::string& utf8)
  {
    return static_cast<std::size_t>(
      std::count_if(utf8.begin(), utf8.end(), [](char byte) { return (byte & 0xC0) != 0x80; }));
  }

  std::vector<std::vector<std::string>> Rows;
  std::vector<std::size_t> Widths;
};

struct ValueText
{
  std::string operator()(const std::string& text) const { return text; }
  std::string operator()(const std::vector<std::string>& texts) const { return Join(texts); }
  std::string operator()(Id number) const { return std::to_string(number); }
  std::string operator()(Float64 number) const { return ToText(number); }
  std::string operator()(const std::vector<Float64>& numbers) const
  {
    std::vector<std::string> texts(numbers.size());
    std::transform(numbers.begin(), numbers.end(), texts.begin(), *this);
    return Join(texts);
  }
};

/// Adds a row that ends with the range.
void AddRange(Table& fields, std::vector<std::string> row, const filter::mesh_info::FieldSummary& values)
{
  const Range range = values.GetRange();
  row.push_back(range.IsNonEmpty() ? ToText(range) : "none");
  row.push_back(values.NonFinite > 0 ? "and " + std::to_string(values.NonFinite) + " not finite" : "");
  fields.Add(row);
}

void AddField(Table& fields, const FieldFacts& field)
{
  constexpr std::size_t mostRows = 16;
  AddRange(fields, { field.Name, field.Association, field.Type, std::to_string(field.Components) },
           field.Values);
  const std::size_t count = field.Components > 1 ? field.ByComponent.size() : 0;
  for (std::size_t at = 0; at < Min(count, mostRows); ++at)
  {
    const std::string& name = field.ComponentNames[at];
    AddRange(fields, { "  " + std::to_string(at) + (name.empty() ? "" : " (" + name + ")"), "", "", "" },
             field.ByComponent[at]);
  }
  if (count > mostRows)
  {
    fields.Add({ "  ...", "", "", "", "all with --json" });
  }
}

void AddMesh(Table& summary, Table& fields, const MeshFacts& mesh)
{
  std::string grid;
  for (const Id extent : mesh.Dimensions)
  {
    grid += (grid.empty() ? " (" : " x ") + std::to_string(extent);
  }
  const Counts shapes = CountShapes(mesh);
  const std::string kinds = shapes.size() == 1 ? shapes.begin()->first : ListCounts(shapes);
  summary.Add({ "points", std::to_string(mesh.Totals.Points) + grid + (grid.empty() ? "" : ")") });
  summary.Add({ "cells", std::to_string(mesh.Totals.Cells) + (kinds.empty() ? "" : " (" + kinds + ")") });
  if (mesh.GhostPoints > 0 || mesh.GhostCells > 0)
  {
    summary.Add({ "ghosts", ListCounts({ { "points", mesh.GhostPoints }, { "cells", mesh.GhostCells } }) });
  }
  for (const auto& [name, measure] : ListMeasures(mesh))
  {
    if (measure != 0 && !IsNan(measure))
    {
      summary.Add({ name, ToText(measure) });
    }
  }
  if (mesh.Totals.Extent.IsNonEmpty())
  {
    summary.Add({ "bounds", ToText(mesh.Totals.Extent) });
  }
  if (!mesh.AnatomicalSpace.empty())
  {
    summary.Add({ "anatomical_space", mesh.AnatomicalSpace });
  }

  if (!mesh.Fields.empty())
  {
    fields.Add({ "field", "association", "type", "components", "range" });
  }
  for (const FieldFacts& field : mesh.Fields)
  {
    AddField(fields, field);
  }
}

void AddHistogram(Table& table, const std::vector<Float64>& edges, const std::vector<Id>& counts)
{
  constexpr Id longestBar = 40;
  const Id most = Max(*std::max_element(counts.begin(), counts.end()), Id{ 1 });
  table.Add({ "from", "to", "count" });
  for (std::size_t bin = 0; bin < counts.size(); ++bin)
  {
    const auto bar = static_cast<std::size_t>((counts[bin] * longestBar + most - 1) / most);
    table.Add(
      { ToText(edges[bin]), ToText(edges[bin + 1]), std::to_string(counts[bin]), std::string(bar, '#') });
  }
}

std::string ToTables(const Report& report)
{
  Table summary;
  Table details;
  Table timings;
  for (const auto& [key, value] : report.Entries)
  {
    if (const Float64* const number = std::get_if<Float64>(&value); number == nullptr || IsFinite(*number))
    {
      summary.Add({ key, std::visit(ValueText{}, value) });
    }
  }
  for (const auto& [type, cut] : SumCuts(report))
  {
    summary.Add({ "cut", type + ": " + std::to_string(cut.Cells) + " into " + std::to_string(cut.Parts) });
  }
  if (!report.Endings.empty())
  {
    summary.Add({ "endings", ListCounts(CountEndings(report)) });
  }
  if (report.Mesh)
  {
    AddMesh(summary, details, *report.Mesh);
  }
  for (const DeviceFacts& device : report.Devices)
  {
    details.Add({ device.Name,
                  device.Problem.empty()
                    ? "available"
                    : (device.IsBuilt ? "not available: " + device.Problem : "not built"),
                  device.Threads > 1 ? std::to_string(device.Threads) + " threads" : "" });
  }
  if (report.Histogram)
  {
    summary.Add({ "outside", std::to_string(report.Histogram->Outside) });
    AddHistogram(details, report.Histogram->Edges, report.Histogram->Counts);
  }
  for (const auto& [stage, seconds] : report.Timings)
  {
    timings.Add({ stage, ToText(Round(seconds * 1e4) / 10) + " ms" });
  }
  std::string text;
  for (const Table* table : { &summary, &details, &timings })
  {
    table->AppendTo(text);
  }
  return text;
}

} // namespace

void Report::Add(const std::string& key, const Value& value)
{
  for (auto& entry : Entries)
  {
    if (entry.first == key)
    {
      entry.second = value;
      return;
    }
  }
  Entries.emplace_back(key, value);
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

void Report::Warn(const std::string& message)
{
  if (Warned.insert(message).second)
  {
    Warnings.push_back(message);
  }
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

void Print(const Report& report, const Options& options)
{
  for (const std::string& warning : report.Warnings)
  {
    std::fprintf(stderr, "vtkmlike: warning: %s\n", Printable(warning).c_str());
  }
  const std::string text = options.Json ? ToJson(report) : ToTables(report);
  if (std::fputs(text.c_str(), stdout) < 0 || std::fflush(stdout) != 0)
  {
    throw std::system_error(errno, std::generic_category(), "The report cannot be written");
  }
}

} // namespace vtkmlike::cli
