// Where a sample equals a clip's level, the new points on its edges all lie at that sample, and some pieces
// have no size. This mends only the pieces and the new points, so its cost follows the cut's surface.
#include "Weld.h"
#include <vtkmlike/cont/ArrayHandleCounting.h>
#include <vtkmlike/cont/ArrayHandlePermutation.h>
#include <vtkmlike/cont/ArrayHandleView.h>

namespace vtkmlike::filter::internal
{

namespace
{

/// Whether a new point lies at an end of its edge, or is a centre. The flag is raised for the former.
struct IsAtEnd : WorkletMapField
{
  using ControlSignature = void(FieldIn, ExecObject, FieldOut);

  VTKMLIKE_EXEC void operator()(const EdgePoint& edge, const Flag::Pole& needsWelding, UInt8& isAtEnd) const
  {
    isAtEnd = edge.From == edge.To || edge.Weight == 0 || edge.Weight == 1;
    if (isAtEnd != 0 && edge.From != edge.To)
    {
      needsWelding.Raise();
    }
  }
};

struct EndOfEdge : WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldOut);

  VTKMLIKE_EXEC void operator()(const EdgePoint& edge, Id& end) const
  {
    end = edge.Weight == 1 ? edge.To : edge.From;
  }
};

/// The *candidates* to come after the kept points are the new points, and then the ends at which some of
/// those lie. This says whether one becomes a point of the result.
struct Survives : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, WholeArrayIn isAtEnd, WholeArrayIn keptAtEnds, FieldOut);

  VTKMLIKE_EXEC void operator()(Id index, const auto& isAtEnd, const auto& keptAtEnds, UInt8& survives) const
  {
    const Id added = isAtEnd.GetNumberOfValues();
    survives = index < added ? isAtEnd.Get(index) == 0 : keptAtEnds.Get(index - added) < 0;
  }
};

/// Gives a candidate its *target*, which is its number in the result.
struct PlaceSurvivor : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn,
                                WholeArrayIn before,
                                WholeArrayIn added,
                                WholeArrayIn ends,
                                WholeArrayIn keptAtEnds,
                                WholeArrayOut survivors,
                                FieldOut target);
  Id Kept;

  VTKMLIKE_EXEC void operator()(Id index,
                                const auto& before,
                                const auto& added,
                                const auto& ends,
                                const auto& keptAtEnds,
                                const auto& survivors,
                                Id& target) const
  {
    const Id end = index - added.GetNumberOfValues();
    target = Kept + before.Get(index);
    if (before.Get(index) != before.Get(index + 1))
    {
      survivors.Set(before.Get(index),
                    end < 0 ? added.Get(index) : EdgePoint{ ends.Get(end), ends.Get(end), 0 });
    }
    else if (end >= 0)
    {
      target = keptAtEnds.Get(end);
    }
  }
};

/// Gives a new point the target of the end that it lies at.
struct Redirect : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn point, FieldIn end, WholeArrayInOut targets);
  Id Added;

  VTKMLIKE_EXEC void operator()(Id point, Id end, const auto& targets) const
  {
    targets.Set(point, targets.Get(Added + end));
  }
};

struct MoveId : WorkletMapField
{
  using ControlSignature = void(FieldInOut, WholeArrayIn targets);
  Id Kept;

  VTKMLIKE_EXEC void operator()(Id& id, const auto& targets) const
  {
    // With no branch, which could not be foreseen.
    const Id isKept = (id - Kept) >> 63;
    id = (id & isKept) | (targets.Get((id - Kept) & ~isKept) & ~isKept);
  }
};

/// Whether a piece is a solid that has a volume.
struct HasVolume : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn piece, WholeCellSetIn<>, FieldOut);

  VTKMLIKE_EXEC void operator()(Id piece, const AnyCells& cells, UInt8& has) const
  {
    // Past the piece's points, its last one stands in.
    const AnyIds ids = cells.GetIndices(piece);
    Id own[8];
    int different = 0;
    VTKMLIKE_UNROLL
    for (int i = 0; i < 8; ++i)
    {
      own[i] = ids.Stored[Min(i, ids.Count - 1)];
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
    has = different > 3 && !isFlat;
  }
};

/// A piece's source is its own number.
struct KeepIfItHasSize : WorkletMapField
{
  using ControlSignature = void(FieldIn piece, FieldIn hasVolume, WholeCellSetIn<>, CellsOut);

