// The subcommands that are one filter: contour, slice, clip, threshold, gradient and histogram.
#include "Fields.h"
#include "Text.h"

#include <vtkmlike/filter/clean_grid/CleanGrid.h>
#include <vtkmlike/filter/contour/ClipWithField.h>
#include <vtkmlike/filter/contour/ClipWithImplicitFunction.h>
#include <vtkmlike/filter/contour/Contour.h>
#include <vtkmlike/filter/contour/Slice.h>
#include <vtkmlike/filter/density_estimate/OtsuValue.h>
#include <vtkmlike/filter/entity_extraction/Threshold.h>
#include <vtkmlike/filter/geometry_refinement/Triangulate.h>
#include <vtkmlike/filter/vector_analysis/Gradient.h>
#include <vtkmlike/io/FileFormats.h>

#include <algorithm>
#include <stdexcept>

namespace vtkmlike::cli
{
namespace
{

using Association = cont::Field::Association;

struct Plan
{
  /// The data, with any field that was derived for the filter.
  std::unique_ptr<Subject> Input;
  std::unique_ptr<filter::Filter> Filter{};
};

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
  cont::Field field;
  plan.Input->Together([&] { field = ChooseField(plan.Input->Piece, options.Field, need, report); });
  if (need == Need::Scalars || need == Need::PointScalars)
  {
    field = ToScalars(plan.Input, field, options.Field);
  }
  if (need != Need::Scalars)
  {
    field = ToPoints(plan.Input, field, report);
  }
  plan.Filter->SetActiveField(field.GetName(), field.GetAssociation());
  return field;
}

ImplicitFunctionGeneral MakeShape(const Subject& data, const ShapeChoice& shape, Report& report)
{
  if (shape.Ball)
  {
    return *shape.Ball;
  }
  if (shape.Block)
  {
    return Box(*shape.Block);
  }
  const Vec3f_64 origin = shape.Origin ? *shape.Origin : data.GetBounds().Center();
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
  std::string name = plan.Input->Piece.MakeUnusedName(wish, association);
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
    filter::density_estimate::OtsuValue otsu;
    otsu.SetActiveField(field.GetName(), field.GetAssociation());
    plan.Input->Reduce(otsu);
    values = { otsu.GetValue() };
  }
  ReportValues(values, report);
  for (const filter::ExactNumber& value : values)
  {
    contour.SetIsoValue(contour.GetNumberOfIsoValues(), value);
  }
  contour.SetStoreIsoValues(true);
  contour.SetFlipNormals(!options.Flip);
  contour.SetGenerateNormals(!options.NoNormals);
  if (!options.NoNormals)
  {
    contour.SetNormalArrayName(NameNewField(plan, contour.GetNormalArrayName(), Association::Points, report));
  }
}

void PlanSlice(Plan& plan, const Options& options, Report& report)
{
  auto& slice = Start<filter::contour::Slice>(plan);
  slice.SetImplicitFunction(MakeShape(*plan.Input, options.Shape, report));
  slice.SetGenerateNormals(false);
  slice.SetGenerateScalars(false);
}

void PlanClip(Plan& plan, const Options& options, Report& report)
{
  if (options.Values.empty())
  {
    auto& clip = Start<filter::contour::ClipWithImplicitFunction>(plan);
    clip.SetImplicitFunction(MakeShape(*plan.Input, options.Shape, report));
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
  if (!options.AtCells && plan.Input->Piece.HasCoordinateSystem(options.ResultName))
  {
    throw cont::ErrorFilterExecution("--name " + Quote(options.ResultName) +
                                     " is the name of the coordinates.");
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

Bins CountInBins(Plan& plan, const Options& options, Report& report)
{
  auto& histogram = Start<filter::density_estimate::Histogram>(plan);
  Activate(plan, options, Need::Scalars, report);
  histogram.SetNumberOfBins(options.Bins);
  if (!options.Binned.empty())
  {
    histogram.SetRange(options.Binned[0], options.Binned[1]);
  }
  const cont::DataSet result = plan.Input->Reduce(histogram);
  const auto counts = result.GetField("histogram").GetData().AsArrayHandle<cont::ArrayHandle<Id>>();
  const auto outside = result.GetField("outside").GetData().AsArrayHandle<cont::ArrayHandle<Id>>();
  const Id* const first = counts.ReadPortal().GetArray();
  return { histogram.GetBinEdges(), { first, first + options.Bins }, outside.ReadPortal().Get(0) };
}

std::unique_ptr<Subject> DropUnusedPoints(const Subject& data)
{
  filter::clean_grid::CleanGrid clean;
  clean.SetMergePoints(false);
  clean.SetRemoveDegenerateCells(false);
  return data.Apply(clean);
}

/// A mesher often lists a solid's faces and edges as cells too. Their cuts are lines and vertices on the
/// solid's cut, which must not keep that surface out of a format for surfaces.
void KeepSurface(std::unique_ptr<Subject>& cut, const Options& options, Report& report)
{
  const bool isForSurfaces = io::FindStepFormat(options.Output, io::FileFormat::OnlySurfaces) != nullptr;
  if (!isForSurfaces || cut->Piece.GetCellSet().IsType<cont::CellSetSingleType<>>())
  {
    return;
  }
  filter::geometry_refinement::Triangulate triangulate;
  const std::unique_ptr<Subject> surface = cut->Apply(triangulate);
  if (const Id others = cut->CountCells() - surface->CountCells(); surface->CountCells() > 0 && others != 0)
  {
    report.Warnings.push_back("The cut also has lines or vertices, " + std::to_string(others) +
                              " in all, which this format leaves out. A .vtp file keeps them.");
    cut = DropUnusedPoints(*surface);
  }
}

/// What the user needs to know to get a result next time.
std::string ExplainEmpty(const Subject& input, const filter::Filter& filter)
{
  const std::string& name = filter.GetActiveFieldName();
  if (name.empty())
  {
    return "The data span " + ToText(input.GetBounds()) + ".";
  }
  const Range values = input.GetRange(input.Piece.GetField(name, filter.GetActiveFieldAssociation()));
  return Quote(name) +
    (values.IsNonEmpty() ? " runs from " + ToText(values) + "." : " has no finite values.");
}

} // namespace

std::unique_ptr<Subject> RunFilter(std::unique_ptr<Subject> data, const Options& options, Report& report)
{
  Plan plan{ std::move(data) };
  switch (options.Action)
  {
    case Command::Contour:
      PlanContour(plan, options, report);
      break;
    case Command::Slice:
      PlanSlice(plan, options, report);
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
      report.Histogram = CountInBins(plan, options, report);
      return std::move(plan.Input);
    default:
      throw std::logic_error(options.ActionName + " is not one filter.");
  }
  std::unique_ptr<Subject> result = plan.Input->Apply(*plan.Filter);
  if (options.Action == Command::Threshold)
  {
    result = DropUnusedPoints(*result);
  }
  if (plan.Input->CountCells() == 0)
  {
    report.Warnings.emplace_back("The input has no cells to work on.");
  }
  else if (result->CountCells() == 0)
  {
    report.Warnings.push_back("The result is empty. " + ExplainEmpty(*plan.Input, *plan.Filter));
  }
  else if (options.Action == Command::Contour || options.Action == Command::Slice)
  {
    KeepSurface(result, options, report);
  }
  return result;
}

} // namespace vtkmlike::cli
