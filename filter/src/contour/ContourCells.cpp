#include "Cases.h"
#include "Cut.h"

namespace vtkmlike::filter::internal
{

namespace
{

struct CrossCell
{
  AnyCells Cells;
  AnyPoints Points;
  const Id* Crossed;
  const UInt8* IsAbove;
  const ContourCase* Cases;
  EdgeNames Name;
  bool Flips;

  VTKMLIKE_EXEC void operator()(Id item, CellWriter& writer) const
  {
    const Id cell = Crossed[item];
    const UInt8 shape = Cells.GetCellShape(cell).Id;
    const AnyIds ids = Cells.GetIndices(cell);
    if (DimensionOf(shape) == 3)
    {
      CrossSolid(cell, shape, ids, writer);
    }
    else
    {
      CrossFlat(cell, DimensionOf(shape) == 1, ids, writer);
    }
  }

  VTKMLIKE_INLINE void CrossSolid(Id cell, UInt8 shape, const AnyIds& ids, CellWriter& writer) const
  {
    int pattern = 0;
    for (IdComponent i = 0; i < ids.Count; ++i)
    {
      pattern |= IsAbove[ids[i]] << i;
    }
    const ContourCase& found = Cases[CasesOf(shape) + pattern];
    // A crossed cell has a point above, which also tells the compiler that it has points.
    const bool isMirrored =
      !writer.IsCounting() && pattern != 0 && (SignedVolume(shape, Points, ids) < 0) != Flips;
    for (int triangle = 0; triangle < found.Count; ++triangle)
    {
      writer.Begin(CELL_SHAPE_TRIANGLE, cell);
      for (int corner = 0; corner < 3; ++corner)
      {
        const int edge = found.Edges[3 * triangle + (isMirrored ? 2 - corner : corner)];
        writer.Add(Name(ids[edge & 15], ids[edge >> 4]));
      }
    }
  }

  /// A polygon by the rule for a solid's faces, which leaves the higher values on a line's left.
  VTKMLIKE_INLINE void CrossFlat(Id cell, bool isLine, const AnyIds& ids, CellWriter& writer) const
  {
    const auto at = [&](IdComponent i) { return ids[i % ids.Count]; };
    for (IdComponent before = 0; before < ids.Count - (isLine ? 1 : 0); ++before)
    {
      const int rise = IsAbove[at(before + 1)] - IsAbove[at(before)];
      if (isLine && rise != 0)
      {
        writer.Make(CELL_SHAPE_VERTEX, cell, Name(at(before), at(before + 1)));
      }
      else if (rise > 0)
      {
        IdComponent last = before + 1;
        while (IsAbove[at(last + 1)] != 0)
        {
          ++last;
        }
        writer.Make(CELL_SHAPE_LINE, cell, Name(at(last), at(last + 1)), Name(at(before), at(before + 1)));
      }
    }
  }
};

} // namespace

Cut ContourCells(const CutInput& input, int dimensions)
{
  const EdgeNames names = EdgeNames::For(input.Cells.GetNumberOfPoints());
  Cut cut;
  {
    FilterLaunch launch("Contour");
    const LaunchFlag hasNan(launch);
    const AnyCells cells = ReadCells(launch, input.Cells);
    const UInt8* const isAbove = Read(launch, FlagPoints(launch, input, false, hasNan));
    const ArrayHandle<Id> crossed = input.Near ? *input.Near : FindCrossed(launch, cells, isAbove);
    cut.HasNan = hasNan.IsRaised();
    UInt8 shape = SimplexOfAll(dimensions, 1);
    if (shape == CELL_SHAPE_EMPTY)
    {
      shape = SimplexOfAll(FindDimensions(launch, SelectCells(launch, input.Cells, crossed)), 1);
    }
    const CrossCell cross{ cells,      ReadPoints(launch, input.Coordinates), Read(launch, crossed),
                           isAbove,    Read(launch, GetContourCases()),       names,
                           input.Flips };
    cut.Cells = BuildCells(launch, crossed.GetNumberOfValues(), cross, shape);
  }
  cut.Points = MergeEdges(input, names, cut.Cells.Data.Connectivity.AsWide());
  return cut;
}

} // namespace vtkmlike::filter::internal
