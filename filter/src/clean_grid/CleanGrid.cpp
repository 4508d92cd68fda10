#include "../BuildCells.h"
#include "../Corners.h"
#include "../FieldMaps.h"
#include "../Ghosts.h"
#include "../LaunchFlag.h"
#include <vtkmlike/cont/ArrayHandlePermutation.h>
#include <vtkmlike/cont/internal/algorithm/RadixSort.h>
#include <vtkmlike/filter/clean_grid/CleanGrid.h>

namespace vtkmlike::filter::clean_grid
{

using namespace filter::internal;

namespace
{

/// How often a bin can be halved. There are about 2^20 along an axis, so their numbers then still fit.
constexpr Int32 MostHalvings = 32;

struct Binning
{
  AnyPoints Points;
  /// What ClassifyPoints gives, or null.
  const UInt8* Classes;
  Vec3f_64 Origin;
  Float64 Width;
  /// Each group's first point, which stands for it.
  const Id* Leaders = nullptr;
  /// If not null, each group's bin is halved `Halvings[Firsts[group]]` times.
  const Int32* Halvings = nullptr;
  const Id* Firsts = nullptr;

  /// Equal for points in one bin. Without a width, it is the coordinates' bits. A hidden point is alone.
  VTKMLIKE_INLINE Id3 BinOf(Id group) const
  {
    if (Classes != nullptr && Classes[Leaders[group]] == PointClassification::Hidden)
    {
      return { __builtin_bit_cast(Id, -0.0), group, 0 };
    }
    const Vec3f_64 point = Points.Get(Leaders[group]);
    const Float64 scale = Halvings != nullptr ? static_cast<Float64>(Id{ 1 } << MostHalvings) : 1;
    const Int32 spare = Halvings != nullptr ? MostHalvings - Halvings[Firsts[group]] : 0;
    return vtkmlike::internal::GenerateVec<Id, 3>(
      [&](IdComponent axis)
      {
        const Float64 steps = (point[axis] - Origin[axis]) / Width * scale;
        return Abs(steps) < 0x1p62 ? static_cast<Id>(steps) >> spare << spare
                                   : __builtin_bit_cast(Id, point[axis] + 0.0);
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

/// Halves the bins that hold both ends of a real edge, until they part them. An edge is not real if it is as
/// short as a rounding error, or far shorter than its cell is thick, which is then no worse for losing it.
struct PartThinCells
{
  AnyCells Cells;
  AnyPoints Points;
  /// Each point's group, and the first group in each one's bin.
  const Id* Groups;
  const Id* Firsts;
  Float64 Width;
  Int32* Halvings;
  LaunchFlag::Pole HasHalved;

  VTKMLIKE_EXEC void operator()(Id cell) const
  {
    const UInt8 shape = Cells.GetCellShape(cell).Id;
    const AnyIds ids = Cells.GetIndices(cell);
    Float64 thickness = -1;
    for (IdComponent edge = 0; edge < CountEdges(shape, ids.Count); ++edge)
    {
      const IdComponent2 ends = EdgeOf(shape, ids.Count, edge);
      const Id bin = Firsts[Groups[ids[ends[0]]]];
      if (bin != Firsts[Groups[ids[ends[1]]]])
      {
        continue;
      }
      const Vec3f_64 from = Points.Get(ids[ends[0]]);
      const Float64 length = RoughLength(Points.Get(ids[ends[1]]) - from);
      thickness = thickness < 0 ? RoughThickness(shape, AtPoints<AnyPoints>{ Points, ids }) : thickness;
      if (length > 1e-8 * Width + 1e-15 * RoughLength(from) && length > 1e-3 * thickness)
      {
        Int32 halvings = 0;
        for (Float64 width = Width; width > length / 6 && halvings < MostHalvings; width /= 2)
        {
          ++halvings;
        }
        AtomicMax(Halvings + bin, halvings, MemoryOrder::Relaxed);
        HasHalved.Raise();
      }
    }
  }
};

ArrayHandle<Id> Compose(const ArrayHandle<Id>& indices, const ArrayHandle<Id>& values)
{
  FilterLaunch launch("CleanGrid");
  const ArrayHandle<Id> result;
  Copy(launch, make_ArrayHandlePermutation(indices, values), result);
  return result;
}

ArrayHandle<Id> CountUp(Id count)
{
  FilterLaunch launch("CleanGrid");
  return Tabulate(launch, count, Identity{});
}

/// For each group, the first that shares its bin; or nothing if each is alone.
std::optional<ArrayHandle<Id>> FindFirsts(const Binning& bins, Id count)
{
  FilterLaunch launch("CleanGrid");
  Id* const order = ToUpdate(launch, CountUp(count)).GetArray();
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    FilterLaunch sort("CleanGrid");
    RadixSort(sort, count, ToUpdate(sort, Tabulate(sort, count, KeyAlong{ bins, order, axis })).GetArray(),
              false, order, sizeof(Id));
  }
  const ArrayHandle<UInt8> isStart = Tabulate(launch, count, StartsBin{ bins, order });
  const ArrayHandle<Id> upTo;
  if (ToOffsets(launch, isStart, upTo) == count)
  {
    return {};
  }
  const ArrayHandle<Id> firsts;
  ForEach(launch, count,
          FindFirstInBin{ order, Read(launch, upTo), Read(launch, FindFlagged(launch, isStart)),
                          Write(launch, firsts, count) });
  return firsts;
}

/// The points that take part, as they gather into the groups that become the new points.
struct Merger
{
  UnknownArrayHandle Coordinates;
  /// Which of the input's points they are.
  ArrayHandle<Id> Used;
  /// The cells over them, if thin ones are to be kept.
  std::optional<cont::CellSet> Spared;
  /// Each group's first point in the input, and each point's group.
  ArrayHandle<Id> Leaders = Used;
  ArrayHandle<Id> Groups = CountUp(Used.GetNumberOfValues());

  /// Joins the groups that share a bin.
  void Merge(Binning bins)
  {
    FilterLaunch launch("CleanGrid");
    const Id count = Leaders.GetNumberOfValues();
    bins.Leaders = Read(launch, Leaders);
    std::optional<ArrayHandle<Id>> firsts = FindFirsts(bins, count);
    if (firsts && Spared)
    {
      const LaunchFlag hasHalved(launch);
      auto* const halvings = Zeros<Int32>(launch, count);
      bins.Halvings = halvings;
      bins.Firsts = Read(launch, *firsts);
      {
        FilterLaunch phase("CleanGrid");
        ForEach(phase, Spared->GetNumberOfCells(),
                PartThinCells{ ReadCells(phase, *Spared), ReadPoints(phase, Gather(phase, Coordinates, Used)),
                               Read(phase, Groups), bins.Firsts, bins.Width, halvings, hasHalved.GetPole() });
      }
      firsts = hasHalved.IsRaised() ? FindFirsts(bins, count) : firsts;
    }
    if (firsts)
    {
      Leaders = Compose(DropUnusedPoints(launch, *firsts, count), Leaders);
      Groups = Compose(Groups, *firsts);
    }
  }
};

struct ShownOrNone
{
  const Id* Points;
  const UInt8* Classes;

  VTKMLIKE_EXEC Id operator()(Id index) const
  {
    return Classes != nullptr && Classes[Points[index]] == PointClassification::Hidden ? -1 : Points[index];
  }
};

/// Of the points that take part and are not hidden, since the others may lie anywhere.
std::vector<Range> FindBounds(const UnknownArrayHandle& coordinates,
                              const ArrayHandle<Id>& used,
                              const UInt8* classes)
{
  FilterLaunch launch("CleanGrid");
  if (classes == nullptr && used.GetNumberOfValues() == coordinates.GetNumberOfValues())
  {
    return ComputeRanges(launch, coordinates, true);
  }
  const auto shown = Tabulate(launch, used.GetNumberOfValues(), ShownOrNone{ Read(launch, used), classes });
  return ComputeRanges(launch, Gather(launch, coordinates, shown, Nan64()), true);
}

/// Whether a cell has enough different points for its dimension. A solid's are not all on one face.
struct HasExtent
{
  AnyCells Cells;

  VTKMLIKE_EXEC UInt8 operator()(Id cell) const
  {
    const AnyIds ids = Cells.GetIndices(cell);
    const UInt8 shape = Cells.GetCellShape(cell).Id;
    const IdComponent needed = DimensionOf(shape) + 1;
    Id4 seen(-1);
    IdComponent different = 0;
    for (IdComponent i = 0; i < ids.Count && different <= needed; ++i)
    {
      if (ids[i] != seen[0] && ids[i] != seen[1] && ids[i] != seen[2] && ids[i] != seen[3])
      {
        seen = { ids[i], seen[0], seen[1], seen[2] };
        ++different;
      }
    }
    for (IdComponent face = 0; different == 4 && ids.Count > 4 && face < CountFaces(shape); ++face)
    {
      const auto at = [&](IdComponent i) { return ids[FacePoint(shape, face, i)]; };
      if (CountFacePoints(shape, face) == 4 && at(0) != at(1) && at(0) != at(2) && at(0) != at(3) &&
          at(1) != at(2) && at(1) != at(3) && at(2) != at(3))
      {
        return 0;
      }
    }
    return needed > 0 && different >= needed;
  }
};

NewCells CopyShownCells(const DataSet& input)
{
  const std::optional<ArrayHandle<Id>> shown = FindCellsWithout(input, CellClassification::Hidden);
  FilterLaunch launch("CleanGrid");
  return CopyCells(launch, input.GetCellSet(), shown ? *shown : CountUp(input.GetNumberOfCells()));
}

/// Whether any were dropped.
bool DropDegenerate(NewCells& cells, Id points)
{
  FilterLaunch launch("CleanGrid");
  const ArrayHandle<Id> sound = FindFlagged(
    launch, Tabulate(launch, cells.Data.CellCount, HasExtent{ ReadCells(launch, cells.Over(points)) }));
  if (sound.GetNumberOfValues() == cells.Data.CellCount)
  {
    return false;
  }
  cells = { CopyCells(launch, cells.Over(points), sound).Data, Compose(sound, cells.Sources) };
  return true;
}

ArrayHandle<Id> Compact(const NewCells& cells, Id points)
{
  FilterLaunch launch("CleanGrid");
  return DropUnusedPoints(launch, cells.Data.Connectivity, points);
}

} // namespace

DataSet CleanGrid::DoExecute(const DataSet& input)
{
  if (!(Tolerance >= 0))
  {
    throw cont::ErrorFilterExecution("CleanGrid needs a tolerance of at least 0.");
  }
  const Id points = input.GetNumberOfPoints();
  NewCells cells = CopyShownCells(input);
  if (input.GetNumberOfCoordinateSystems() > 0)
  {
    TurnRightWayOut(input.GetCellSet(), GetCoordinates(input), cells);
  }
  const ArrayHandle<Id> used = CompactPointFields ? Compact(cells, points) : CountUp(points);
  Id count = used.GetNumberOfValues();
  std::optional<ArrayHandle<Id>> groups;
  if (MergePoints && count > 0)
  {
    FilterLaunch launch("CleanGrid");
    const UnknownArrayHandle coordinates = GetCoordinates(input);
    const UInt8* const classes = input.FindField(cont::Field::Role::Ghosts, Association::Points) != nullptr
      ? Read(launch, cont::ClassifyPoints(input))
      : nullptr;
    const std::vector<Range> box = FindBounds(coordinates, used, classes);
    const Float64 tolerance = Tolerance *
      (ToleranceIsAbsolute ? 1 : Norm(Vec3f_64(box[0].Length(), box[1].Length(), box[2].Length())));
    Merger merger{ coordinates, used,
                   IsToleranceChosen || ToleranceIsAbsolute ? std::nullopt
                                                            : std::optional(cells.Over(count)) };
    for (IdComponent shift = 0; shift < (FastMerge || tolerance == 0 ? 1 : 8); ++shift)
    {
      const Vec3f_64 origin =
        Vec3f_64(box[0].Min, box[1].Min, box[2].Min) - tolerance * (0.5 + Vec3f_64(CornerOffset(shift)));
      merger.Merge(
        { ReadPoints(launch, coordinates), classes, origin, FastMerge ? tolerance : 2 * tolerance });
    }
    if (merger.Leaders.GetNumberOfValues() < count)
    {
      count = merger.Leaders.GetNumberOfValues();
      groups = merger.Groups;
      cells.Data.Connectivity = Compose(cells.Data.Connectivity.AsWide(), *groups);
    }
  }

  std::optional<ArrayHandle<Id>> stillUsed;
  if (RemoveDegenerateCells && DropDegenerate(cells, count) && CompactPointFields)
  {
    stillUsed = Compact(cells, count);
  }

  FilterLaunch launch("CleanGrid");
  const AnyLinks members = groups
    ? AnyLinks{ count, Read(launch, GroupByKey(launch, *groups, used, count)), Read(launch, used) }
    : AnyLinks{};
  const auto mapField = [&](DataSet& result, cont::Field field)
  {
    FilterLaunch phase("CleanGrid");
    if (field.IsPointField())
    {
      // The lowest of the ghost marks makes a merged point a duplicate only if all its members are.
      field.SetData(groups ? Average(phase, field, members) : Gather(phase, field.GetData(), used));
    }
    MapFields{ phase, cells.Sources, stillUsed }(result, field);
  };
  return CreateResult(input, cells.Over(stillUsed ? stillUsed->GetNumberOfValues() : count), mapField);
}

} // namespace vtkmlike::filter::clean_grid
