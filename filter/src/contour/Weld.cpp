// Where a sample equals a clip's level, the new points on its edges all lie at that sample, and some pieces
// have no size. This mends only the pieces and the new points, which come last, so its cost follows the cut's
// surface.
#include "Cut.h"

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

struct CountFrom
{
  Id First;

  VTKMLIKE_EXEC Id operator()(Id index) const { return First + index; }
};

/// Sends a new point to the kept point at its end, or else to a spare one for that end.
struct Redirect
{
  /// The kept points ascend.
  const EdgePoint* Kept;
  Id KeptCount;
  const Id* Listed;
  const Id* Ends;
  const Id* Places;
  Id FirstSpare;
  Id* Targets;

  VTKMLIKE_EXEC void operator()(Id index) const
  {
    const Id end = Ends[Places[index]];
    Id found = 0;
    for (Id left = KeptCount; left > 1; left -= left / 2)
    {
      found += Kept[found + left / 2].From <= end ? left / 2 : 0;
    }
    Targets[Listed[index]] = KeptCount > 0 && Kept[found].From == end ? found : FirstSpare + Places[index];
  }
};

struct KeepIfItHasSize
{
  AnyCells Cells;
  const Id* Sources;
  Id FirstCell;
  Id KeptCount;
  const Id* Targets;

  VTKMLIKE_EXEC void operator()(Id item, CellWriter& writer) const
  {
    const Id cell = FirstCell + item;
    const UInt8 shape = Cells.GetCellShape(cell).Id;
    const AnyIds ids = Cells.GetIndices(cell);
    const auto at = [&](IdComponent i) { return ids[i] < KeptCount ? ids[i] : Targets[ids[i] - KeptCount]; };
    const IdComponent dimension = DimensionOf(shape);
    if (dimension == 3)
    {
      Id own[8] = {};
      IdComponent different = 0;
      // A prism whose top is its bottom is flat.
      bool rises = !IsPrism(shape);
      for (IdComponent i = 0; i < ids.Count; ++i)
      {
        own[i] = at(i);
        bool isNew = true;
        for (IdComponent earlier = 0; earlier < i; ++earlier)
        {
          isNew = isNew && own[earlier] != own[i];
        }
        different += isNew ? 1 : 0;
        rises = rises || (i >= RingOf(shape) && own[i] != own[i - RingOf(shape)]);
      }
      if (different > 3 && rises)
      {
        writer.Begin(shape, Sources[cell]);
        for (IdComponent i = 0; i < ids.Count; ++i)
        {
          writer.Add(own[i]);
        }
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

struct PutPieceBack
{
  AnyCells Pieces;
  const Id* Sources;
  CellWriter Out;

  VTKMLIKE_EXEC void operator()(Id piece) const
  {
    CellWriter writer = Out;
    writer.Cell += piece;
    writer.Next += Pieces.Offsets[piece];
    writer.Keep(Pieces, piece);
    writer.Sources[writer.Cell - 1] = Sources[piece];
  }
};

struct TakeUsedPoint
{
  const Id* Used;
  const EdgePoint* Added;
  Id AddedCount;
  const Id* Ends;

  VTKMLIKE_EXEC EdgePoint operator()(Id index) const
  {
    const Id spare = Used[index] - AddedCount;
    return spare < 0 ? Added[Used[index]] : EdgePoint{ Ends[spare], Ends[spare], 0 };
  }
};

} // namespace

Cut Weld(Cut clip)
{
  const Cut::Counts whole = clip.Whole;
  const Id added = clip.CountPoints() - whole.Points;
  NewCells pieces;
  ArrayHandle<EdgePoint> points;
  {
    FilterLaunch launch("Clip");
    const EdgePoint* const kept = Read(launch, clip.Points);
    const EdgePoint* const edges = kept + whole.Points;
    if (FindFlagged(launch, Tabulate(launch, added, IsAtEnd{ edges, false })).GetNumberOfValues() == 0)
    {
      return clip;
    }
    const ArrayHandle<Id> listed = FindFlagged(launch, Tabulate(launch, added, IsAtEnd{ edges, true }));
    const Id count = listed.GetNumberOfValues();
    const ArrayHandle<Id> places = Tabulate(launch, count, EndOfEdge{ edges, Read(launch, listed) });
    const ArrayHandle<Id> ends = NumberKeys(launch, places);
    const ArrayHandle<Id> targets = Tabulate(launch, added, CountFrom{ whole.Points });
    ForEach(launch, count,
            Redirect{ kept, whole.Points, Read(launch, listed), Read(launch, ends), Read(launch, places),
                      clip.CountPoints(), ToUpdate(launch, targets).GetArray() });
    pieces =
      BuildCells(launch, clip.Cells.Data.CellCount - whole.Cells,
                 KeepIfItHasSize{ ReadCells(launch, clip.Cells.Over(0)), Read(launch, clip.Cells.Sources),
                                  whole.Cells, whole.Points, Read(launch, targets) });
    const ArrayHandle<Id> used =
      DropUnusedPoints(launch, pieces.Data.Connectivity, added + ends.GetNumberOfValues(), whole.Points);
    points = Tabulate(launch, used.GetNumberOfValues(),
                      TakeUsedPoint{ Read(launch, used), edges, added, Read(launch, ends) });
  }

  // Each array only shrinks, so none is copied.
  CellData& data = clip.Cells.Data;
  data.CellCount = whole.Cells + pieces.Data.CellCount;
  data.Connectivity.Allocate(whole.Ids + pieces.Data.Connectivity.GetNumberOfValues(), CopyFlag::On);
  data.Shapes.Allocate(data.CellCount, CopyFlag::On);
  data.Offsets.Allocate(data.CellCount + 1, CopyFlag::On);
  data.Offsets.Fill(data.Connectivity.GetNumberOfValues(), data.CellCount);
  clip.Cells.Sources.Allocate(data.CellCount, CopyFlag::On);
  clip.Points.Allocate(whole.Points + points.GetNumberOfValues(), CopyFlag::On);

  FilterLaunch launch("Clip");
  CellWriter writer = clip.Cells.GetWriter(launch);
  writer.Cell = whole.Cells;
  writer.Next = whole.Ids;
  ForEach(launch, pieces.Data.CellCount,
          PutPieceBack{ ReadCells(launch, pieces.Over(0)), Read(launch, pieces.Sources), writer });
  Copy(launch, points, cont::make_ArrayHandleView(clip.Points, whole.Points, points.GetNumberOfValues()));
  return clip;
}

} // namespace vtkmlike::filter::internal
