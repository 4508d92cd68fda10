// The operations that derive a field from the mesh, or from other fields.
#include "Shared.h"
#include "Table.h"

#include <vtkmlike/filter/connected_components/CellSetConnectivity.h>
#include <vtkmlike/filter/connected_components/ImageConnectivity.h>
#include <vtkmlike/filter/field_conversion/CellAverage.h>
#include <vtkmlike/filter/field_conversion/PointAverage.h>
#include <vtkmlike/filter/field_transform/CompositeVectors.h>
#include <vtkmlike/filter/field_transform/FieldToColors.h>
#include <vtkmlike/filter/field_transform/GenerateIds.h>
#include <vtkmlike/filter/field_transform/LogValues.h>
#include <vtkmlike/filter/field_transform/PointElevation.h>
#include <vtkmlike/filter/image_processing/ImageDifference.h>
#include <vtkmlike/filter/image_processing/ImageMedian.h>
#include <vtkmlike/filter/mesh_info/CellMeasures.h>
#include <vtkmlike/filter/mesh_info/MeshQuality.h>
#include <vtkmlike/filter/vector_analysis/CrossProduct.h>
#include <vtkmlike/filter/vector_analysis/DotProduct.h>
#include <vtkmlike/filter/vector_analysis/VectorComponent.h>
#include <vtkmlike/filter/vector_analysis/VectorMagnitude.h>

