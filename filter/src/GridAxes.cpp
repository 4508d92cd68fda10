#include "GridAxes.h"

namespace vtkmlike::filter::internal
{

namespace
{

struct MakeTick
{
  AnyPoints Points;

  VTKMLIKE_EXEC GridAxes::Tick operator()(Id index) const
  {
    IdComponent axis = 0;
    while (index >= Points.Dimensions[axis])
    {
      index -= Points.Dimensions[axis++];
    }
    const Float64 ahead = Points.GetAlong(axis, Min(index + 1, Points.Dimensions[axis] - 1));
    const Float64 width = ahead - Points.GetAlong(axis, index);
    const Float64 span = ahead - Points.GetAlong(axis, Max(index - 1, Id{ 0 }));
    return { width, width != 0 ? 1 / width : 0, span != 0 ? 1 / span : 0 };
  }
};

/// The middle cell stands for all, since a grid may pinch at its faces.
struct IsMirrored
{
  AnyCells Cells;
  AnyPoints Points;

  VTKMLIKE_EXEC UInt8 operator()(Id) const
  {
    const Id3 cells = Cells.Points - 1;
    const AnyIds ids = Cells.GetIndices(Dot(cells / 2, DenseStrides(cells)));
    return SignedVolume(CELL_SHAPE_HEXAHEDRON, CellPoints(Points, ids)) < 0;
  }
};

} // namespace

GridAxes FindAxes(Launch& launch, const cont::UnknownCellSet& cells, const UnknownArrayHandle& coordinates)
{
  if (!IsVolume(cells) || !IsAxisAligned(cells, coordinates))
  {
    return {};
  }
  const Id3 points = cells.GetData().Points;
  return { Read(launch, Tabulate(launch, ReduceSum(points), MakeTick{ ReadPoints(launch, coordinates) })),
           points };
}

const UInt8* FindHandedness(Launch& launch, const cont::CellSet& cells, const UnknownArrayHandle& coordinates)
{
  const AnyPoints points = ReadPoints(launch, coordinates);
  if (points.Layout == AnyPoints::Kind::Uniform && points.Dimensions == cells.GetData().Points)
  {
    // The host knows the answer, which spares a kernel.
    static const auto* const flags = new ArrayHandle<UInt8>(cont::make_ArrayHandle<UInt8>({ 0, 1 }));
    return Read(launch, *flags) + (ReduceProduct(points.Spacing) < 0 ? 1 : 0);
  }
  AnyCells whole = ReadCells(launch, cells);
  whole.Selection = nullptr;
  return Read(launch, Tabulate(launch, 1, IsMirrored{ whole, points }));
}

} // namespace vtkmlike::filter::internal
