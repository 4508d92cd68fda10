#include "SearchedMesh.h"

#include <vtkmlike/cont/Algorithm.h>
#include <vtkmlike/cont/ArrayHandleCounting.h>
#include <vtkmlike/cont/ArrayHandlePermutation.h>
#include <vtkmlike/cont/Invoker.h>

namespace vtkmlike::cont::internal
{

using namespace exec::internal;

namespace
{

constexpr Id CellsPerCoarseBin = 8192;
constexpr Id CellsPerFineBin = 10;

/// The density of cells is judged from one in this many.
constexpr Id TallyStep = 7;

/// Bins are given up if there would be more entries than this for each cell, or than this in one bin.
/// A mesh of even tetrahedra has about 1.4 and 50.
constexpr Id MostEntriesPerCell = 16;
constexpr Id MostEntriesPerBin = 512;

/// Roughly cubic bins, with no root taken, so that every machine makes the same ones.
Bins CutBox(const std::vector<Range>& ranges, Id wanted)
{
  Bins bins;
  const Vec3f_64 size{ ranges[0].Length(), ranges[1].Length(), ranges[2].Length() };
  const Float64 longest = Max(Max(size[0], size[1]), size[2]);
  for (Float64 width = longest;
       longest / width < CellBins::MostCoarseBins && ReduceProduct(bins.Counts) < wanted; width *= 0.9)
  {
    bins.Counts = Max(Id3(size / width), Id3(1));
  }
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    bins.Origin[axis] = size[axis] > 0 ? ranges[static_cast<std::size_t>(axis)].Min : 0;
    bins.Scale[axis] = size[axis] > longest * 1e-6 ? static_cast<Float64>(bins.Counts[axis]) / size[axis] : 0;
  }
  return bins;
}

/// Calls `visit(at)` from one corner of a box to the other, at every `step`th place along each axis.
template <typename Visit>
VTKMLIKE_INLINE void ForEachInBox(const Vec3i_32& first, const Vec3i_32& last, Int32 step, const Visit& visit)
{
  for (Int32 k = first[2]; k <= last[2]; k += step)
  {
    for (Int32 j = first[1]; j <= last[1]; j += step)
    {
      for (Int32 i = first[0]; i <= last[0]; i += step)
      {
        visit(Vec3i_32(i, j, k));
      }
    }
  }
}

/// The corners of the box in which a cell may be found, as CellBins::ToPlace gives them. Both loops ask
/// `affords(count)` before they visit that many bins.
struct PlacedBox
{
  Vec3i_32 Low;
  Vec3i_32 High;

  template <typename Affords, typename Visit>
  VTKMLIKE_INLINE void ForEachCoarse(const Affords& affords, const Visit& visit) const
  {
    const Vec3i_32 first = CellBins::ToCoarse(Low);
    const Vec3i_32 last = CellBins::ToCoarse(High);
    if (affords(ReduceProduct(Id3(last - first + 1))))
    {
      ForEachInBox(first, last, 1, visit);
    }
  }

