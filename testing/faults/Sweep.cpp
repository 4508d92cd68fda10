// Fails each allocation and each transfer of a piece of work in turn.
#include "Heap.h"
#include "Work.h"

#include <vtkmlike/cont/internal/FaultInjection.h>

namespace testing
{

namespace
{

using cont::internal::Fault;

/// One kind of failure, and the class of the exception that it must cause.
struct Refusal
{
  /// Takes the attempts to skip and to fail, and returns the failures that were left.
  std::function<int(int, int)> Inject;
  /// How many attempts in a row must fail. An array's allocation is tried again once the pool is emptied.
  int Attempts;
  std::string Error;
};

Refusal RefusalOf(Fault kind)
{
  const bool isTransfer = kind == Fault::Transfer;
  return { [kind](int skip, int count) { return cont::internal::InjectFaults(kind, skip, count); },
           isTransfer ? 1 : 2, isTransfer ? "ErrorExecution" : "ErrorBadAllocation" };
}

List<double> NumbersOfFields(const DataSet& data)
{
  List<double> all;
  for (IdComponent i = 0; i < data.GetNumberOfFields(); ++i)
  {
    const List<double> numbers = NumbersOf(data.GetField(i));
    all.insert(all.end(), numbers.begin(), numbers.end());
  }
  return all;
}

/// Everything that a data set holds.
struct Contents
{
  explicit Contents(const DataSet& data)
    : Numbers(NumbersOfFields(data))
    , Cells(CellsOf(data.GetCellSet()))
  {
  }

  bool operator==(const Contents& other) const
  {
    return Distance(Numbers, other.Numbers) == 0 && Cells == other.Cells;
  }

  List<double> Numbers;
  List<List<Id>> Cells;
};

/// The class of what `action` throws.
const char* ThrownBy(const auto& action)
try
{
  action();
  return "nothing";
}
catch (const cont::ErrorBadAllocation&)
{
  return "ErrorBadAllocation";
}
catch (const cont::ErrorExecution&)
{
  return "ErrorExecution";
}
catch (const std::bad_alloc&)
{
  return "bad_alloc";
}

/// Fails the first attempt of `work`, then in a new run the second, and so on, and counts those runs in
/// `failures`. Returns the first thing that went wrong, or nothing.
std::string Sweep(const Refusal& refusal, MeshKind kind, const Work& work, int& failures)
try
{
  const Contents whole(MakeWorkInput(kind, 3));
  const Contents expected(work(MakeWorkInput(kind, 3)));
  const Id2 held = BytesHeldEverywhere();
  for (int skip = 0;; ++skip, ++failures)
  {
    const std::string when = " after " + std::to_string(skip) + " attempts had passed";
    {
      const DataSet input = MakeWorkInput(kind, 3);
      refusal.Inject(skip, refusal.Attempts);
      const char* const thrown = ThrownBy([&] { NumbersOfFields(work(input)); });
      const bool isPastEnd = refusal.Inject(0, 0) == refusal.Attempts;
      if (thrown != (isPastEnd ? "nothing" : refusal.Error))
      {
        return "it threw " + (thrown + when);
      }
      if (isPastEnd)
      {
        return "";
      }
      if (Contents(input) != whole)
      {
        return "the input changed" + when;
      }
      if (Contents(work(input)) != expected)
      {
        return "the next run had another result" + when;
      }
    }
    if (const Id2 lost = BytesHeldEverywhere() - held; lost != Id2(0))
    {
      return std::to_string(lost[0]) + " bytes on the host and " + std::to_string(lost[1]) +
        " on the GPU were lost" + when;
    }
  }
}
catch (const std::exception& error)
{
  refusal.Inject(0, 0);
  return std::string("it threw: ") + error.what();
}

/// Returns how many runs failed.
int SweepEverything(const Refusal& refusal)
{
  int failures = 0;
  const auto sweepEach = [&](const char* group, MeshKind kind, const List<Work>& works)
  {
    for (Id index = 0; index < works.Size(); ++index)
    {
      CAPTURE(group, kind, index);
      CHECK(Sweep(refusal, kind, works[index], failures) == "");
    }
  };
  sweepEach("solvers", MeshKind::Uniform, { RunStencils, RunSolverLoop });
  sweepEach("sources", MeshKind::Uniform, ListSources());
  sweepEach("pictures", MeshKind::Uniform, ListPictures());
  for (const MeshKind kind : { MeshKind::Uniform, MeshKind::Mixed })
  {
    sweepEach("pipeline", kind, { RunPipeline });
    sweepEach("filters", kind, ListFilters(kind == MeshKind::Uniform));
  }
  return failures;
}

} // namespace

TEST_CASE("Whichever array on the host is refused, the work throws, loses nothing and can be run again")
{
  CHECK(SweepEverything(RefusalOf(Fault::HostAllocation)) > 100);
}

TEST_CASE("Whichever call of operator new fails, the work throws, loses nothing and can be run again")
{
  CHECK(SweepEverything({ InjectHeapFaults, 1, "bad_alloc" }) > 1000);
}

TEST_CASE("Whichever array on the GPU is refused, the work throws, loses nothing and can be run again",
          "[.][gpu]")
{
  CHECK(SweepEverything(RefusalOf(Fault::DeviceAllocation)) > 100);
}

TEST_CASE("Whichever transfer fails, the work throws, loses nothing and can be run again", "[.][gpu]")
{
  CHECK(SweepEverything(RefusalOf(Fault::Transfer)) > 100);
}

} // namespace testing
