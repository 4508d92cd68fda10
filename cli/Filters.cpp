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
#include <vtkmlike/filter/vector_analysis/Gradient.h>

#include <stdexcept>

namespace vtkmlike::cli
{
namespace
{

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
  const Range& range = histogram.GetComputedRange();
  if (!range.IsNonEmpty())
  {
    throw std::runtime_error(Quote(histogram.GetActiveFieldName()) + " has no finite values.");
  }
  const Id bins = histogram.GetNumberOfBins();
  std::vector<Float64> edges;
  for (Id edge = 0; edge <= bins; ++edge)
  {
    edges.push_back(edge < bins ? range.Min + histogram.GetBinDelta() * static_cast<Float64>(edge)
                                : range.Max);
  }
  const Id* const first = counts.ReadPortal().GetArray();
  return { edges, { first, first + bins } };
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
  const auto& [edges, counts] = bins;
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

void PlanContour(Plan& plan, const Options& options, Report& report)
{
  auto& contour = Start<filter::contour::Contour>(plan);
  const cont::Field field = Activate(plan, options, Need::PointScalars, report);
  const std::vector<Float64> values = options.Values.empty()
    ? std::vector{ PickValue(Count(MakeHistogramForPicking(field), plan.Input), field.GetName()) }
    : options.Values;
  report.Add("values", values);
  contour.SetIsoValues(values);
  contour.SetGenerateNormals(!options.NoNormals);
  if (field.GetName() == contour.GetNormalArrayName())
  {
    contour.SetNormalArrayName(FindFreeName(plan.Input, field.GetName()));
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
  report.Add("values", options.Values);
  clip.SetClipValue(options.Values[0]);
  clip.SetInvertClip(options.Invert);
}

void PlanThreshold(Plan& plan, const Options& options, Report& report)
{
  auto& threshold = Start<filter::entity_extraction::Threshold>(plan);
  Activate(plan, options, Need::Scalars, report);
  threshold.SetThresholdBetween(options.Kept.Min, options.Kept.Max);
  threshold.SetAllInRange(options.AllPoints);
  threshold.SetInvert(options.Invert);
}

void PlanGradient(Plan& plan, const Options& options, Report& report)
{
  auto& gradient = Start<filter::vector_analysis::Gradient>(plan);
  const bool needsVectors = options.Divergence || options.Vorticity || options.QCriterion;
  Activate(plan, options, needsVectors ? Need::Vectors : Need::Differentiable, report);
  gradient.SetOutputFieldName(options.ResultName);
  gradient.SetComputePointGradient(!options.AtCells);
  gradient.SetComputeDivergence(options.Divergence);
  gradient.SetDivergenceName("divergence");
  gradient.SetComputeVorticity(options.Vorticity);
  gradient.SetVorticityName("vorticity");
  gradient.SetComputeQCriterion(options.QCriterion);
  gradient.SetQCriterionName("q_criterion");
  if (!options.AtCells && plan.Input.HasCoordinateSystem(options.ResultName))
  {
    throw std::runtime_error("--name " + Quote(options.ResultName) + " is the name of the coordinates.");
  }
}

void PlanHistogram(Plan& plan, const Options& options, Report& report)
{
  auto& histogram = Start<Histogram>(plan);
  Activate(plan, options, Need::Scalars, report);
  histogram.SetNumberOfBins(options.Bins);
  histogram.SetRange(options.Binned);
}

cont::DataSet DropUnusedPoints(const cont::DataSet& data)
{
  filter::clean_grid::CleanGrid clean;
  clean.SetMergePoints(false);
  clean.SetRemoveDegenerateCells(false);
  return clean.Execute(data);
}

/// Interpolating the contoured field gives its one value back with rounding errors, of up to 1 in integers.
void RestoreValue(cont::DataSet& surface, const filter::contour::Contour& contour)
{
  if (contour.GetNumberOfIsoValues() == 1)
  {
    cont::ArrayHandle<Float64> values;
    values.AllocateAndFill(surface.GetNumberOfPoints(), contour.GetIsoValue());
    surface.AddPointField(contour.GetActiveFieldName(), values);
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
  const Range values = Describe(plan.Input.GetField(name, plan.Filter->GetActiveFieldAssociation())).Values;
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
    std::tie(report.Edges, report.Counts) = Count(static_cast<Histogram&>(*plan.Filter), plan.Input);
    return {};
  }
  const cont::DataSet result = Tidy(plan.Filter->Execute(plan.Input), plan, options);
  if (plan.Input.GetNumberOfCells() == 0)
  {
    report.Warnings.emplace_back("The input has no cells to work on.");
  }
  else if (result.GetNumberOfCells() == 0)
  {
    report.Warnings.push_back("The result is empty. " + ExplainEmpty(plan));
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