namespace vtkmlike::operations
{
namespace
{

/// Runs a filter that adds the field that the option "name" names.
void AddNamed(Work& work, const Arguments& given, filter::Filter& filter, Association association)
{
  NameOutput(work, given, filter, association);
  work.Apply(filter);
}

/// Makes the option "fields" the filter's active ones, and returns their association.
Association ActivateAll(const Work& work, const Arguments& given, filter::Filter& filter)
{
  const std::vector<std::string> names = given.GetTexts("fields");
  RequireUsage(names.size() == 2 || dynamic_cast<filter::BinaryFilter*>(&filter) == nullptr,
               given.Spell("fields") + " needs two names.");
  const Association association = work.GetPiece().GetField(names.at(0)).GetAssociation();
  for (std::size_t i = 0; i < names.size(); ++i)
  {
    filter.SetActiveField(static_cast<IdComponent>(i), names[i], association);
  }
  return association;
}

template <typename Combination>
void RunCombine(Work& work, const Arguments& given)
{
  Combination combine;
  AddNamed(work, given, combine, ActivateAll(work, given, combine));
}

/// Each mean takes the place of its field, and keeps its roles.
void Average(Work& work, const Arguments& given, filter::Filter& average, Association from, Association to)
{
  std::vector<std::string> names = given.GetTexts("fields");
  for (const cont::Field& field : ListFields(work.GetPiece()))
  {
    if (!given.Has("fields") && field.GetAssociation() == from && !field.HasRole(cont::Field::Role::Ghosts))
    {
      names.push_back(field.GetName());
    }
  }
  for (const std::string& name : names)
  {
    const cont::DataSet before = work.GetPiece();
    const cont::Field& old = before.GetField(name, from);
    average.SetActiveField(name, from);
    average.SetOutputFieldName(work.NameNewField(name, to));
    work.Apply(average);
    cont::Field mean = work.GetPiece().GetField(average.GetOutputFieldName(), to);
    for (const auto role : { cont::Field::Role::Scalars, cont::Field::Role::Vectors })
    {
      mean.SetRole(role, old.HasRole(role) && before.FindField(role, to) == nullptr);
    }
    cont::DataSet piece = before;
    piece.RemoveField(name, from);
    piece.AddField(mean);
    work.Data = work.Data->WithFields(piece);
  }
}

void RunCellsToPoints(Work& work, const Arguments& given)
{
  filter::field_conversion::PointAverage average;
  average.SetIntegersAsDoubles(true);
  Average(work, given, average, Association::Cells, Association::Points);
}

void RunPointsToCells(Work& work, const Arguments& given)
{
  filter::field_conversion::CellAverage average;
  Average(work, given, average, Association::Points, Association::Cells);
}

void RunMagnitude(Work& work, const Arguments& given)
{
  filter::vector_analysis::VectorMagnitude magnitude;
  AddNamed(work, given, magnitude,
           work.Activate(magnitude, given.Has("field") ? Need::Any : Need::Vectors).GetAssociation());
}

void RunExtractComponent(Work& work, const Arguments& given)
{
  filter::vector_analysis::VectorComponent component;
  component.SetComponent(static_cast<IdComponent>(given.GetInteger("index")));
  AddNamed(work, given, component,
           work.Activate(component, given.Has("field") ? Need::Any : Need::Vectors).GetAssociation());
}

void RunLogarithm(Work& work, const Arguments& given)
{
  using filter::field_transform::LogValues;
  LogValues logarithm;
  // The words are in the order of LogBase.
  logarithm.SetBaseValue(static_cast<LogValues::LogBase>(GetWordIndex(given, "base")));
  if (given.Has("min"))
  {
    logarithm.SetMinValue(given.GetReal("min"));
  }
  AddNamed(work, given, logarithm, work.Activate(logarithm, Need::Scalars).GetAssociation());
}

void RunElevation(Work& work, const Arguments& given)
{
  filter::field_transform::PointElevation elevation;
  const Range heights = given.Has("low") ? Range() : work.Data->GetBounds().Z;
  // Flat data lie at the low point.
  const Range usual =
    heights.Length() > 0 ? heights : Range(heights.Min, heights.Min + Max(1.0, Abs(heights.Min)));
  const bool isFound = heights.IsNonEmpty();
  const Vec3f_64 low = given.Has("low") ? given.GetVector("low") : Vec3f_64(0, 0, isFound ? usual.Min : 0);
  const Vec3f_64 high = given.Has("high") ? given.GetVector("high") : Vec3f_64(0, 0, isFound ? usual.Max : 1);
  elevation.SetLowPoint(low);
  elevation.SetHighPoint(high);
  const std::vector<Float64> ends = given.Has("range")
    ? given.GetReals("range")
    : (given.Has("low") ? std::vector{ 0.0, Magnitude(high - low) } : std::vector{ low[2], high[2] });
  elevation.SetRange(ends[0], ends[1]);
  AddNamed(work, given, elevation, Association::Points);
}

void RunGenerateIds(Work& work, const Arguments&)
{
  filter::field_transform::GenerateIds ids;
  ids.SetPointFieldName(work.NameNewField("point_ids", Association::Points));
  ids.SetCellFieldName(work.NameNewField("cell_ids", Association::Cells));
  work.Apply(ids);
}

void RunMapColors(Work& work, const Arguments& given)
{
  filter::field_transform::FieldToColors colors;
  const cont::Field field = work.Activate(colors, Need::Scalars);
  const std::vector<Float64> ends = given.GetReals("range");
  const Range values = ends.empty() ? work.Data->GetRange(field) : Range(ends[0], ends[1]);
  cont::ColorTable table(given.GetText("colormap"));
  if (values.Length() > 0)
  {
    table.RescaleToRange(values);
  }
  colors.SetColorTable(table);
  AddNamed(work, given, colors, field.GetAssociation());
}

void RunCellSizes(Work& work, const Arguments& given)
{
  filter::mesh_info::CellMeasures measures;
  AddNamed(work, given, measures, Association::Cells);
}

/// In the order of CellMetric.
std::vector<std::string> ListMetrics()
{
  return { "area",
           "aspect_gamma",
           "aspect_ratio",
           "condition",
           "diagonal_ratio",
           "dimension",
           "jacobian",
           "max_angle",
           "max_diagonal",
           "min_angle",
           "min_diagonal",
           "oddy",
           "relative_size_squared",
           "scaled_jacobian",
           "shape",
           "shape_and_size",
           "shear",
           "skew",
           "stretch",
           "taper",
           "volume",
           "warpage" };
}

void RunCellQuality(Work& work, const Arguments& given)
{
  using filter::mesh_info::MeshQuality;
  MeshQuality quality(static_cast<filter::mesh_info::CellMetric>(GetWordIndex(given, "metric")));
  quality.SetOutputFieldName(work.NameNewField(given.GetText("metric"), Association::Cells));
  work.Apply(quality);
}

void RunConnectivity(Work& work, const Arguments& given)
{
  filter::connected_components::CellSetConnectivity connectivity;
  AddNamed(work, given, connectivity, Association::Cells);
}

void RunImageConnectivity(Work& work, const Arguments& given)
{
  filter::connected_components::ImageConnectivity connectivity;
  work.Activate(connectivity, Need::PointScalars);
  AddNamed(work, given, connectivity, Association::Points);
}

void RunMedian(Work& work, const Arguments& given)
{
  filter::image_processing::ImageMedian median;
  if (given.GetInteger("radius") == 2)
  {
    median.Perform5x5();
  }
  work.Activate(median, Need::PointScalars);
  AddNamed(work, given, median, Association::Points);
}

void RunImageDifference(Work& work, const Arguments& given)
{
  filter::image_processing::ImageDifference difference;
  difference.SetAverageRadius(static_cast<IdComponent>(given.GetInteger("blur")));
  difference.SetPixelShiftRadius(static_cast<IdComponent>(given.GetInteger("shift")));
  difference.SetPixelDiffThreshold(given.GetReal("threshold"));
  difference.SetAllowedPixelErrorRatio(given.GetReal("allowed"));
  difference.SetThresholdFieldName(work.NameNewField("distance", Association::Points));
  AddNamed(work, given, difference, ActivateAll(work, given, difference));
  work.Notes.Add("verdict", difference.GetImageDiffWithinThreshold() ? "same" : "different");
}

} // namespace

void DescribeDerivedFields(Table& table)
{
  const auto add =
    [&](const char* name, const char* summary, const Options& options, void (*run)(Work&, const Arguments&))
  {
    table.push_back(
      { .Name = name, .Summary = summary, .Accepts = options, .Gives = Output::SameCells, .Run = run });
  };
  const Options some{ Option("fields", Kind::Field, "The fields to average (default: all)").Repeated() };
  const Options named{ Option("fields", Kind::Field, "The names of the fields").Repeated().Required() };

  add("cell-data-to-point-data", "Replace cell fields by their means at the points", some, RunCellsToPoints);
  table.back().Examples = { "flow.vtu out.vtu --fields pressure" };
  add("point-data-to-cell-data", "Replace point fields by their means in the cells, in their own types", some,
      RunPointsToCells);
  table.back().Examples = { "flow.vtu out.vtu --fields velocity" };
  add("magnitude", "Add the lengths of a field's vectors",
      FieldOptions(Need::Vectors) + NameOption("magnitude"), RunMagnitude);
  add(
    "extract-component", "Add one component of a field",
    FieldOptions(Need::Vectors) +
      Options{ Option("index", Kind::Integer, "The component, counting from 0").Within(0, 1e6).Required() } +
      NameOption("component"),
    RunExtractComponent);
  add("compose", "Add a field whose components are scalar fields", named + NameOption("vectors"),
      RunCombine<filter::field_transform::CompositeVectors>);
  add("dot", "Add the dot product of two fields", named + NameOption("dot"),
      RunCombine<filter::vector_analysis::DotProduct>);
  add("cross", "Add the cross product of two fields", named + NameOption("cross"),
      RunCombine<filter::vector_analysis::CrossProduct>);
  add("log", "Add the logarithm of a field",
      FieldOptions(Need::Scalars) +
        Options{ Option("base", Kind::Word, "The base of the logarithm").Among({ "e", "2", "10" }).Or("e"),
                 Option("min", Kind::Real, "Lower values count as this (default: the least normal number)")
                   .Positive() } +
        NameOption("log"),
      RunLogarithm);
  add("elevation", "Add each point's z, or how far it lies along the way from a low point to a high one",
      Options{ Option("low", Kind::Point, "The point at which the field has its lowest value").Needs("high"),
               Option("high", Kind::Point, "The point at which the field has its highest value").Needs("low"),
               Option("range", Kind::Interval,
                      "The values at the low and the high point, and beyond them (default: z, or the "
                      "distance from the low point)") } +
        NameOption("elevation"),
      RunElevation);
  add("generate-ids", "Add each point's and each cell's index, as 'point_ids' and 'cell_ids'", {},
      RunGenerateIds);
  add("map-colors", "Add a field's colours, as four bytes each",
      FieldOptions(Need::Scalars) +
        Options{
          Option("colormap", Kind::Text, "The name of a colour table, as for a picture").Or("sequential"),
          Option("range", Kind::Interval,
                 "The values at the ends of the colour table (default: the field's range)") } +
        NameOption("colors"),
      RunMapColors);
  add("compute-cell-sizes", "Add each cell's length, area or volume", NameOption("size"), RunCellSizes);
  add("cell-quality", "Add a measure of each cell's shape, under the measure's name",
      { Option("metric", Kind::Word, "The measure, as the Verdict library defines it")
          .Among(ListMetrics())
          .Required() },
      RunCellQuality);
  add("connectivity", "Number the pieces whose cells share edges, in the order of their lowest cells",
      NameOption("region"), RunConnectivity);
  add("image-connectivity", "Number a grid's regions of one value, which join along diagonals too",
      FieldOptions(Need::PointScalars) + NameOption("region"), RunImageConnectivity);
  add(
    "median", "Add a field's median over a square in a grid's first two directions",
    FieldOptions(Need::PointScalars) +
      Options{ Option("radius", Kind::Integer, "1 for 3 x 3 points, or 2 for 5 x 5").Within(1, 2).Or("1") } +
      NameOption("median"),
    RunMedian);
  add(
    "image-difference",
    "Add the difference of two fields of colours and its length, 'distance', and note the 'verdict'",
    named +
      Options{
        Option("threshold", Kind::Real, "A pixel is wrong if its distance is greater")
          .Within(0, 1e300)
          .Or("0.05"),
        Option("allowed", Kind::Real, "The share of pixels that may be wrong").Within(0, 1).Or("0.00025"),
        Option("blur", Kind::Integer, "First average over this many pixels each way").Within(0, 100).Or("0"),
        Option("shift", Kind::Integer, "Match pixels up to this far apart").Within(0, 100).Or("0") } +
      NameOption("difference"),
    RunImageDifference);
}

} // namespace vtkmlike::operations
