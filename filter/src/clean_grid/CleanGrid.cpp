#include "../BuildCells.h"
#include "../FieldMaps.h"
#include <vtkmlike/cont/ArrayHandlePermutation.h>
#include <vtkmlike/cont/internal/algorithm/RadixSort.h>
#include <vtkmlike/filter/clean_grid/CleanGrid.h>

namespace vtkmlike::filter::clean_grid
{

using namespace filter::internal;

namespace
{

struct Binning
{
  AnyPoints Points;
  /// Each group's first point, which stands for it.
  const Id* Leaders;
  Vec3f_64 Origin;
  Float64 Width;

  /// Equal for points in one bin. Without a width, it is the coordinates' bits.
  VTKMLIKE_INLINE Id3 BinOf(Id group) const
  {
    const Vec3f_64 point = Points.Get(Leaders[group]);
    return vtkmlike::internal::GenerateVec<Id, 3>(
      [&](IdComponent axis)
      {
        const Float64 steps = (point[axis] - Origin[axis]) / Width;
        return Abs(steps) < 0x1p62 ? static_cast<Id>(steps) : __builtin_bit_cast(Id, point[axis] + 0.0);
      });
  }
};

struct KeyAlong : Binning
{
  const Id* Order;
  IdComponent Axis;

  VTKMLIKE_EXEC Id operator()(Id index) const
  {
    const Id3 bin = BinOf(Order[index]);
    return Axis == 0 ? bin[0] : (Axis == 1 ? bin[1] : bin[2]);
  }
};

struct StartsBin : Binning
{
  const Id* Order;

  VTKMLIKE_EXEC UInt8 operator()(Id index) const
  {
    return index == 0 || BinOf(Order[index]) != BinOf(Order[index - 1]);
  }
};

struct FindFirstInBin
{
  const Id* Order;
  const Id* BinsUpTo;
  const Id* Starts;
  Id* Firsts;

  VTKMLIKE_EXEC void operator()(Id index) const
  {
    Firsts[Order[index]] = Order[Starts[BinsUpTo[index + 1] - 1]];
  }
};

ArrayHandle<Id> Compose(Launch& launch, const ArrayHandle<Id>& indices, const ArrayHandle<Id>& values)
{
  const ArrayHandle<Id> result;
  Copy(launch, make_ArrayHandlePermutation(indices, values), result);
  return result;
}

/// Joins the groups that share a bin. `groups` has each point's.
void MergeOnce(Launch& launch, Binning bins, ArrayHandle<Id>& leaders, ArrayHandle<Id>& groups)
{
  const Id count = leaders.GetNumberOfValues();
  bins.Leaders = Read(launch, leaders);
  Id* const order = ToUpdate(launch, Tabulate(launch, count, Identity{})).GetArray();
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    RadixSort(launch, count,
              ToUpdate(launch, Tabulate(launch, count, KeyAlong{ bins, order, axis })).GetArray(), false,
              order, sizeof(Id));
  }
  const ArrayHandle<UInt8> isStart = Tabulate(launch, count, StartsBin{ bins, order });
  const ArrayHandle<Id> upTo;
  if (ToOffsets(launch, isStart, upTo) < count)
  {
    const ArrayHandle<Id> firsts;
    ForEach(launch, count,
            FindFirstInBin{ order, Read(launch, upTo), Read(launch, FindFlagged(launch, isStart)),
                            Write(launch, firsts, count) });
    leaders = Compose(launch, DropUnusedPoints(launch, firsts, count), leaders);
    groups = Compose(launch, groups, firsts);
  }
}

struct HasExtent
{
  AnyCells Cells;

  VTKMLIKE_EXEC UInt8 operator()(Id cell) const
  {
    const AnyIds ids = Cells.GetIndices(cell);
    const IdComponent needed = DimensionOf(Cells.GetCellShape(cell).Id) + 1;
    Id4 seen(-1);
    IdComponent different = 0;
    for (IdComponent i = 0; i < ids.Count && different < needed; ++i)
    {
      if (ids[i] != seen[0] && ids[i] != seen[1] && ids[i] != seen[2])
      {
        seen = { ids[i], seen[0], seen[1], seen[2] };
        ++different;
      }
    }
    return needed > 0 && different == needed;
  }
};

} // namespace

DataSet CleanGrid::DoExecute(const DataSet& input)
{
  if (!(Tolerance >= 0))
  {
    throw cont::ErrorFilterExecution("CleanGrid needs a tolerance of at least 0.");
  }
  FilterLaunch launch("CleanGrid");
  const Id points = input.GetNumberOfPoints();
  NewCells cells =
    CopyCells(launch, input.GetCellSet(), Tabulate(launch, input.GetNumberOfCells(), Identity{}));

  // The points that take part, and which new point each joins.
  const ArrayHandle<Id> used = CompactPointFields ? DropUnusedPoints(launch, cells.Data.Connectivity, points)
                                                  : Tabulate(launch, points, Identity{});
  ArrayHandle<Id> groups = Tabulate(launch, used.GetNumberOfValues(), Identity{});
  ArrayHandle<Id> leaders = used;
  if (MergePoints && points > 0)
  {
    const UnknownArrayHandle coordinates = GetCoordinates(input);
    const std::vector<Range> box = ComputeRanges(launch, coordinates, true);
    const Float64 tolerance = Tolerance *
      (ToleranceIsAbsolute ? 1 : Magnitude(Vec3f_64(box[0].Length(), box[1].Length(), box[2].Length())));
    for (IdComponent shift = 0; shift < (FastMerge || tolerance == 0 ? 1 : 8); ++shift)
    {
      const Vec3f_64 origin =
        Vec3f_64(box[0].Min, box[1].Min, box[2].Min) - tolerance * (0.5 + Vec3f_64(CornerOffset(shift)));
      MergeOnce(launch,
                { ReadPoints(launch, coordinates), nullptr, origin, FastMerge ? tolerance : 2 * tolerance },
                leaders, groups);
    }
    cells.Data.Connectivity = Compose(launch, cells.Data.Connectivity, groups);
  }

  Id count = leaders.GetNumberOfValues();
  std::optional<ArrayHandle<Id>> stillUsed;
  if (RemoveDegenerateCells)
  {
    const ArrayHandle<Id> sound = FindFlagged(
      launch, Tabulate(launch, cells.Data.CellCount, HasExtent{ ReadCells(launch, cells.Over(count)) }));
    if (sound.GetNumberOfValues() < cells.Data.CellCount)
    {
      cells = CopyCells(launch, cells.Over(count), sound);
      stillUsed = CompactPointFields ? std::optional(DropUnusedPoints(launch, cells.Data.Connectivity, count))
                                     : std::nullopt;
    }
  }

  const bool isMerged = count < used.GetNumberOfValues();
  const AnyLinks members = isMerged
    ? AnyLinks{ count, Read(launch, GroupByKey(launch, groups, used, count)), Read(launch, used) }
    : AnyLinks{};
  const auto mapField = [&](DataSet& result, cont::Field field)
  {
    if (field.IsPointField())
    {
      field.SetData(isMerged ? Average(launch, field.GetData(), members)
                             : Gather(launch, field.GetData(), used));
    }
    MapFields{ launch, cells.Sources, stillUsed }(result, field);
  };
  return CreateResult(input, cells.Over(stillUsed ? stillUsed->GetNumberOfValues() : count), mapField);
}

} // namespace vtkmlike::filter::clean_grid
