#include <vtkmlike/cont/internal/algorithm/ByKey.h>
#include <vtkmlike/cont/internal/algorithm/Search.h>

namespace vtkmlike::cont::internal
{

namespace
{

constexpr Id PieceSize = 64;
using RunStarts = ArrayHandle<Id>::ReadPortalType;

struct CountPieces
{
  RunStarts Runs;

  VTKMLIKE_EXEC Id operator()(Id run) const { return DivideUp(Runs.Get(run + 1) - Runs.Get(run), PieceSize); }
};

struct PlacePiece
{
  RunStarts Runs;
  BinarySearch<true, RunStarts, SortLess> FindNextRun;

  VTKMLIKE_EXEC Id operator()(Id piece) const
  {
    const Id run = FindNextRun(piece) - 1;
    return Runs.Get(run) + (piece - FindNextRun.Sorted.Get(run)) * PieceSize;
  }
};

} // namespace

ArrayHandle<Id> CutLongRuns(Launch& launch, ArrayHandle<Id>& runs)
{
  const Id runCount = runs.GetNumberOfValues() - 1;
  const CountPieces count{ ToRead(launch, runs) };
  const Id pieces = Reduce(launch, make_ArrayHandleImplicit(count, runCount), Id{ 0 }, Sum{});
  if (pieces == runCount)
  {
    return {};
  }
  runs = {};
  Scan<ScanKind::Extended>(launch, Generate(launch, runCount, count), runs, Sum{}, 0);
  return Generate(launch, pieces + 1, PlacePiece{ count.Runs, { ToRead(launch, runs), {} } });
}

} // namespace vtkmlike::cont::internal
