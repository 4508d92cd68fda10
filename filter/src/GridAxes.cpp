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

/// Nine cells vote, since a grid may pinch, or have some cells inside out.
struct IsMirrored
{
  AnyCells Cells;
  AnyPoints Points;

  VTKMLIKE_EXEC UInt8 operator()(Id) const
  {
    const Id3 cells = Cells.Points - 1;
    int balance = 0;
    for (IdComponent voter = 0; voter < 9; ++voter)
    {
      const Id3 quarters = voter < 8 ? 1 + 2 * CornerOffset(voter) : Id3(2);
      const AnyIds ids = Cells.GetIndices(Dot(cells * quarters / 4, DenseStrides(cells)));
      const Float64 volume = SignedVolume(CELL_SHAPE_HEXAHEDRON, CellPoints(Points, ids));
      balance += int{ volume > 0 } - int{ volume < 0 };
    }
    return balance < 0;
  }
};

struct ReadFlag
{
  const UInt8* Flag;

  VTKMLIKE_EXEC UInt8 operator()(Id) const { return *Flag; }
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

GridAxes FindTurnedAxes(Launch& launch,
                        const cont::UnknownCellSet& cells,
                        const UnknownArrayHandle& coordinates,
                        Vec<Vec3f_64, 3>& toIndices)
{
  AnyPoints image;
  coordinates.GetErased().GetAsPoints(image);
  const auto step = [&](IdComponent axis) { return image.Directions[axis] * image.Spacing[axis]; };
  if (!IsVolume(cells) || image.Layout != AnyPoints::Kind::Turned ||
      image.Dimensions != cells.GetData().Points ||
      !ShapeFunctions<Float64>::InvertBasis(3, { step(0), step(1), step(2) }, toIndices))
  {
    return {};
  }
  AnyPoints indices;
  indices.Layout = AnyPoints::Kind::Uniform;
  indices.Dimensions = image.Dimensions;
  return { Read(launch, Tabulate(launch, ReduceSum(image.Dimensions), MakeTick{ indices })),
           image.Dimensions };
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

bool IsMirroredVolume(Launch& launch, const cont::CellSet& cells, const UnknownArrayHandle& coordinates)
{
  const CellData& grid = cells.GetData();
  if (grid.Rank != 3)
  {
    return false;
  }
  AnyPoints points;
  coordinates.GetErased().GetAsPoints(points);
  if (points.Layout == AnyPoints::Kind::Uniform && points.Dimensions == grid.Points)
  {
    return ReduceProduct(points.Spacing) < 0;
  }
  const ReadFlag read{ FindHandedness(launch, cells, coordinates) };
  return FindFlagged(launch, Tabulate(launch, 1, read)).GetNumberOfValues() > 0;
}

} // namespace vtkmlike::filter::internal
