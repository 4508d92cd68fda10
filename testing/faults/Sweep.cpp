// Fails each allocation and each transfer of a piece of work in turn.
#include "Heap.h"
#include "Pipeline.h"
#include "filter/EveryFilter.h"

#include <vtkmlike/cont/internal/FaultInjection.h>
#include <vtkmlike/filter/resampling/Probe.h>
#include <vtkmlike/rendering/Render.h>
#include <vtkmlike/source/Oscillator.h>
#include <vtkmlike/source/PerlinNoise.h>
#include <vtkmlike/source/Tangle.h>
#include <vtkmlike/source/Wavelet.h>

namespace testing
{

namespace
{

using cont::internal::Fault;
using Work = std::function<DataSet(const DataSet&)>;

struct Refusal
{
  /// Takes the attempts to skip and to fail, and returns the failures that were left.
  std::function<int(int, int)> Inject;
  /// An array's allocation is tried twice.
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

/// Returns how many runs failed.
int Sweep(const Refusal& refusal, MeshKind kind, const Work& work)
{
  const Contents whole(MakePipelineInput(kind, 3));
  const Contents expected(work(MakePipelineInput(kind, 3)));
  const Id2 held = BytesHeldEverywhere();
  for (int skip = 0;; ++skip)
  {
    CAPTURE(kind, skip);
    {
      const DataSet input = MakePipelineInput(kind, 3);
      refusal.Inject(skip, refusal.Attempts);
      const char* const thrown = ThrownBy([&] { NumbersOfFields(work(input)); });
      if (refusal.Inject(0, 0) == refusal.Attempts)
      {
        REQUIRE(thrown == std::string("nothing"));
        return skip;
      }
      REQUIRE(thrown == refusal.Error);
      REQUIRE((Contents(input) == whole));
      REQUIRE((Contents(work(input)) == expected));
    }
    REQUIRE(BytesHeldEverywhere() == held);
  }
}

/// The pixels are the result's one field.
DataSet DrawEverything(const DataSet& input)
{
  std::vector<rendering::Layer> layers(2);
  for (rendering::Layer& layer : layers)
  {
    layer.Data = input;
    layer.Shown.Field = "f";
  }
  layers[0].Shown.As = rendering::Style::Volume;
  layers[1].Shown.Opacity.push_back(0.5);
  layers[1].Shown.Edges = true;
  const rendering::RenderOptions options{ .Size = { 4, 3 }, .Ticks = true, .SamplesPerPixel = 1 };
  DataSet result;
  result.AddPointField("pixels", rendering::Render(layers, options).Pixels);
  return result;
}

template <typename Source>
DataSet RunCube(const DataSet&)
{
  Source cube;
  cube.SetPointDimensions(Id3(2));
  return cube.Execute();
}

DataSet RunWavelet(const DataSet&)
{
  source::Wavelet wavelet;
  wavelet.SetExtent(Id3(0), Id3(1));
  return wavelet.Execute();
}

int SweepEverything(const Refusal& refusal)
{
  const auto probe = std::make_shared<filter::resampling::Probe>();

  int failures =
    Sweep(refusal, MeshKind::Uniform, RunStencils) + Sweep(refusal, MeshKind::Uniform, DrawEverything);
  for (const auto run :
       { RunCube<source::Oscillator>, RunCube<source::PerlinNoise>, RunCube<source::Tangle>, RunWavelet })
  {
    failures += Sweep(refusal, MeshKind::Uniform, run);
  }
  for (const MeshKind kind : { MeshKind::Uniform, MeshKind::Mixed })
  {
    auto filters = AllFiltersFor(kind == MeshKind::Uniform);
    filters.push_back(probe);
    probe->SetGeometry(MakeBox(kind, Id3(2)));
    failures += Sweep(refusal, kind, RunPipeline);
    for (Id index = 0; index < filters.Size(); ++index)
    {
      CAPTURE(index);
      failures += Sweep(refusal, kind, [&](const DataSet& input) { return filters[index]->Execute(input); });
    }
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
