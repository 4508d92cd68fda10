// The report for people.
#include "Printable.h"
#include "Report.h"

#include <algorithm>

namespace vtkmlike::cli
{
namespace
{

using Counts = std::map<std::string, Id>;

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
  std::string operator()(Id number) const { return std::to_string(number); }
  std::string operator()(Float64 number) const { return ToText(number); }
  template <typename T>
  std::string operator()(const std::vector<T>& values) const
  {
    std::vector<std::string> texts(values.size());
    std::transform(values.begin(), values.end(), texts.begin(), *this);
    return Join(texts);
  }
  std::string operator()(const Figure& figure) const
  {
    return figure.Key + ": " + std::visit(*this, figure.Is);
  }
};

/// A group has a row for each member, unless they are all counts.
void AddFigureRows(Table& table, const Figures& figures, const std::string& indent)
{
  const auto isCount = [](const Figure& figure) { return std::holds_alternative<Id>(figure.Is); };
  for (const Figure& figure : figures)
  {
    const auto* const number = std::get_if<Float64>(&figure.Is);
    const auto* const group = std::get_if<Figures>(&figure.Is);
    if (figure.IsLong || (indent.empty() && number != nullptr && !IsFinite(*number)) ||
        (group != nullptr && group->empty()))
    {
      continue;
    }
    if (group != nullptr && !std::ranges::all_of(*group, isCount))
    {
      table.Add({ indent + figure.Key });
      AddFigureRows(table, *group, indent + "  ");
      continue;
    }
    table.Add({ indent + figure.Key, std::visit(ValueText{}, figure.Is) });
  }
}

void AddColumns(Table& table, const std::vector<Column>& columns)
{
  std::vector<std::string> row(columns.size());
  std::ranges::transform(columns, row.begin(), &Column::Name);
  table.Add(row);
  for (std::size_t step = 0; step < columns[0].Values.size(); ++step)
  {
    std::ranges::transform(columns, row.begin(),
                           [&](const Column& column) { return ToText(column.Values[step]); });
    table.Add(row);
  }
}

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
  const Counts shapes = mesh.CountShapes();
  const std::string kinds = shapes.size() == 1 ? shapes.begin()->first : ListCounts(shapes);
  summary.Add({ "points", std::to_string(mesh.Totals.Points) + grid + (grid.empty() ? "" : ")") });
  summary.Add({ "cells", std::to_string(mesh.Totals.Cells) + (kinds.empty() ? "" : " (" + kinds + ")") });
  if (mesh.GhostPoints > 0 || mesh.GhostCells > 0)
  {
    summary.Add({ "ghosts", ListCounts({ { "points", mesh.GhostPoints }, { "cells", mesh.GhostCells } }) });
  }
  for (const auto& [name, measure] : mesh.ListMeasures())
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

} // namespace

std::string ToTables(const Report& report)
{
  Table summary;
  Table details;
  Table timings;
  AddFigureRows(summary, report.GetFigures(), "");
  if (report.Rows.size() > 1)
  {
    AddColumns(details, report.ListColumns());
  }
  for (const auto& [type, cut] : report.SumCuts())
  {
    summary.Add({ "cut", type + ": " + std::to_string(cut.Cells) + " into " + std::to_string(cut.Parts) });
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
  if (const Figure* const edges = report.Find("edges"))
  {
    AddHistogram(details, std::get<std::vector<Float64>>(edges->Is),
                 std::get<std::vector<Id>>(report.Find("counts")->Is));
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

} // namespace vtkmlike::cli
