#include "CellSearchBuild.h"

#include <vtkmlike/Atomic.h>
#include <vtkmlike/cont/internal/algorithm/Offsets.h>

namespace vtkmlike::cont::internal
{

using namespace exec::internal;

namespace
{

constexpr Id CellsPerCoarseBin = 4096;
constexpr Id CellsPerFineBin = 16;

/// The density of cells is judged from one in this many.
constexpr Id TallyStep = 7;

/// Bins are given up if there would be more entries than this for each cell, or more cells than this in one.
/// A mesh of even tetrahedra has about 5 and 100.
constexpr Id MostBinsPerCell = 32;
constexpr Id MostCellsPerBin = 1024;

/// Roughly cubic bins, with no root taken, so that every machine makes the same ones.
Bins CutBox(const std::vector<Range>& ranges, Id wanted)
{
  Bins bins;
  const Vec3f_64 size{ ranges[0].Length(), ranges[1].Length(), ranges[2].Length() };
  const Float64 longest = Max(Max(size[0], size[1]), size[2]);
  for (Float64 width = longest; width > 0 && IsFinite(width) && ReduceProduct(bins.Counts) < wanted;
       width *= 0.9)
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

/// The bins from one corner of a box to the other.
struct BinRange
{
  Id3 First;
  Id3 Last;

  VTKMLIKE_INLINE BinRange(const Bins& bins, const CellReach& reach)
    : First(bins.Find(reach.Low))
    , Last(bins.Find(reach.High))
  {
  }

  VTKMLIKE_INLINE Id Count() const { return ReduceProduct(Last - First + 1); }

  template <typename Visit>
  VTKMLIKE_INLINE void ForEach(const Visit& visit) const
  {
    for (Id3 bin = First; bin[2] <= Last[2]; ++bin[2])
    {
      for (bin[1] = First[1]; bin[1] <= Last[1]; ++bin[1])
      {
        for (bin[0] = First[0]; bin[0] <= Last[0]; ++bin[0])
        {
          visit(bin);
        }
      }
    }
  }
};

/// Goes through the bins that a cell's box touches. Each pass of the build is the same walk with another
/// action.
struct Walk
{
  enum class Action
  {
    TallyCoarse,
    CountFine,
    ListFine
  };

  AnyCells Cells;
  AnyPoints Points;
  Float64 Margin;
  CellBins Binned;
  /// The coarse bins that large cells have met so far. Past `Budget` the build is lost, and they stop.
  Id* Spent;
  Id Budget;
  Action Doing = Action::TallyCoarse;
  Id* Counts = nullptr;
  Id* FineBins = nullptr;
  Id* FineCells = nullptr;

  VTKMLIKE_EXEC void operator()(Id item) const
  {
    const Id cell = Doing == Action::TallyCoarse ? item * TallyStep : item;
    const AnyIds ids = Cells.GetIndices(cell);
    CellReach reach(AtPoints<AnyPoints>{ Points, ids });
    reach.Widen(reach.GetMargin(Cells.GetCellShape(cell).Id, Margin));
    Id next = Doing == Action::ListFine ? Counts[cell] : 0;
    const auto visitCoarse = [&](const Id3& bin)
    {
      const Id coarse = Binned.Coarse.Flatten(bin);
      if (Doing == Action::TallyCoarse)
      {
        AtomicAdd(Counts + coarse, TallyStep, MemoryOrder::Relaxed);
        return;
      }
      const Bins fine = Binned.Coarse.Refine(bin, Binned.Parts[coarse]);
      const BinRange parts(fine, reach);
      if (Doing == Action::CountFine)
      {
        next += parts.Count();
        return;
      }
      parts.ForEach(
        [&](const Id3& part)
        {
          FineBins[next] = Binned.FirstFine[coarse] + fine.Flatten(part);
          FineCells[next++] = cell;
        });
    };
    const BinRange bins(Binned.Coarse, reach);
    if (IsFinite(ReduceSum(reach.High - reach.Low)) && (Doing == Action::ListFine || CanAfford(bins.Count())))
    {
      bins.ForEach(visitCoarse);
    }
    if (Doing == Action::CountFine)
    {
      Counts[cell] = next;
    }
  }

  VTKMLIKE_INLINE bool CanAfford(Id bins) const
  {
    return bins <= MostBinsPerCell || AtomicAdd(Spent, bins, MemoryOrder::Relaxed) + bins <= Budget;
  }
};

struct ChooseParts
{
  Bins Coarse;
  Id* Counts;
  UInt8* Parts;

  VTKMLIKE_EXEC void operator()(Id bin) const
  {
    Id parts = 1;
    while (parts < 255 &&
           ReduceProduct(Coarse.Refine(Id3(0), parts + 1).Counts) * CellsPerFineBin <= Counts[bin])
    {
      ++parts;
    }
    Parts[bin] = static_cast<UInt8>(parts);
    Counts[bin] = ReduceProduct(Coarse.Refine(Id3(0), parts).Counts);
  }
};

struct CountListed
{
  const Id* Starts;

  VTKMLIKE_EXEC Id operator()(Id bin) const { return Starts[bin + 1] - Starts[bin]; }
};

} // namespace

std::optional<BuiltBins> BuildBins(DeviceAdapterId device,
                                   const CellSearch& mesh,
                                   const std::vector<Range>& bounds)
{
  Step launch(device, "CellLocatorGeneral");
  const Id cells = mesh.Cells.Count;
  BuiltBins built{ CutBox(bounds, cells / CellsPerCoarseBin) };
  const Id bins = ReduceProduct(built.Coarse.Counts);
  const ArrayHandle<Id> spent;
  spent.AllocateAndFill(1, 0);
  Walk walk{ mesh.Cells,
             mesh.Points,
             mesh.Margin,
             { built.Coarse },
             ToUpdate(launch, spent).GetArray(),
             MostBinsPerCell * cells };

  built.FirstFine.AllocateAndFill(bins, 0);
  walk.Counts = ToUpdate(launch, built.FirstFine).GetArray();
  ForEach(launch, DivideUp(cells, TallyStep), walk);
  ForEach(launch, bins,
          ChooseParts{ built.Coarse, walk.Counts, ToWrite(launch, built.Parts, bins).GetArray() });
  const Id fineBins = ToOffsets(launch, built.FirstFine, built.FirstFine);
  walk.Binned.Parts = ToRead(launch, built.Parts).GetArray();
  walk.Binned.FirstFine = ToRead(launch, built.FirstFine).GetArray();

  const ArrayHandle<Id> keys;
  {
    Step listing(device, launch.GetName());
    const ArrayHandle<Id> counts;
    const ArrayHandle<Id> starts;
    walk.Doing = Walk::Action::CountFine;
    walk.Counts = ToWrite(listing, counts, cells).GetArray();
    ForEach(listing, cells, walk);
    const Id entries = ToOffsets(listing, counts, starts);
    if (entries > walk.Budget || FindExtremes(listing, spent)[1] > walk.Budget)
    {
      return {};
    }
    walk.Doing = Walk::Action::ListFine;
    walk.Counts = ToUpdate(listing, starts).GetArray();
    walk.FineBins = ToWrite(listing, keys, entries).GetArray();
    walk.FineCells = ToWrite(listing, built.Listed, entries).GetArray();
    ForEach(listing, cells, walk);
  }
  built.Starts = GroupByKey(launch, keys, built.Listed, fineBins);
  const ArrayHandle<Id> lengths =
    Generate(launch, fineBins, CountListed{ ToRead(launch, built.Starts).GetArray() });
  return FindExtremes(launch, lengths)[1] <= MostCellsPerBin ? std::optional(built) : std::nullopt;
}

} // namespace vtkmlike::cont::internal