  /// Calls `visit(fine bin, PackedBox)` for each of the cell's entries.
  template <typename Affords, typename Visit>
  VTKMLIKE_INLINE void ForEachEntry(const CellBins& bins, const Affords& affords, const Visit& visit) const
  {
    const auto visitCoarse = [&](const Vec3i_32& coarse)
    {
      const Vec3i_32 fine = bins.CountFine(bins.Parts.Get(bins.Coarse.Flatten(coarse)));
      const Id firstBin = bins.FirstFine.Get(bins.Coarse.Flatten(coarse));
      const Vec3i_32 low = CellBins::ToTicks(Low, coarse, fine);
      const Vec3i_32 high = CellBins::ToTicks(High, coarse, fine);
      const auto visitFine = [&](const Vec3i_32& at)
      {
        const Vec3i_32 start = at * +PackedBox::TicksPerBin;
        visit(
          firstBin + (at[0] + fine[0] * (at[1] + fine[1] * at[2])),
          PackedBox::Pack(Max(low - start, Vec3i_32(0)), Min(high - start, Vec3i_32(+PackedBox::LastTick))));
      };
      const Vec3i_32 first = CellBins::ToFine(low);
      const Vec3i_32 last = CellBins::ToFine(high);
      if (const Int32 entries = ReduceProduct((last - first) / 2 + 1); entries == 1)
      {
        visitFine(first);
      }
      else if (affords(entries))
      {
        ForEachInBox(first, last, 2, visitFine);
      }
    };
    // Most cells lie in one coarse bin and have one entry. Setting up the loops would double their cost.
    if (const Vec3i_32 coarse = CellBins::ToCoarse(Low); coarse == CellBins::ToCoarse(High))
    {
      return visitCoarse(coarse);
    }
    ForEachCoarse(affords, visitCoarse);
  }
};

/// A cell whose points are not finite gets an empty box.
struct PlaceBoxes : SearchWorklet
{
  using ControlSignature = void(FieldIn cell, ExecObject mesh, FieldOut box);

  VTKMLIKE_EXEC void operator()(Id cell, const CellSearch& mesh, PlacedBox& box) const
  {
    const UInt8 shape = mesh.Cells.GetCellShape(cell).Id;
    const AnyIds ids = mesh.Cells.GetIndices(cell);
    CellReach reach = shape == CELL_SHAPE_TETRA ? CellReach(GatherTetra(mesh.Points, ids))
                                                : CellReach(AtPoints<AnyPoints>{ mesh.Points, ids });
    reach.Widen(reach.GetMargin(shape, mesh.Margin));
    box = IsFinite(ReduceSum(reach.High - reach.Low))
      ? PlacedBox{ mesh.Binned.ToPlace(reach.Low), mesh.Binned.ToPlace(reach.High) }
      : PlacedBox{ Vec3i_32(0), Vec3i_32(-1) };
  }
};

/// Counts the bins that large cells visit. Once the total passes `Limit`, bins will be given up, so those
/// cells visit no more.
struct Budget
{
  const exec::AtomicArrayExecutionObject<Id>& Spent;
  Id Limit;

  VTKMLIKE_INLINE bool operator()(Id bins) const
  {
    return bins <= MostEntriesPerCell || Spent.Add(0, bins, MemoryOrder::Relaxed) + bins <= Limit;
  }
};

struct TallyCoarseBins : SearchWorklet
{
  using ControlSignature = void(FieldIn box,
                                ExecObject mesh,
                                AtomicArrayInOut spent,
                                AtomicArrayInOut counts);

  template <typename Atomics>
  VTKMLIKE_EXEC void operator()(const PlacedBox& box,
                                const CellSearch& mesh,
                                const Atomics& spent,
                                const Atomics& counts) const
  {
    box.ForEachCoarse(Budget{ spent, MostEntriesPerCell * mesh.Cells.Count },
                      [&](const Vec3i_32& bin)
                      { counts.Add(mesh.Binned.Coarse.Flatten(bin), TallyStep, MemoryOrder::Relaxed); });
  }
};

struct ChooseParts : SearchWorklet
{
  using ControlSignature = void(FieldIn cells, ExecObject mesh, FieldOut parts, FieldOut fineBins);

  VTKMLIKE_EXEC void operator()(Id cells, const CellSearch& mesh, UInt8& parts, Id& fineBins) const
  {
    parts = 1;
    while (parts < 255 && ReduceProduct(mesh.Binned.CountFine(parts + 1)) * CellsPerFineBin <= cells)
    {
      ++parts;
    }
    fineBins = ReduceProduct(mesh.Binned.CountFine(parts));
  }
};

struct CountEntries : SearchWorklet
{
  using ControlSignature = void(FieldIn box,
                                ExecObject mesh,
                                AtomicArrayInOut spent,
                                AtomicArrayInOut counts);

