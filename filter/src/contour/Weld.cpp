// Where a sample equals a clip's level, the new points on its edges all lie at that sample, and some pieces
// have no size. This mends only the pieces and the new points, which come last, so its cost follows the cut's
// surface.
#include "Weld.h"

namespace vtkmlike::filter::internal
{

namespace
{

struct IsAtEnd
{
  const EdgePoint* Added;
  bool CountsCenters;

  VTKMLIKE_EXEC UInt8 operator()(Id index) const
  {
    const EdgePoint edge = Added[index];
    return edge.From == edge.To ? CountsCenters : edge.Weight == 0 || edge.Weight == 1;
  }
};

struct EndOfEdge
{
  const EdgePoint* Added;
  const Id* Listed;

  VTKMLIKE_EXEC Id operator()(Id index) const
  {
    const EdgePoint edge = Added[Listed[index]];
    return edge.Weight == 1 ? edge.To : edge.From;
  }
};

/// The points that may come after the kept ones: the new points, and then the ends at which some of those
/// lie.
struct Candidates
{
  const EdgePoint* Added;
  Id KeptCount;
  Id AddedCount;
  const Id* Ends;
  const Id* KeptAtEnds;

  /// Whether a candidate becomes a point of the result.
  VTKMLIKE_EXEC UInt8 operator()(Id index) const
  {
    return index < AddedCount ? IsAtEnd{ Added, true }(index) == 0 : KeptAtEnds[index - AddedCount] < 0;
  }
};

struct PlaceSurvivor : Candidates
{
  const Id* Before;
  EdgePoint* Survivors;
  Id* Targets;

  VTKMLIKE_EXEC void operator()(Id index) const
  {
    Targets[index] = KeptCount + Before[index];
    if (Before[index] != Before[index + 1])
    {
      const Id end = index < AddedCount ? 0 : Ends[index - AddedCount];
      Survivors[Before[index]] = index < AddedCount ? Added[index] : EdgePoint{ end, end, 0 };
    }
    else if (index >= AddedCount)
    {
      Targets[index] = KeptAtEnds[index - AddedCount];
    }
  }
};

/// Gives a new point the number of the end that it lies at.
struct Redirect
{
  const Id* Listed;
  const Id* Places;
  Id AddedCount;
  Id* Targets;

  VTKMLIKE_EXEC void operator()(Id index) const
  {
    Targets[Listed[index]] = Targets[AddedCount + Places[index]];
  }
};

struct MoveId
{
  MutableIdPointer Ids;
  Id KeptCount;
  const Id* Targets;

  VTKMLIKE_EXEC void operator()(Id index) const
  {
    // With no branch, which could not be foreseen.
    const Id added = Ids[index] - KeptCount;
    const Id isKept = added >> 63;
    Ids.Set(index, (Ids[index] & isKept) | (Targets[added & ~isKept] & ~isKept));
  }
};

/// A solid piece's number of points, or 0 if it has no volume.
struct SizeOfSolid
{
  IdPointer Offsets;
  IdPointer Ids;

  VTKMLIKE_EXEC UInt8 operator()(Id piece) const
  {
    // Past the piece's points, its last one stands in.
    const Id last = Offsets[piece + 1] - 1;
    Id own[8];
    int different = 0;
    VTKMLIKE_UNROLL
    for (int i = 0; i < 8; ++i)
    {
      own[i] = Ids[Min(Offsets[piece] + i, last)];
      int repeats = 0;
      VTKMLIKE_UNROLL
      for (int earlier = 0; earlier < i; ++earlier)
      {
        repeats |= int{ own[earlier] == own[i] };
      }
      different += 1 - repeats;
    }
    // Only a hexahedron can be flat with four: when its top is its bottom.
    const bool isFlat = ((own[0] ^ own[4]) | (own[1] ^ own[5]) | (own[2] ^ own[6]) | (own[3] ^ own[7])) == 0;
    return static_cast<UInt8>((last + 1 - Offsets[piece]) * (int{ different > 3 } & int{ !isFlat }));
  }
};

struct KeepIfItHasSize
{
  const UInt8* Shapes;
  IdPointer Offsets;
  IdPointer Ids;
  const Id* Sources;
  const UInt8* SolidSizes;

