#include "CellSearchBuild.h"

#include "../memory/LightLock.h"

#include <vtkmlike/cont/CellLocatorGeneral.h>
#include <vtkmlike/cont/internal/GridPoints.h>

#include <mutex>

namespace vtkmlike::cont
{

using namespace exec::internal;
using namespace internal;

struct CellLocatorGeneral::Structure
{
  internal::LightLock Mutex;
  bool IsDone = false;
  /// It has no addresses.
  CellSearch Search;
  std::optional<BuiltBins> Binned;
  std::optional<BuiltTree> Tree;
};

namespace
{

/// How far rounding for a text file may have moved a point off a surface with these bounds: four decimals at
/// unit size, or six digits, but never more than a thousandth of the size.
Float64 FindMargin(const std::vector<Range>& bounds)
{
  const Vec3f_64 size(bounds[0].Length(), bounds[1].Length(), bounds[2].Length());
  const Float64 longest = Max(Max(size[0], size[1]), size[2]);
  Float64 farthest = 0;
  for (const Range& range : bounds)
  {
    farthest = range.IsNonEmpty() ? Max(farthest, Max(Abs(range.Min), Abs(range.Max))) : farthest;
  }
  return Clamp(1e-5 * farthest, 2e-4 * longest, 1e-3 * longest);
}

/// Whether the cells are those of a turned image with these coordinates, whose matrix has an inverse.
bool InvertImage(const CellSet& cells, const UnknownArrayHandle& coordinates, Vec<Vec3f_64, 3>& inverse)
{
  AnyPoints image;
  coordinates.GetErased().GetAsPoints(image);
  const CellData& data = cells.GetData();
  if (image.Layout != AnyPoints::Kind::Turned || data.Rank == 0 || data.IsSelected || data.CellCount == 0 ||
      data.Points != Squeeze(image.Dimensions))
  {
    return false;
  }
  Vec<Vec3f_64, 3> steps(Vec3f_64(0));
  for (IdComponent axis = 0, rank = 0; axis < 3; ++axis)
  {
    if (image.Dimensions[axis] > 1)
    {
      steps[rank++] = image.Directions[axis] * image.Spacing[axis];
    }
  }
  return ShapeFunctions<Float64>::InvertBasis(data.Rank, steps, inverse);
}

} // namespace

std::shared_ptr<CellLocatorGeneral::Structure> CellLocatorGeneral::NewStructure()
{
  return std::make_shared<Structure>();
}

void CellLocatorGeneral::SetCellSet(const UnknownCellSet& cells)
{
  Built = NewStructure();
  Cells = cells;
}

void CellLocatorGeneral::SetCoordinates(const CoordinateSystem& coordinates)
{
  Built = NewStructure();
  Coordinates = coordinates;
}

void CellLocatorGeneral::Build(DeviceAdapterId device) const
{
  if (!Coordinates.GetData().IsValid() || Coordinates.GetNumberOfPoints() != Cells.GetNumberOfPoints())
  {
    ThrowBadValue("A cell locator needs coordinates for its cells' {} points, but has {}.",
                  { Cells.GetNumberOfPoints(), Coordinates.GetNumberOfPoints() });
  }
  RequireCoordinates(Coordinates);
  Structure& built = *Built;
  const std::lock_guard lock(built.Mutex);
  if (built.IsDone)
  {
    return;
  }

  const UnknownArrayHandle& coordinates = Coordinates.GetData();
  CellSearch& search = built.Search;
  const bool hasAxes = IsAxisAligned(Cells, coordinates);
  const bool isGrid = hasAxes || InvertImage(Cells, coordinates, search.ToIndices);
  search.Uses = hasAxes ? CellSearch::Method::Axes : CellSearch::Method::Matrix;
  if (!isGrid || Cells.GetData().Rank < 3)
  {
    Step launch(device, "CellLocatorGeneral");
    const std::vector<Range> bounds = ComputeRanges(launch, coordinates, true);
    search.Margin = FindMargin(bounds);
    if (!isGrid)
    {
      CellSearch mesh = search;
      mesh.Cells = Cells.PrepareForInput(device, TopologyElementTagCell{}, {}, launch.GetToken());
      mesh.Points = ReadPoints(launch, coordinates);
      built.Binned = BuildBins(device, mesh, bounds);
      built.Tree = built.Binned ? std::nullopt : std::optional(BuildTree(device, mesh));
      search.Uses = built.Binned ? CellSearch::Method::Bins : CellSearch::Method::Tree;
    }
  }
  built.IsDone = true;
}

exec::CellLocatorGeneral CellLocatorGeneral::PrepareForExecution(DeviceAdapterId device, Token& token) const
{
  Build(device.IsValueValid() ? device : DeviceAdapterTagSerial{});
  const auto address = [&](const auto& array) { return array.PrepareForInput(device, token).GetArray(); };
  CellSearch search = Built->Search;
  search.Cells = Cells.PrepareForInput(device, TopologyElementTagCell{}, {}, token);
  search.Points = ReadPoints({ device, &token }, Coordinates.GetData());
  if (const std::optional<BuiltBins>& bins = Built->Binned)
  {
    search.Binned = { bins->Coarse, address(bins->Parts), address(bins->FirstFine), address(bins->Starts),
                      address(bins->Listed) };
  }
  if (const std::optional<BuiltTree>& tree = Built->Tree)
  {
    search.Tree = { search.Cells.Count, tree->Height, address(tree->Boxes), address(tree->Order) };
  }
  return exec::CellLocatorGeneral(search);
}

} // namespace vtkmlike::cont
