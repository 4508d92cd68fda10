#include "LazyStructure.h"
#include "SearchedMesh.h"

#include <vtkmlike/cont/internal/FieldAccess.h>
#include <vtkmlike/cont/internal/GridPoints.h>

namespace vtkmlike::cont
{

using namespace exec::internal;
using namespace internal;

struct CellLocatorGeneral::Structure : LazyStructure<SearchedMesh>
{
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

SearchedMesh MakeSearchable(DeviceAdapterId device,
                            const UnknownCellSet& cells,
                            const UnknownArrayHandle& coordinates)
{
  SearchedMesh mesh;
  mesh.Cells = cells;
  mesh.Coordinates = coordinates;
  const bool hasAxes = IsAxisAligned(cells, coordinates);
  const bool isGrid = hasAxes || InvertImage(cells, coordinates, mesh.Search.ToIndices);
  mesh.Search.Uses = hasAxes ? CellSearch::Method::Axes : CellSearch::Method::Matrix;
  if (isGrid && cells.GetData().Rank == 3)
  {
    return mesh;
  }
  Step launch(device, "CellLocatorGeneral");
  const std::vector<Range> bounds = ComputeRanges(launch, coordinates, true);
  mesh.Search.Margin = FindMargin(bounds);
  if (isGrid)
  {
    return mesh;
  }
  const std::optional<SearchedMesh> binned = WithBins(device, mesh, bounds);
  return binned ? *binned : WithTree(device, mesh);
}

} // namespace

CellSearch SearchedMesh::PrepareForExecution(DeviceAdapterId device, Token& token) const
{
  const auto read = [&](const auto& array) { return array.PrepareForInput(device, token); };
  CellSearch search = Search;
  search.Cells = Cells.PrepareForInput(device, TopologyElementTagCell{}, {}, token);
  search.Points = ReadPoints({ device, &token }, Coordinates);
  if (search.Uses == CellSearch::Method::Bins)
  {
    search.Binned = { Search.Binned.Coarse, read(Parts),  read(FirstFine),
                      read(Starts),         read(Listed), read(ListedBoxes) };
  }
  if (search.Uses == CellSearch::Method::Tree)
  {
    search.Tree = { Search.Tree.Count, Search.Tree.Height, read(Boxes), read(Order) };
  }
  return search;
}

std::shared_ptr<CellLocatorGeneral::Structure> CellLocatorGeneral::NewStructure()
{
  return std::make_shared<Structure>();
}

void CellLocatorGeneral::SetCellSet(const UnknownCellSet& cells)
{
  Built = NewStructure();
  // Not a copy of the handle, which a later Fill would change under the search structure.
  Cells = cells.IsValid() ? UnknownCellSet(CellSet(cells.GetData())) : cells;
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
  Built->Update([](const SearchedMesh&) { return true; },
                [&] { return MakeSearchable(device, Cells, Coordinates.GetData()); });
}

exec::CellLocatorGeneral CellLocatorGeneral::PrepareForExecution(DeviceAdapterId device, Token& token) const
{
  Build(device.IsValueValid() ? device : DeviceAdapterTagSerial{});
  return exec::CellLocatorGeneral(Built->Get().PrepareForExecution(device, token));
}

} // namespace vtkmlike::cont
