#include "../Corners.h"
#include "../cut/Cases.h"
#include "../cut/Cut.h"

namespace vtkmlike::filter::internal
{

namespace
{

struct CrossCell : WorkletVisitCellsWithPoints
{
  using ControlSignature = void(CellSetIn crossed,
                                FieldInCell source,
                                FieldInPoint isAbove,
                                AsPoint<FieldInPoint>,
                                WholeArrayIn cases,
                                CellsOut);
  using ExecutionSignature = void(CellShape, PointIndices, _2, _3, _4, _5, _6);
  using FastCells = List<CellShapeTagTetra>;
  EdgeNames Name;
  bool Flips;

  VTKMLIKE_EXEC void operator()(auto shape,
                                const auto& ids,
                                Id cell,
                                const auto& isAbove,
                                const auto& corners,
                                const auto& cases,
                                exec::CellWriter& writer) const
  {
    if (DimensionOf(shape.Id) != 3)
    {
      return CrossFlat(cell, DimensionOf(shape.Id) == 1, ids, isAbove, writer);
    }
    int pattern = 0;
    for (IdComponent i = 0; i < ids.GetNumberOfComponents(); ++i)
    {
      pattern |= isAbove[i] << i;
    }
    const ContourCase found = cases.Get(CasesOf(shape.Id) + pattern);
    const bool isMirrored = !writer.IsCounting() && (SignedVolume(shape.Id, corners) < 0) != Flips;
    for (int triangle = 0; triangle < found.Count; ++triangle)
    {
      writer.Begin(CELL_SHAPE_TRIANGLE, cell);
      for (int corner = 0; corner < 3; ++corner)
      {
        const int edge =
          writer.IsCounting() ? 0 : found.Edges[3 * triangle + (isMirrored ? 2 - corner : corner)];
        writer.Add(Name(ids[edge & 15], ids[edge >> 4]));
      }
    }
  }

  /// A polygon by the rule for a solid's faces, which leaves the higher values on a line's left.
  VTKMLIKE_INLINE void CrossFlat(
    Id cell, bool isLine, const auto& ids, const auto& isAbove, exec::CellWriter& writer) const
  {
    const IdComponent count = ids.GetNumberOfComponents();
    const auto edgeAfter = [&](IdComponent i) { return Name(ids[i % count], ids[(i + 1) % count]); };
    for (IdComponent before = 0; before < count - (isLine ? 1 : 0); ++before)
    {
      const int rise = isAbove[(before + 1) % count] - isAbove[before];
      if (isLine && rise != 0)
      {
        writer.Make(CELL_SHAPE_VERTEX, cell, edgeAfter(before));
      }
      else if (rise > 0)
      {
        IdComponent last = before + 1;
        while (isAbove[(last + 1) % count] != 0)
        {
          ++last;
        }
        writer.Make(CELL_SHAPE_LINE, cell, edgeAfter(last), edgeAfter(before));
      }
    }
  }
};

MadeCells CrossAll(const CutInput& input, int dimensions, const EdgeNames& names, bool& hasNan)
{
  const ArrayHandle<UInt8> isAbove = FlagPoints(input, false, hasNan);
  const ArrayHandle<Id> sources = input.Near ? *input.Near : FindCrossed(input.Cells, isAbove);
  const cont::CellSet crossed = SelectCells(input.Cells, sources);
  const UInt8 shape = SimplexOfAll(dimensions, 1);
  return MakeCells(AnyNumber, shape != CELL_SHAPE_EMPTY ? shape : SimplexOfAll(FindDimensions(crossed), 1),
                   CrossCell{ {}, names, input.Flips }, crossed, sources, isAbove, input.Coordinates,
                   GetContourCases());
}

} // namespace

Cut ContourCells(const CutInput& input, int dimensions)
{
  const EdgeNames names = EdgeNames::For(input.Cells.GetNumberOfPoints());
  Cut cut;
  cut.Cells = CrossAll(input, dimensions, names, cut.HasNan);
  cut.Points = MergeEdges(input, names, cut.Cells.Data.Connectivity);
  return cut;
}

} // namespace vtkmlike::filter::internal
