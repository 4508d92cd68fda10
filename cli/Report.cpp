#include "Report.h"

#include "Text.h"

#include <nlohmann/json.hpp>

namespace vtkmlike::cli
{
namespace
{

using Json = nlohmann::ordered_json;

void AddMesh(Json& json, const MeshFacts& mesh)
{
  const Bounds& b = mesh.Extent;
  json["points"] = mesh.Points;
  json["cells"] = mesh.Cells;
  json["dimensions"] = mesh.Dimensions.empty() ? Json() : Json(mesh.Dimensions);
  json["shapes"] = mesh.Shapes;
  json["triangles"] = json["shapes"].value("triangle", Id{ 0 });
  json["area"] = mesh.Area;
  json["length"] = mesh.Length;
  json["bounds"] = b.IsNonEmpty() ? Json{ b.X.Min, b.X.Max, b.Y.Min, b.Y.Max, b.Z.Min, b.Z.Max } : Json();
  json["fields"] = Json::array();
  for (const FieldFacts& field : mesh.Fields)
  {
    json["fields"].push_back({ { "name", field.Name },
                               { "association", field.Association },
                               { "type", field.Type },
                               { "components", field.Components },
                               { "min", field.Values.Min },
                               { "max", field.Values.Max },
                               { "sum", field.Sum },
                               { "non_finite", field.NonFinite } });
  }
}

/// Numbers that are not finite become null, and bytes that are not UTF-8 the replacement character.
std::string ToJson(const Report& report)
{
  Json json;
  for (const auto& entry : report.Entries)
  {
    json[entry.first] = std::visit([](const auto& value) { return Json(value); }, entry.second);
  }
  if (report.Mesh)
  {
    AddMesh(json, *report.Mesh);
  }
  for (const DeviceFacts& device : report.Devices)
  {
    json["devices"].push_back({ { "name", device.Name },
                                { "built", device.IsBuilt },
                                { "available", device.IsAvailable },
                                { "threads", device.Threads } });
  }
  if (!report.Counts.empty())
  {
    json["edges"] = report.Edges;
    json["counts"] = report.Counts;
  }
  json["warnings"] = report.Warnings;
  for (const auto& [stage, seconds] : report.Timings)
  {
    json["timings"][stage] = seconds;
  }
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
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
        text.append(Printable(row[column])).append(Widths[column] + 2 - CountLetters(row[column]), ' ');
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
  std::string operator()(const std::vector<Float64>& numbers) const
  {
    std::vector<std::string> texts(numbers.size());
    std::transform(numbers.begin(), numbers.end(), texts.begin(), *this);
    return Join(texts);
  }
};

void AddMesh(Table& summary, Table& fields, const MeshFacts& mesh)
{
  std::string grid;
  for (const Id extent : mesh.Dimensions)
  {
    grid += (grid.empty() ? " (" : " x ") + std::to_string(extent);
  }
  std::vector<std::string> shapes;
  shapes.reserve(mesh.Shapes.size());
  for (const auto& [name, count] : mesh.Shapes)
  {
    shapes.push_back(mesh.Shapes.size() > 1 ? name + ": " + std::to_string(count) : name);
  }
  summary.Add({ "points", std::to_string(mesh.Points) + grid + (grid.empty() ? "" : ")") });
  summary.Add({ "cells", std::to_string(mesh.Cells) + (shapes.empty() ? "" : " (" + Join(shapes) + ")") });
  for (const auto& [name, measure] : { std::pair("area", mesh.Area), std::pair("length", mesh.Length) })
  {
    if (measure != 0)
    {
      summary.Add({ name, ToText(measure) });
    }
  }
  if (mesh.Extent.IsNonEmpty())
  {
    summary.Add({ "bounds", ToText(mesh.Extent) });
  }

  if (!mesh.Fields.empty())
  {
    fields.Add({ "field", "association", "type", "components", "range" });
  }
  for (const FieldFacts& field : mesh.Fields)
  {
    fields.Add({ field.Name, field.Association, field.Type, std::to_string(field.Components),
                 field.Values.IsNonEmpty() ? ToText(field.Values) : "none",
                 field.NonFinite > 0 ? "and " + std::to_string(field.NonFinite) + " not finite" : "" });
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
    summary.Add({ key, std::visit(ValueText{}, value) });
  }
  if (report.Mesh)
  {
    AddMesh(summary, details, *report.Mesh);
  }
  for (const DeviceFacts& device : report.Devices)
  {
    details.Add({ device.Name,
                  device.IsAvailable ? "available" : (device.IsBuilt ? "not available" : "not built"),
                  device.Threads > 1 ? std::to_string(device.Threads) + " threads" : "" });
  }
  if (!report.Counts.empty())
  {
    AddHistogram(details, report.Edges, report.Counts);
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
