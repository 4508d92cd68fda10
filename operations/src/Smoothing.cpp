// One operation smooths a surface's points, or an image's values.
#include "Shared.h"
#include "Table.h"

#include <vtkmlike/VectorAnalysis.h>
#include <vtkmlike/cont/ErrorBadValue.h>
#include <vtkmlike/filter/geometry_refinement/Smooth.h>
#include <vtkmlike/filter/image_processing/GaussianSmooth.h>

namespace vtkmlike::operations
{
namespace
{

/// The mean distance between an image's points along each of its axes, which is NaN along one that has a
/// single point. Nothing if the data are not an image. A rectilinear grid counts as one; the blur refuses it
/// if uneven.
std::optional<Vec3f_64> FindSpacing(const cont::DataSet& data)
{
  using exec::internal::AnyPoints;
  AnyPoints points;
  if (IsGrid(data) && !data.GetCellSet().GetData().IsSelected)
  {
    data.GetCoordinateSystem().GetData().GetErased().GetAsPoints(points);
  }
  if (points.Layout == AnyPoints::Kind::Explicit)
  {
    return std::nullopt;
  }
  Vec3f_64 spacing = points.Spacing;
  if (points.Layout == AnyPoints::Kind::Rectilinear)
  {
    const Bounds bounds = data.GetCoordinateSystem().GetBounds();
    spacing = (bounds.MaxCorner() - bounds.MinCorner()) / Vec3f_64(Max(points.Dimensions - 1, Id3(1)));
  }
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    spacing[axis] = points.Dimensions[axis] > 1 ? Abs(spacing[axis]) : Nan64();
  }
  return spacing;
}

void RefuseAny(const Arguments& given, const std::vector<std::string>& options, const std::string& reason)
{
  for (const std::string& option : options)
  {
    if (given.Has(option))
    {
      throw cont::ErrorBadValue(given.Spell(option) + reason);
    }
  }
}

void SmoothImage(Work& work, const Arguments& given, const Vec3f_64& ownSpacing)
{
  RefuseAny(given, { "iterations", "pass-band", "feature-angle", "keep-borders", "keep-volume" },
            " is for surfaces, but this is an image.");
  Vec3f_64 spacing;
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    const Float64 own = ownSpacing[axis];
    spacing[axis] = work.Data->Unite(own > 0 ? Range(own, own) : Range()).Min;
  }
  const Float64 least = Min(Min(spacing[0], spacing[1]), spacing[2]);
  const std::vector<Float64> listed = given.GetReals("sigma");
  const Vec3f_64 sigma = listed.size() == 3
    ? given.GetVector("sigma")
    : Vec3f_64(listed.empty() ? (IsFinite(least) ? least : 0) : listed[0]);

  filter::image_processing::GaussianSmooth blur;
  blur.SetOutputFieldName(work.Activate(blur, Need::Any).GetName());
  blur.SetSigma(sigma);
  const Vec3f_64 reach = sigma * blur.GetRadiusFactor() / spacing;
  blur.SetGhostLayers(static_cast<Id>(Min(Max(Max(reach[0], reach[1]), reach[2]), 1e9)) + 1);
  work.Notes.AddVector("sigma", sigma);
  work.Apply(blur);
}

void SmoothSurface(Work& work, const Arguments& given)
{
  RefuseAny(given, { "sigma", "field", "association" },
            " is for images, but this is not an evenly spaced grid.");
  RefuseSolids(work, "smooth");
  filter::geometry_refinement::Smooth smooth;
  smooth.SetNumberOfIterations(given.GetInteger("iterations"));
  smooth.SetPassBand(given.GetReal("pass-band"));
  smooth.SetFeatureAngle(given.GetReal("feature-angle"));
  smooth.SetBoundarySmoothing(!given.GetFlag("keep-borders"));
  smooth.SetNonManifoldSmoothing(!given.GetFlag("keep-borders"));
  smooth.SetKeepVolume(given.GetFlag("keep-volume"));
  work.Apply(smooth);
}

void RunSmooth(Work& work, const Arguments& given)
{
  // A rank may have no piece of an image.
  const std::optional<Vec3f_64> spacing = FindSpacing(work.GetPiece());
  if (work.Data->Unite(spacing ? Range(1, 1) : Range()).IsNonEmpty())
  {
    SmoothImage(work, given, spacing.value_or(Vec3f_64(Nan64())));
    return;
  }
  SmoothSurface(work, given);
}

void VerifySmooth(const Arguments& given)
{
  const std::size_t count = given.GetNumbers("sigma").size();
  RequireUsage(count <= 1 || count == 3, given.Spell("sigma") + " needs one number or three.");
}

Job EstimateSmooth(const cont::DataSet& input, const Arguments& given)
{
  const Cost ofSurface{ 100 + 5 * given.GetReal("iterations"), 0.5 };
  return EstimateByCells(input, FindSpacing(input) ? Cost{ 15, 1 } : ofSurface, ofSurface);
}

} // namespace

void DescribeSmoothing(Table& table)
{
  table.push_back(
    { .Name = "smooth",
      .Summary = "Smooth a surface without shrinking it, or blur an image",
      .Details =
        "The points of a surface or of lines move by a windowed sinc filter. In an image (an evenly spaced "
        "grid), "
        "one field is replaced by its Gaussian blur; only --sigma, --field and --association apply to that.",
      .Examples = { "skull.vtp smooth.vtp",
                    "part.stl smooth.stl --pass-band 0.02 --iterations 40 --feature-angle 45",
                    "head.nrrd blurred.vti --sigma 1.5" },
      .Accepts =
        Options{
          Option("iterations", Kind::Integer, "The number of iterations on a surface")
            .Within(0, 1000)
            .Or("20"),
          Option("pass-band", Kind::Real,
                 "A surface's pass band; a lower one is smoother, and needs more iterations")
            .Within(1e-6, 2)
            .Or("0.1"),
          Option("feature-angle", Kind::Real, "Keep the edges sharp that bend by more degrees than this")
            .Within(0, 180)
            .ShownAs("DEGREES")
            .Or("180"),
          Option("keep-borders", Kind::Flag,
                 "Do not move the boundary, nor the edges where three faces meet"),
          Option("keep-volume", Kind::Flag, "Do not restore the volume that thin walls lose").OnByDefault(),
          Option("sigma", Kind::Numbers,
                 "An image's standard deviation of blur, as one length or one for each axis (default: its "
                 "least spacing)")
            .Within(0, 1e300)
            .ShownAs("S|SX,SY,SZ") } +
        FieldOptions(Need::Any),
      .Gives = Output::SameCells,
      .RunsOnRanksIf = "the input is an image",
      .Verify = VerifySmooth,
      .Estimate = EstimateSmooth,
      .Run = RunSmooth });
}

} // namespace vtkmlike::operations