  template <typename Atomics>
  VTKMLIKE_EXEC void operator()(const PlacedBox& box,
                                const CellSearch& mesh,
                                const Atomics& spent,
                                const Atomics& counts) const
  {
    box.ForEachEntry(mesh.Binned, Budget{ spent, MostEntriesPerCell * mesh.Cells.Count },
                     [&](Id bin, UInt32) { counts.Add(bin, 1, MemoryOrder::Relaxed); });
  }
};

/// Fills each bin from its end, by counting `ends` down, so that the array is left with the bins' starts.
struct ListEntries : SearchWorklet
{
  using ControlSignature =
    void(FieldIn box, ExecObject mesh, AtomicArrayInOut ends, WholeArrayOut listed, WholeArrayOut boxes);
  using ExecutionSignature = void(InputIndex, _1, _2, _3, _4, _5);

  template <typename Atomics, typename Ids, typename Boxes>
  VTKMLIKE_EXEC void operator()(Id cell,
                                const PlacedBox& box,
                                const CellSearch& mesh,
                                const Atomics& ends,
                                const Ids& listed,
                                const Boxes& boxes) const
  {
    const auto list = [&](Id bin, UInt32 packed)
    {
      const Id entry = ends.Add(bin, -1, MemoryOrder::Relaxed) - 1;
      listed.Set(entry, cell);
      boxes.Set(entry, packed);
    };
    box.ForEachEntry(
      mesh.Binned, [](Id) { return true; }, list);
  }
};

ArrayHandle<Id> MakeCounters(Id count)
{
  ArrayHandle<Id> counters;
  counters.AllocateAndFill(count, 0);
  return counters;
}

} // namespace

std::optional<SearchedMesh> WithBins(DeviceAdapterId device,
                                     SearchedMesh mesh,
                                     const std::vector<Range>& bounds)
{
  const Invoker invoke(device);
  const Id cells = mesh.Cells.GetNumberOfCells();
  mesh.Search.Uses = CellSearch::Method::Bins;
  mesh.Search.Binned.Coarse = CutBox(bounds, cells / CellsPerCoarseBin);

  const ArrayHandle<PlacedBox> placed;
  invoke(PlaceBoxes{}, ArrayHandleIndex(cells), mesh, placed);

  const ArrayHandle<Id> spent = MakeCounters(1);
  const ArrayHandle<Id> tallies = MakeCounters(ReduceProduct(mesh.Search.Binned.Coarse.Counts));
  const ArrayHandleCounting<Id> sample(0, TallyStep, DivideUp(cells, TallyStep));
  invoke(TallyCoarseBins{}, make_ArrayHandlePermutation(sample, placed), mesh, spent, tallies);
  const ArrayHandle<UInt8> parts;
  const ArrayHandle<Id> fineBins;
  invoke(ChooseParts{}, tallies, mesh, parts, fineBins);
  const ArrayHandle<Id> firstFine;
  const ArrayHandle<Id> starts = MakeCounters(Algorithm::ScanExclusive(device, fineBins, firstFine) + 1);
  mesh.Parts = parts;
  mesh.FirstFine = firstFine;

  invoke(CountEntries{}, placed, mesh, spent, starts);
  const Id fullest = Algorithm::Reduce(device, starts, Id{ 0 }, Maximum{});
  const Id entries = Algorithm::ScanInclusive(device, starts, starts);
  if (fullest > MostEntriesPerBin ||
      Algorithm::Reduce(device, spent, entries, Maximum{}) > MostEntriesPerCell * cells)
  {
    return {};
  }

  const IdArray listed = IdArray::UpTo(cells);
  const ArrayHandle<UInt32> boxes;
  listed.Allocate(entries);
  boxes.Allocate(entries);
  invoke(ListEntries{}, placed, mesh, starts, listed, boxes);
  mesh.Starts = starts;
  mesh.Listed = listed;
  mesh.ListedBoxes = boxes;
  return mesh;
}

} // namespace vtkmlike::cont::internal