  VTKMLIKE_EXEC void operator()(Id cell, CellWriter& writer) const
  {
    const UInt8 shape = Shapes[cell];
    const AnyIds ids{ {}, Ids + Offsets[cell], static_cast<IdComponent>(Offsets[cell + 1] - Offsets[cell]) };
    const auto at = [&](IdComponent i) { return ids.Stored[i]; };
    const IdComponent dimension = DimensionOf(shape);
    if (dimension == 3 && writer.IsCounting())
    {
      writer.Cell += Id{ SolidSizes[cell] > 0 };
      writer.Next += SolidSizes[cell];
      return;
    }
    // BuildCells comes back only to those that counted.
    if (dimension == 3)
    {
      writer.Begin(shape, Sources[cell]);
      for (IdComponent i = 0; i < ids.Count; ++i)
      {
        writer.Add(at(i));
      }
      return;
    }
    const auto isNew = [&](IdComponent i) { return at(i) != at((i + 1) % ids.Count); };
    IdComponent count = 0;
    for (IdComponent i = 0; i < ids.Count; ++i)
    {
      count += isNew(i) ? 1 : 0;
    }
    if (count > dimension)
    {
      writer.Begin(dimension == 2 ? vtkmlike::internal::PolygonShape(count) : shape, Sources[cell]);
      for (IdComponent i = 0; i < ids.Count; ++i)
      {
        if (isNew(i))
        {
          writer.Add(at(i));
        }
      }
    }
  }
};

struct ShiftOffset
{
  Id Shift;

  VTKMLIKE_EXEC Id operator()(Id offset) const { return offset + Shift; }
};

/// Replaces the array from `start` on. It only shrinks, so what comes before is not copied.
template <typename Array, typename Function = Identity>
void ReplaceTail(const Array& array, Id start, const Array& tail, const Function& function = {})
{
  array.Allocate(start + tail.GetNumberOfValues(), CopyFlag::On);
  FilterLaunch launch("Clip");
  Map(launch, function, cont::make_ArrayHandleView(array, start, tail.GetNumberOfValues()), tail);
}

} // namespace

Cut Weld(Cut clip, const WholePart& whole, const KeptNumbers& numberKept)
{
  const Id kept = clip.Kept.GetNumberOfValues();
  const Id added = clip.Points.GetNumberOfValues();
  NewCells pieces;
  ArrayHandle<EdgePoint> points;
  {
    FilterLaunch launch("Clip");
    const EdgePoint* const edges = Read(launch, clip.Points);
    if (FindFlagged(launch, Tabulate(launch, added, IsAtEnd{ edges, false })).GetNumberOfValues() == 0)
    {
      return clip;
    }
    const ArrayHandle<Id> listed = FindFlagged(launch, Tabulate(launch, added, IsAtEnd{ edges, true }));
    const Id count = listed.GetNumberOfValues();
    const ArrayHandle<Id> places = Tabulate(launch, count, EndOfEdge{ edges, Read(launch, listed) });
    const ArrayHandle<Id> ends = NumberKeys(launch, places);
    const Candidates candidates{ edges, kept, added, Read(launch, ends), Read(launch, numberKept(ends)) };
    const Id all = added + ends.GetNumberOfValues();
    const ArrayHandle<Id> before;
    const Id survivors = ToOffsets(launch, Tabulate(launch, all, candidates), before);
    Id* const targets = Scratch<Id>(launch, all);
    ForEach(launch, all,
            PlaceSurvivor{ candidates, Read(launch, before), Write(launch, points, survivors), targets });
    ForEach(launch, count, Redirect{ Read(launch, listed), Read(launch, places), added, targets });
    const CellWriter old = clip.Cells.GetWriter(launch);
    ForEach(launch, clip.Cells.Data.Connectivity.GetNumberOfValues() - whole.Ids,
            MoveId{ old.Ids + whole.Ids, kept, targets });
    const Id cells = clip.Cells.Data.CellCount - whole.Cells;
    const IdPointer offsets = old.Offsets + whole.Cells;
    pieces =
      BuildCells(launch, cells,
                 KeepIfItHasSize{ old.Shapes + whole.Cells, offsets, old.Ids, old.Sources + whole.Cells,
                                  Read(launch, Tabulate(launch, cells, SizeOfSolid{ offsets, old.Ids })) });
  }
  CellData& data = clip.Cells.Data;
  data.CellCount = whole.Cells + pieces.Data.CellCount;
  ReplaceTail(data.Connectivity, whole.Ids, pieces.Data.Connectivity);
  ReplaceTail(data.Shapes, whole.Cells, pieces.Data.Shapes);
  ReplaceTail(data.Offsets, whole.Cells, pieces.Data.Offsets, ShiftOffset{ whole.Ids });
  ReplaceTail(clip.Cells.Sources, whole.Cells, pieces.Sources);
  clip.Points = points;
  return clip;
}

} // namespace vtkmlike::filter::internal
