#include <vtkmlike/cont/Graph.h>

#include "../memory/TokenAccess.h"
#include "Replay.h"

#include <vtkmlike/cont/RuntimeDeviceTracker.h>

namespace vtkmlike::cont
{

bool internal::RunSteps(const Recording& recording)
{
  bool hasAllocated = false;
  for (const Recording::Step& step : recording.Steps)
  {
    Launch launch(step.Device, step.Name);
    launch.MarkReplayed();
    step.Run(launch);
    launch.Finish();
    TokenAccess::ForEachHold(launch.GetToken(), [&](const auto&) { hasAllocated = true; });
  }
  return hasAllocated;
}

namespace
{

class HostReplay final : public internal::Replay
{
public:
  explicit HostReplay(const internal::Recording& recording)
    : Recorded(recording)
  {
  }

  void Record(internal::FunctionRef<> body) override { body(); }

  void Run(internal::Launch&, Id times) override
  {
    for (Id run = 0; run < times; ++run)
    {
      RunSteps(Recorded);
    }
  }

  Id RunWhile(internal::Launch&, const internal::LoopCondition& condition) override
  {
    Id runs = 0;
    for (; condition.Holds(runs); ++runs)
    {
      RunSteps(Recorded);
    }
    return runs;
  }

private:
  const internal::Recording& Recorded;
};

void RequireRuns(const internal::Launch& launch, Id runs)
{
  if (internal::IsRecording(launch.GetDevice()))
  {
    throw ErrorBadValue("A Graph cannot be run while another is recorded, or its stream is captured.");
  }
  if (runs < 0)
  {
    internal::ThrowBadValue("Graph: the number of runs is {}; it cannot be negative.", { runs });
  }
}

} // namespace

struct Graph::State
{
  explicit State(DeviceAdapterId device)
    : Recorded(device)
  {
  }

  internal::Recording Recorded;
  std::unique_ptr<internal::Replay> Player;
};

void Graph::Record(DeviceAdapterId device, internal::FunctionRef<> body)
{
  if (internal::IsRecording(device))
  {
    throw ErrorBadValue("A Graph cannot be recorded while another is, or its stream is captured.");
  }
  Shared = std::make_shared<State>(device);
  internal::Recording& recording = Shared->Recorded;
  if (device == DeviceAdapterTagCuda{})
  {
    Shared->Player = internal::cuda::MakeReplay(recording);
  }
  else
  {
    Shared->Player = std::make_unique<HostReplay>(recording);
  }
  Shared->Player->Record(
    [&]
    {
      const ScopedRuntimeDeviceTracker onDevice(device);
      const internal::Recording::Scope scope(&recording);
      body();
    });
  recording.Close();
}

void Graph::Run(Id times) const
{
  internal::Launch launch(Shared->Recorded.Device, "Graph");
  RequireRuns(launch, times);
  if (times > 0)
  {
    Shared->Recorded.Open(launch.GetToken());
    Shared->Player->Run(launch, times);
  }
  launch.Finish();
}

Id Graph::RunWhile(const internal::Buffer& value,
                   exec::internal::ScalarType type,
                   Float64 limit,
                   Id most) const
{
  internal::Launch launch(Shared->Recorded.Device, "Graph");
  RequireRuns(launch, most);
  alignas(8) std::byte first[8] = {};
  value.Read(0, internal::SizeOf(type), first);
  Id runs = 0;
  if (internal::LoopCondition{ first, type, limit, most }.Holds(0))
  {
    Shared->Recorded.Open(launch.GetToken());
    const void* const address =
      value.Prepare(internal::Access::Read, { launch.GetDevice(), &launch.GetToken() }).Data;
    runs = Shared->Player->RunWhile(launch, { address, type, limit, most });
  }
  launch.Finish();
  return runs;
}

} // namespace vtkmlike::cont
