// The report for programs.
#include "Report.h"

#include <nlohmann/json.hpp>

namespace vtkmlike::cli
{
namespace
{

using Json = nlohmann::ordered_json;

void AddFigures(Json& json, const Figures& figures)
{
  for (const Figure& figure : figures)
  {
    Json& entry = json[figure.Key];
    std::visit(
      [&]<typename T>(const T& content)
      {
        if constexpr (std::is_same_v<T, Figures>)
        {
          AddFigures(entry = Json::object(), content);
        }
        else
        {
          entry = content;
        }
      },
      figure.Is);
  }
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

void AddMeshKeys(Json& json, const MeshFacts& mesh)
{
  const Bounds& b = mesh.Totals.Extent;
  json["points"] = mesh.Totals.Points;
  json["cells"] = mesh.Totals.Cells;
  json["ghost_points"] = mesh.GhostPoints;
  json["ghost_cells"] = mesh.GhostCells;
  json["dimensions"] = mesh.Dimensions.empty() ? Json() : Json(mesh.Dimensions);
  json["shapes"] = mesh.CountShapes();
  json["triangles"] = mesh.Totals.Shapes[CELL_SHAPE_TRIANGLE];
  for (const auto& [name, measure] : mesh.ListMeasures())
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

} // namespace

/// Numbers that are not finite become null, and bytes that are not UTF-8 the replacement character. All but
/// ASCII is escaped, since the text may go to a terminal.
std::string ToJson(const Report& report, const std::vector<std::string>& warnings)
{
  Json json;
  AddFigures(json, report.GetFigures());
  for (std::size_t step = 0; report.Rows.size() > 1 && step < report.Rows.size(); ++step)
  {
    AddFigures(json["by_step"].emplace_back(), report.Rows[step]);
  }
  for (const auto& [type, cut] : report.SumCuts())
  {
    json["cut"][type] = { { "cells", cut.Cells }, { "parts", cut.Parts } };
  }
  if (report.Mesh)
  {
    AddMeshKeys(json, *report.Mesh);
  }
  for (const DeviceFacts& device : report.Devices)
  {
    json["devices"].push_back({ { "name", device.Name },
                                { "built", device.IsBuilt },
                                { "available", device.Problem.empty() },
                                { "problem", device.Problem },
                                { "threads", device.Threads } });
  }
  json["warnings"] = warnings;
  for (const auto& [stage, seconds] : report.Timings)
  {
    json["timings"][stage] = seconds;
  }
  return json.dump(2, ' ', true, Json::error_handler_t::replace) + '\n';
}

} // namespace vtkmlike::cli