  VTKMLIKE_EXEC void operator()(Id piece,
                                UInt8 hasVolume,
                                const AnyCells& cells,
                                exec::CellWriter& writer) const
  {
    const UInt8 shape = cells.GetCellShape(piece).Id;
    const AnyIds ids = cells.GetIndices(piece);
    const IdComponent dimension = DimensionOf(shape);
    if (dimension == 3)
    {
      return hasVolume != 0 ? writer.Copy(shape, piece, ids) : void();
    }
    const auto isNew = [&](IdComponent i) { return ids[i] != ids[(i + 1) % ids.Count]; };
    IdComponent count = 0;
    for (IdComponent i = 0; i < ids.Count; ++i)
    {
      count += isNew(i) ? 1 : 0;
    }
    if (count > dimension)
    {
      writer.Begin(dimension == 2 ? PolygonShape(count) : shape, piece);
      for (IdComponent i = 0; i < ids.Count; ++i)
      {
        if (isNew(i))
        {
          writer.Add(ids[i]);
        }
      }
    }
  }
};

/// Replaces the array from `start` on. It only shrinks, so what comes before is not copied.
template <typename Array>
void ReplaceTail(const Array& array, Id start, const Array& tail, Id shift = 0)
{
  array.Allocate(start + tail.GetNumberOfValues(), CopyFlag::On);
  Invoke(Append{ {}, start, shift }, tail, array);
}

/// Each new point's target. The clip's new points become those that survive.
ArrayHandle<Id> MergeAtEnds(Cut& clip, const ArrayHandle<UInt8>& isAtEnd, const KeptNumbers& numberKept)
{
  const Id added = clip.Points.GetNumberOfValues();
  const ArrayHandle<Id> listed = FindFlagged(isAtEnd);
  IdArray places = Compute<Id>(EndOfEdge{}, make_ArrayHandlePermutation(listed, clip.Points));
  const ArrayHandle<Id> ends = NumberKeys(places);
  const ArrayHandle<Id> keptAtEnds = numberKept(ends);
  const ArrayHandleIndex candidates(added + ends.GetNumberOfValues());
  const ArrayHandle<Id> before;
  const ArrayHandle<EdgePoint> survivors;
  survivors.Allocate(ToOffsets(Compute<UInt8>(Survives{}, candidates, isAtEnd, keptAtEnds), before));
  ArrayHandle<Id> targets = Compute<Id>(PlaceSurvivor{ {}, clip.Kept.GetNumberOfValues() }, candidates,
                                        before, clip.Points, ends, keptAtEnds, survivors);
  Invoke(Redirect{ {}, added }, listed, places, targets);
  clip.Points = survivors;
  return targets;
}

} // namespace

Cut Weld(Cut clip, const WholePart& whole, const KeptNumbers& numberKept)
{
  const Flag needsWelding;
  const ArrayHandle<UInt8> isAtEnd = Compute<UInt8>(IsAtEnd{}, clip.Points, needsWelding);
  if (!needsWelding.IsRaised())
  {
    return clip;
  }
  CellData& data = clip.Cells.Data;
  Invoke(MoveId{ {}, clip.Kept.GetNumberOfValues() },
         cont::make_ArrayHandleView(data.Connectivity, whole.Ids,
                                    data.Connectivity.GetNumberOfValues() - whole.Ids),
         MergeAtEnds(clip, isAtEnd, numberKept));
  const cont::ArrayHandleCounting<Id> old(whole.Cells, 1, data.CellCount - whole.Cells);
  const MadeCells pieces =
    MakeCells(clip.CountPoints(), CELL_SHAPE_EMPTY, KeepIfItHasSize{}, old,
              Compute<UInt8>(HasVolume{}, old, clip.Cells.Over(0)), clip.Cells.Over(0));
  data.CellCount = whole.Cells + pieces.Data.CellCount;
  ReplaceTail(data.Connectivity, whole.Ids, pieces.Data.Connectivity);
  ReplaceTail(data.Shapes, whole.Cells, pieces.Data.Shapes);
  ReplaceTail(data.Offsets, whole.Cells, pieces.Data.Offsets, whole.Ids);
  if (clip.Cells.Sources.GetNumberOfValues() > 0)
  {
    ReplaceTail(clip.Cells.Sources, whole.Cells, Pick(clip.Cells.Sources, pieces.Sources));
  }
  return clip;
}

} // namespace vtkmlike::filter::internal
