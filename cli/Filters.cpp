#include "Filters.h"

#include "Facts.h"
#include "Fields.h"
#include "Text.h"

#include <vtkmlike/filter/clean_grid/CleanGrid.h>
#include <vtkmlike/filter/contour/ClipWithField.h>
#include <vtkmlike/filter/contour/ClipWithImplicitFunction.h>
#include <vtkmlike/filter/contour/Contour.h>
#include <vtkmlike/filter/contour/Slice.h>
#include <vtkmlike/filter/density_estimate/Histogram.h>
#include <vtkmlike/filter/entity_extraction/Threshold.h>
#include <vtkmlike/filter/geometry_refinement/Triangulate.h>
#include <vtkmlike/filter/vector_analysis/Gradient.h>

#include <algorithm>
#include <stdexcept>

namespace vtkmlike::cli
{
namespace
{

using Association = cont::Field::Association;
using filter::density_estimate::Histogram;

/// Gives the plan a new filter.
template <typename Filter>
Filter& Start(Plan& plan)
{
  plan.Filter = std::make_unique<Filter>();
  return static_cast<Filter&>(*plan.Filter);
}

/// Chooses the filter's field, and returns it in the form that is needed.
cont::Field Activate(Plan& plan, const Options& options, Need need, Report& report)
{
  cont::Field field = ChooseField(plan.Input, options.Field, need, report);
  if (need == Need::Scalars || need == Need::PointScalars)
  {
    field = ToScalars(plan.Input, field, options.Field);
  }
  if (need != Need::Scalars)
  {
    plan.Averaged = field.IsCellField() ? std::optional(field) : std::nullopt;
    field = ToPoints(plan.Input, field, report);
  }
  plan.Input.AddField(field);
  plan.Filter->SetActiveField(field.GetName(), field.GetAssociation());
  return field;
}

} // namespace

Bins ListBins(const Histogram& histogram, const cont::DataSet& result)
{
  cont::ArrayHandle<Id> counts;
  result.GetField(histogram.GetOutputFieldName()).GetData().AsArrayHandle(counts);
  const auto outside = result.GetField("outside").GetData().AsArrayHandle<cont::ArrayHandle<Id>>();
  const Range& range = histogram.GetComputedRange();
  if (!range.IsNonEmpty())
  {
    throw std::runtime_error(Quote(histogram.GetActiveFieldName()) + " has no finite values.");
  }
  const Id bins = histogram.GetNumberOfBins();
  std::vector<Float64> edges;
  for (Id edge = 0; edge <= bins; ++edge)
  {
    // In halves, since the range may be longer than a double can hold.
    const Float64 half = histogram.GetBinDelta() / 2 * static_cast<Float64>(edge);
    edges.push_back(edge == 0 ? range.Min : (edge < bins ? 2 * (range.Min / 2 + half) : range.Max));
  }
  const Id* const first = counts.ReadPortal().GetArray();
  return { edges, { first, first + bins }, outside.ReadPortal().Get(0) };
}

Histogram MakeHistogramForPicking(const cont::Field& field)
{
  Histogram histogram;
  histogram.SetActiveField(field.GetName(), field.GetAssociation());
  histogram.SetNumberOfBins(256);
  return histogram;
}

Float64 PickValue(const Bins& bins, const std::string& name)
{
  const auto& [edges, counts, outside] = bins;
  if (edges.front() == edges.back())
  {
    throw std::runtime_error("no value can be picked, since " + Quote(name) + " is " + ToText(edges[0]) +
                             " everywhere.");
  }

  // Each bin's count, and its count times its number.
  std::vector<Vec2f_64> moments;
  Vec2f_64 all(0);
  for (const Id count : counts)
  {
    all +=
      moments.emplace_back(Vec2f_64(1, static_cast<Float64>(moments.size())) * static_cast<Float64>(count));
  }
  Vec2f_64 below(0);
  Float64 greatest = -1;
  // Empty bins tie, and the value goes in the middle of them.
  Range best;
  for (std::size_t bin = 1; bin < counts.size(); ++bin)
  {
    below += moments[bin - 1];
    const Vec2f_64 above = all - below;
    const Float64 gap = above[1] / above[0] - below[1] / below[0];
    const Float64 variance = below[0] * above[0] * gap * gap;
    if (variance >= greatest)
    {
      best = Range(variance > greatest ? edges[bin] : best.Min, edges[bin]);
      greatest = variance;
    }
  }
  return best.IsNonEmpty() ? best.Center() : Range(edges.front(), edges.back()).Center();
}

namespace
{

Bins Count(Histogram histogram, const cont::DataSet& data)
{
  return ListBins(histogram, histogram.Execute(data));
}

ImplicitFunctionGeneral MakeShape(const cont::DataSet& data, const ShapeChoice& shape, Report& report)
{
  if (shape.Ball)
  {
    return *shape.Ball;
  }
  if (shape.Block)
  {
    return Box(*shape.Block);
  }
  const Vec3f_64 origin = shape.Origin ? *shape.Origin : FindBounds(data).Center();
  report.AddVector("origin", origin);
  report.AddVector("normal", shape.Normal);
  return Plane(origin, shape.Normal);
}

void ReportValues(const std::vector<filter::ExactNumber>& values, Report& report)
{
  std::vector<Float64> nearest(values.size());
  std::ranges::transform(values, nearest.begin(), &filter::ExactNumber::GetNearest);
  report.Add("values", nearest);
}

/// `wish`, or with a warning another name if the input has a field of that one.
std::string NameNewField(const Plan& plan, const std::string& wish, Association association, Report& report)
{
  std::string name = plan.Input.MakeUnusedName(wish, association);
  if (name != wish)
  {
    report.Warnings.push_back("The input has a field " + Quote(wish) + ", so the new one is " + Quote(name) +
                              ".");
  }
  return name;
}

void PlanContour(Plan& plan, const Options& options, Report& report)
{
  auto& contour = Start<filter::contour::Contour>(plan);
  const cont::Field field = Activate(plan, options, Need::PointScalars, report);
  std::vector<filter::ExactNumber> values = options.Values;
  if (values.empty())
  {
    values = { PickValue(Count(MakeHistogramForPicking(field), plan.Input), field.GetName()) };
  }
  ReportValues(values, report);
  for (const filter::ExactNumber& value : values)
  {
    contour.SetIsoValue(contour.GetNumberOfIsoValues(), value);
  }
  contour.SetFlipNormals(!options.Flip);
  contour.SetGenerateNormals(!options.NoNormals);
  if (!options.NoNormals)
  {
    contour.SetNormalArrayName(NameNewField(plan, contour.GetNormalArrayName(), Association::Points, report));
  }
}

void PlanClip(Plan& plan, const Options& options, Report& report)
{
  if (options.Values.empty())
  {
    auto& clip = Start<filter::contour::ClipWithImplicitFunction>(plan);
    clip.SetImplicitFunction(MakeShape(plan.Input, options.Shape, report));
    clip.SetInvertClip(options.Invert != (options.Shape.Ball || options.Shape.Block));
    return;
  }
  auto& clip = Start<filter::contour::ClipWithField>(plan);
  Activate(plan, options, Need::PointScalars, report);
  ReportValues(options.Values, report);
  clip.SetClipValue(options.Values[0]);
  clip.SetInvertClip(options.Invert);
}

void PlanThreshold(Plan& plan, const Options& options, Report& report)
{
  auto& threshold = Start<filter::entity_extraction::Threshold>(plan);
  Activate(plan, options, Need::Scalars, report);
  threshold.SetThresholdBetween(options.Lowest, options.Highest);
  threshold.SetAllInRange(options.AllPoints);
  threshold.SetInvert(options.Invert);
}

void PlanGradient(Plan& plan, const Options& options, Report& report)
{
  auto& gradient = Start<filter::vector_analysis::Gradient>(plan);
  const bool needsVectors = options.Divergence || options.Vorticity || options.QCriterion;
  Activate(plan, options, needsVectors ? Need::Vectors : Need::Differentiable, report);
  if (!options.AtCells && plan.Input.HasCoordinateSystem(options.ResultName))
  {
    throw std::runtime_error("--name " + Quote(options.ResultName) + " is the name of the coordinates.");
  }
  const auto name = [&](bool isMade, const std::string& wish)
  {
    return isMade
      ? NameNewField(plan, wish, options.AtCells ? Association::Cells : Association::Points, report)
      : wish;
  };
  gradient.SetOutputFieldName(name(true, options.ResultName));
  gradient.SetColumnMajorOrdering();
  gradient.SetComputePointGradient(!options.AtCells);
  gradient.SetComputeDivergence(options.Divergence);
  gradient.SetDivergenceName(name(options.Divergence, "divergence"));
  gradient.SetComputeVorticity(options.Vorticity);
  gradient.SetVorticityName(name(options.Vorticity, "vorticity"));
  gradient.SetComputeQCriterion(options.QCriterion);
  gradient.SetQCriterionName(name(options.QCriterion, "q_criterion"));
}

void PlanHistogram(Plan& plan, const Options& options, Report& report)
{
  auto& histogram = Start<Histogram>(plan);
  Activate(plan, options, Need::Scalars, report);
  histogram.SetNumberOfBins(options.Bins);
  if (!options.Binned.empty())
  {
    histogram.SetRange(options.Binned[0], options.Binned[1]);
  }
}

cont::DataSet DropUnusedPoints(const cont::DataSet& data)
{
  filter::clean_grid::CleanGrid clean;
  clean.SetMergePoints(false);
  clean.SetRemoveDegenerateCells(false);
  return clean.Execute(data);
}

/// A mesher often lists a solid's faces and edges as cells too. Their cuts are lines and vertices on the
/// solid's cut, which must not keep that surface out of a format for surfaces.
cont::DataSet KeepSurface(const cont::DataSet& cut, const Options& options, Report& report)
{
  const std::string output = ToLower(options.Output);
  const bool isForSurfaces = output.ends_with(".stl") || output.ends_with(".ply");
  if (!isForSurfaces || cut.GetCellSet().IsType<cont::CellSetSingleType<>>())
  {
    return cut;
  }
  const cont::DataSet surface = filter::geometry_refinement::Triangulate().Execute(cut);
  const Id others = cut.GetNumberOfCells() - surface.GetNumberOfCells();
  if (surface.GetNumberOfCells() == 0 || others == 0)
  {
    return cut;
  }
  report.Warnings.push_back("The cut also has lines or vertices, " + std::to_string(others) +
                            " in all, which this format leaves out. A .vtp file keeps them.");
  return DropUnusedPoints(surface);
}

/// Interpolating the contoured field gives its one value back with rounding errors, of up to 1 in integers.
void RestoreValue(cont::DataSet& surface, const filter::contour::Contour& contour)
{
  cont::Field field = surface.GetPointField(contour.GetActiveFieldName());
  const bool isWideInteger =
    field.GetData().IsBaseComponentType<Int64>() || field.GetData().IsBaseComponentType<UInt64>();
  const bool fitsDouble = !isWideInteger || Abs(contour.GetIsoValue()) < 0x1p53;
  if (contour.GetNumberOfIsoValues() == 1 && !field.IsLabel() && fitsDouble)
  {
    cont::ArrayHandle<Float64> values;
    values.AllocateAndFill(surface.GetNumberOfPoints(), contour.GetIsoValue());
    field.SetData(values);
    surface.AddField(field);
  }
}

/// What the user needs to know to get a result next time.
std::string ExplainEmpty(const Plan& plan)
{
  const std::string& name = plan.Filter->GetActiveFieldName();
  if (name.empty())
  {
    return "The data span " + ToText(FindBounds(plan.Input)) + ".";
  }
  const Range values =
    FindRange(plan.Input, plan.Input.GetField(name, plan.Filter->GetActiveFieldAssociation()));
  return Quote(name) +
    (values.IsNonEmpty() ? " runs from " + ToText(values) + "." : " has no finite values.");
}

} // namespace

Plan MakePlan(const cont::DataSet& data, const Options& options, Report& report)
{
  Plan plan{ data, nullptr };
  switch (options.Action)
  {
    case Command::Contour:
      PlanContour(plan, options, report);
      break;
    case Command::Slice:
      Start<filter::contour::Slice>(plan).SetImplicitFunction(MakeShape(data, options.Shape, report));
      break;
    case Command::Clip:
      PlanClip(plan, options, report);
      break;
    case Command::Threshold:
      PlanThreshold(plan, options, report);
      break;
    case Command::Gradient:
      PlanGradient(plan, options, report);
      break;
    case Command::Histogram:
      PlanHistogram(plan, options, report);
      break;
    default:
      throw std::logic_error(options.ActionName + " is not one filter.");
  }
  return plan;
}

cont::DataSet Execute(const Plan& plan, const Options& options, Report& report)
{
  if (options.Action == Command::Histogram)
  {
    report.Histogram = Count(static_cast<Histogram&>(*plan.Filter), plan.Input);
    return {};
  }
  cont::DataSet result = Tidy(plan.Filter->Execute(plan.Input), plan, options);
  if (plan.Input.GetNumberOfCells() == 0)
  {
    report.Warnings.emplace_back("The input has no cells to work on.");
  }
  else if (result.GetNumberOfCells() == 0)
  {
    report.Warnings.push_back("The result is empty. " + ExplainEmpty(plan));
  }
  else if (options.Action == Command::Contour || options.Action == Command::Slice)
  {
    return KeepSurface(result, options, report);
  }
  return result;
}

cont::DataSet Tidy(cont::DataSet result, const Plan& plan, const Options& options)
{
  if (options.Action == Command::Contour)
  {
    RestoreValue(result, static_cast<const filter::contour::Contour&>(*plan.Filter));
  }
  return options.Action == Command::Threshold ? DropUnusedPoints(result) : result;
}

} // namespace vtkmlike::cli
