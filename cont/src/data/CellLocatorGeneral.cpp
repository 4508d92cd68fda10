#include <vtkmlike/Atomic.h>
#include <vtkmlike/cont/CellLocatorGeneral.h>
#include <vtkmlike/cont/internal/FieldAccess.h>
#include <vtkmlike/cont/internal/algorithm/Offsets.h>

#include <mutex>

namespace vtkmlike::cont
{

using namespace exec::internal;
using namespace internal;

struct CellLocatorGeneral::Structure
{
  std::mutex Mutex;
  /// It stays false for a grid that needs no bins.
  bool IsDone = false;
  Bins Coarse;
  ArrayHandle<UInt8> Parts;
  ArrayHandle<Id> FirstFine;
  ArrayHandle<Id> Starts;
  ArrayHandle<Id> Listed;
};

namespace
{

constexpr Id CellsPerCoarseBin = 4096;
constexpr Id CellsPerFineBin = 16;

/// The density of cells is judged from one in this many.
constexpr Id TallyStep = 7;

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

  CellSearch Search;
  Action Doing = Action::TallyCoarse;
  Id* Counts = nullptr;
  Id* FineBins = nullptr;
  Id* FineCells = nullptr;

  template <typename Visit>
  VTKMLIKE_INLINE static void ForEachBin(const Bins& bins,
                                         const Vec3f_64& low,
                                         const Vec3f_64& high,
                                         const Visit& visit)
  {
    const Id3 first = bins.Find(low);
    const Id3 last = bins.Find(high);
    for (Id3 bin = first; bin[2] <= last[2]; ++bin[2])
    {
      for (bin[1] = first[1]; bin[1] <= last[1]; ++bin[1])
      {
        for (bin[0] = first[0]; bin[0] <= last[0]; ++bin[0])
        {
          visit(bin);
        }
      }
    }
  }

  VTKMLIKE_EXEC void operator()(Id item) const
  {
    const Id cell = Doing == Action::TallyCoarse ? item * TallyStep : item;
    const AnyIds ids = Search.Cells.GetIndices(cell);
    const CellReach reach(AtPoints<AnyPoints>{ Search.Points, ids });
    Id next = Doing == Action::ListFine ? Counts[cell] : 0;
    const auto visitCoarse = [&](const Id3& bin)
    {
      const Id coarse = Search.Coarse.Flatten(bin);
      if (Doing == Action::TallyCoarse)
      {
        AtomicAdd(Counts + coarse, TallyStep, MemoryOrder::Relaxed);
        return;
      }
      const Bins fine = Search.Coarse.Refine(bin, Search.Parts[coarse]);
      ForEachBin(fine, reach.Low, reach.High,
                 [&](const Id3& part)
                 {
                   if (Doing == Action::ListFine)
                   {
                     FineBins[next] = Search.FirstFine[coarse] + fine.Flatten(part);
                     FineCells[next] = cell;
                   }
                   ++next;
                 });
    };
    if (IsFinite(ReduceSum(reach.High - reach.Low)))
    {
      ForEachBin(Search.Coarse, reach.Low, reach.High, visitCoarse);
    }
    if (Doing == Action::CountFine)
    {
      Counts[cell] = next;
    }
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

} // namespace

std::shared_ptr<CellLocatorGeneral::Structure> CellLocatorGeneral::NewStructure()
{
  return std::make_shared<Structure>();
}

void CellLocatorGeneral::SetCellSet(const UnknownCellSet& cells)
{
  Built = NewStructure();
  Cells = cells;
}

void CellLocatorGeneral::SetCoordinates(const CoordinateSystem& coordinates)
{
  Built = NewStructure();
  Coordinates = coordinates;
}

void CellLocatorGeneral::Build(DeviceAdapterId device) const
{
  if (!Coordinates.GetData().IsValid() || Coordinates.GetNumberOfPoints() != Cells.GetNumberOfPoints())
  {
    ThrowBadValue("A cell locator needs coordinates for its cells' {} points, but has {}.",
                  { Cells.GetNumberOfPoints(), Coordinates.GetNumberOfPoints() });
  }
  RequireCoordinates(Coordinates);
  Structure& built = *Built;
  const std::lock_guard lock(built.Mutex);
  if (built.IsDone || IsAxisAligned(Cells, Coordinates.GetData()))
  {
    return;
  }

  Step launch(device, "CellLocatorGeneral");
  const Id cells = Cells.GetNumberOfCells();
  built.Coarse = CutBox(ComputeRanges(launch, Coordinates.GetData(), true), cells / CellsPerCoarseBin);
  const Id bins = ReduceProduct(built.Coarse.Counts);
  Walk walk{ { Cells.PrepareForInput(device, TopologyElementTagCell{}, {}, launch.GetToken()),
               ReadPoints(launch, Coordinates.GetData()), built.Coarse } };

  built.FirstFine.AllocateAndFill(bins, 0);
  walk.Counts = ToUpdate(launch, built.FirstFine).GetArray();
  ForEach(launch, DivideUp(cells, TallyStep), walk);
  ForEach(launch, bins,
          ChooseParts{ built.Coarse, walk.Counts, ToWrite(launch, built.Parts, bins).GetArray() });
  const Id fineBins = ToOffsets(launch, built.FirstFine, built.FirstFine);

  const ArrayHandle<Id> counts;
  const ArrayHandle<Id> starts;
  walk.Search.Parts = ToRead(launch, built.Parts).GetArray();
  walk.Search.FirstFine = ToRead(launch, built.FirstFine).GetArray();
  walk.Doing = Walk::Action::CountFine;
  walk.Counts = ToWrite(launch, counts, cells).GetArray();
  ForEach(launch, cells, walk);
  const Id entries = ToOffsets(launch, counts, starts);

  const ArrayHandle<Id> keys;
  walk.Doing = Walk::Action::ListFine;
  walk.Counts = ToUpdate(launch, starts).GetArray();
  walk.FineBins = ToWrite(launch, keys, entries).GetArray();
  walk.FineCells = ToWrite(launch, built.Listed, entries).GetArray();
  ForEach(launch, cells, walk);
  built.Starts = GroupByKey(launch, keys, built.Listed, fineBins);
  built.IsDone = true;
}

exec::CellLocatorGeneral CellLocatorGeneral::PrepareForExecution(DeviceAdapterId device, Token& token) const
{
  Build(device.IsValueValid() ? device : DeviceAdapterTagSerial{});
  const auto address = [&](const auto& array)
  { return Built->IsDone ? array.PrepareForInput(device, token).GetArray() : nullptr; };
  return exec::CellLocatorGeneral({ Cells.PrepareForInput(device, TopologyElementTagCell{}, {}, token),
                                    ReadPoints({ device, &token }, Coordinates.GetData()), Built->Coarse,
                                    address(Built->Parts), address(Built->FirstFine), address(Built->Starts),
                                    address(Built->Listed) });
}

} // namespace vtkmlike::cont
