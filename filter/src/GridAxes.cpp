#include "GridAxes.h"
#include "Corners.h"

namespace vtkmlike::filter::internal
{

namespace
{

struct MakeTick : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, AsPoint<WholeArrayIn>, FieldOut);

  VTKMLIKE_EXEC void operator()(Id index, const AnyPoints& grid, GridAxes::Tick& tick) const
  {
    IdComponent axis = 0;
    while (index >= grid.Dimensions[axis])
    {
      index -= grid.Dimensions[axis++];
    }
    const auto at = [&](Id place)
    { return grid.HasAxes() ? grid.GetAlong(axis, place) : static_cast<Float64>(place); };
    const Float64 ahead = at(Min(index + 1, grid.Dimensions[axis] - 1));
    const Float64 width = ahead - at(index);
    const Float64 span = ahead - at(Max(index - 1, Id{ 0 }));
    tick = { width, width != 0 ? 1 / width : 0, span != 0 ? 1 / span : 0 };
  }
};

/// Nine cells vote, since a grid may pinch, or have some cells inside out.
struct NoticeMirrored : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, WholeCellSetIn<>, AsPoint<WholeArrayIn>, ExecObject);

  VTKMLIKE_EXEC void operator()(Id,
                                const AnyCells& grid,
                                const AnyPoints& points,
                                const Flag::Pole& isMirrored) const
  {
    const Id3 cells = grid.Points - 1;
    int balance = 0;
    for (IdComponent voter = 0; voter < 9; ++voter)
    {
      const Id3 quarters = voter < 8 ? 1 + 2 * CornerOffset(voter) : Id3(2);
      const AnyIds ids = grid.GetIndices(Dot(cells * quarters / 4, DenseStrides(cells)));
      const Float64 volume = SignedVolume(CELL_SHAPE_HEXAHEDRON, CellPoints(points, ids));
      balance += int{ volume > 0 } - int{ volume < 0 };
    }
    if (balance < 0)
    {
      isMirrored.Raise();
    }
  }
};

Vec<Vec3f_64, 3> GetSteps(const ImagePlacement& image)
{
  return GenerateVec<Vec3f_64, 3>([&](IdComponent axis)
                                  { return image.Directions[axis] * image.Spacing[axis]; });
}

} // namespace

std::optional<GridAxes> FindAxes(const cont::UnknownCellSet& cells, const UnknownArrayHandle& coordinates)
{
  const AnyPoints grid = DescribePoints(coordinates);
  GridAxes axes{ {}, { grid.Dimensions, !grid.HasAxes() }, {} };
  if (!IsVolume(cells) || grid.Layout == AnyPoints::Kind::Explicit ||
      grid.Dimensions != cells.GetData().Points ||
      (axes.Frame.IsTurned && !ShapeFunctions<Float64>::InvertBasis(3, GetSteps(grid), axes.Frame.ToIndices)))
  {
    return {};
  }
  Invoke(MakeTick{}, ArrayHandleIndex(ReduceSum(grid.Dimensions)), coordinates, axes.Ticks);
  return axes;
}

bool IsMirroredVolume(const cont::CellSet& cells, const UnknownArrayHandle& coordinates)
{
  CellData whole = cells.GetData();
  if (whole.Rank != 3 || whole.CellCount == 0)
  {
    return false;
  }
  const AnyPoints grid = DescribePoints(coordinates);
  if ((grid.Layout == AnyPoints::Kind::Uniform || grid.Layout == AnyPoints::Kind::Turned) &&
      grid.Dimensions == whole.Points)
  {
    const Vec<Vec3f_64, 3> steps = GetSteps(grid);
    return Dot(Cross(UnitOrZero(steps[0]), UnitOrZero(steps[1])), UnitOrZero(steps[2])) < 0;
  }
  whole.IsSelected = false;
  const Flag isMirrored;
  Invoke(NoticeMirrored{}, ArrayHandleIndex(1), cont::CellSet(whole), coordinates, isMirrored);
  return isMirrored.IsRaised();
}

} // namespace vtkmlike::filter::internal
