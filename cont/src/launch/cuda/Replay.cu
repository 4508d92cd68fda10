// Runs a recording as CUDA graphs, which are made by capturing its steps. A graph's kernels have the address
// of their error buffer built in, and any thread may run the graph. So the graph has a buffer of its own,
// from which a last kernel passes an error on to the thread that ran it.
#include "../../memory/TokenAccess.h"
#include "../Replay.h"
#include "StreamUses.h"

#include <vtkmlike/cont/cuda/ScopedStream.h>

#include <algorithm>

namespace vtkmlike::cont::internal::cuda
{
namespace
{

constexpr const char* Making = "Making a CUDA graph";

/// A short recording is repeated within one CUDA graph up to about this many steps, which hides the pause
/// between two launches of the graph.
constexpr Id UnrolledSteps = 192;

/// A graph's error buffer and the state of its loop, in the GPU's memory.
struct Control
{
  int Claim;
  exec::internal::ErrorReport Report;
  LoopCondition Condition;
  Id Runs;
};

__global__ void BeginLoop(Control* control, LoopCondition condition)
{
  control->Condition = condition;
  control->Runs = 0;
}

__global__ void TestLoop(Control* control, cudaGraphConditionalHandle loop)
{
  const bool goesOn = control->Condition.Holds(++control->Runs) && control->Claim == 0;
  if (!goesOn)
  {
    cudaGraphSetConditional(loop, 0);
  }
}

__global__ void EndRun(Control* control, exec::internal::ErrorMessageBuffer errors, Id* runs)
{
  if (control->Claim != 0)
  {
    errors.TaskName = control->Report.TaskName;
    errors.RaiseError(control->Report.Message);
    control->Claim = 0;
  }
  if (runs != nullptr)
  {
    *runs = control->Runs;
  }
}

template <typename... Parameters>
void Start(void (*kernel)(Parameters...), const std::type_identity_t<Parameters>&... arguments)
{
  const void* addresses[] = { &arguments... };
  const BriefVisit queue;
  Check(cudaLaunchKernel(kernel, 1, 1, const_cast<void**>(addresses), 0, queue->UseStream()), "Graph");
}

template <auto Destroy>
struct Destroying
{
  void operator()(auto* handle) const
  {
    if (const ContextScope scope(*Runtime::Find()); scope.IsAlive())
    {
      Succeeds(Destroy(handle));
    }
  }
};
using GraphPointer = std::unique_ptr<CUgraph_st, Destroying<cudaGraphDestroy>>;
using Executable = std::unique_ptr<CUgraphExec_st, Destroying<cudaGraphExecDestroy>>;
using StreamPointer = std::unique_ptr<CUstream_st, Destroying<cudaStreamDestroy>>;

/// Adds the work that `body` queues to `graph`.
void CaptureInto(cudaGraph_t graph, FunctionRef<> body)
{
  cudaStream_t stream = nullptr;
  Check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), Making);
  const StreamPointer owner(stream);
  Check(cudaStreamBeginCaptureToGraph(stream, graph, nullptr, nullptr, 0, cudaStreamCaptureModeRelaxed),
        Making);
  try
  {
    const cont::cuda::ScopedStream scope(stream);
    body();
  }
  catch (...)
  {
    Succeeds(cudaStreamEndCapture(stream, &graph));
    throw;
  }
  Check(cudaStreamEndCapture(stream, &graph), Making);
}

/// Collects the blocks that the calling thread's captures use, for a scope. A CUDA graph that owned them
/// would let them go some time after its end, from a thread of the driver's.
struct CapturedBlocks
{
  CapturedBlocks() { Own->Captured = &Blocks; }
  CapturedBlocks(const CapturedBlocks&) = delete;
  CapturedBlocks& operator=(const CapturedBlocks&) = delete;
  ~CapturedBlocks() { Own->Captured = nullptr; }

  const Visit Own;
  std::vector<BlockPointer> Blocks;
};

class GraphReplay final : public Replay
{
public:
  explicit GraphReplay(const Recording& recording)
    : Recorded(recording)
  {
    const std::byte zero{};
    Token token;
    Memory.Resize(sizeof(Control), CopyFlag::Off);
    Memory.Fill(&zero, 1, 0, sizeof(Control));
    OnGpu = static_cast<Control*>(Memory.Prepare(Access::Read, { DeviceAdapterTagCuda{}, &token }).Data);
    TokenAccess::ForEachHold(token, [&](const auto& hold) { ControlBlock = hold.Memory; });
  }

  void Record(FunctionRef<> body) override
  {
    {
      const DivertedErrors errors(&OnGpu->Claim, &OnGpu->Report);
      body();
    }
    Once = Instantiate([&](cudaGraph_t graph)
                       { CaptureInto(graph, [&] { HasTemporaries = RunSteps(Recorded); }); });
  }

  void Run(Launch& launch, Id times) override
  {
    const Visit queue;
    // Each copy of a step would have temporaries of its own.
    const Id copies =
      HasTemporaries ? 1 : std::clamp(UnrolledSteps / (std::ssize(Recorded.Steps) + 1), Id{ 1 }, Id{ 64 });
    if (!Unrolled && copies > 1 && times >= copies)
    {
      Unrolled = Instantiate(
        [&](cudaGraph_t graph)
        {
          CaptureInto(graph,
                      [&]
                      {
                        for (Id copy = 0; copy < copies; ++copy)
                        {
                          RunSteps(Recorded);
                        }
                      });
        });
    }
    Hold(launch);
    while (times > 0)
    {
      const bool isUnrolled = Unrolled && times >= copies;
      Check(cudaGraphLaunch((isUnrolled ? Unrolled : Once).get(), queue->UseStream()), "Graph");
      times -= isUnrolled ? copies : 1;
    }
    Start(EndRun, OnGpu, launch.GetErrorBuffer(), nullptr);
  }

  Id RunWhile(Launch& launch, const LoopCondition& condition) override
  {
    const Visit queue;
    if (!Looped)
    {
      Looped = Instantiate([&](cudaGraph_t graph) { AddLoop(graph); });
    }
    Hold(launch);
    auto* const runs = static_cast<Id*>(launch.GetCudaResult());
    Start(BeginLoop, OnGpu, condition);
    Check(cudaGraphLaunch(Looped.get(), queue->UseStream()), "Graph");
    Start(EndRun, OnGpu, launch.GetErrorBuffer(), runs);
    launch.Wait();
    return *runs;
  }

private:
  /// Orders the freeing of the control block, and so of all memory that the graphs use, after this run.
  void Hold(Launch& launch) const
  {
    Memory.Prepare(Access::Read, { launch.GetDevice(), &launch.GetToken() });
  }

  Executable Instantiate(FunctionRef<cudaGraph_t> fill) const
  {
    CapturedBlocks captured;
    const DivertedErrors errors(&OnGpu->Claim, &OnGpu->Report);
    cudaGraph_t graph = nullptr;
    Check(cudaGraphCreate(&graph, 0), Making);
    const GraphPointer owner(graph);
    fill(graph);
    cudaGraphExec_t executable = nullptr;
    Check(cudaGraphInstantiate(&executable, graph, 0), Making);
    Executable result(executable);
    Attach(*ControlBlock, std::move(captured.Blocks));
    return result;
  }

  /// The loop runs at least once.
  void AddLoop(cudaGraph_t graph) const
  {
    cudaGraphNodeParams loop = {};
    loop.type = cudaGraphNodeTypeConditional;
    Check(cudaGraphConditionalHandleCreate(&loop.conditional.handle, graph, 1, cudaGraphCondAssignDefault),
          Making);
    loop.conditional.type = cudaGraphCondTypeWhile;
    loop.conditional.size = 1;
    cudaGraphNode_t node = nullptr;
#if CUDART_VERSION >= 13000
    Check(cudaGraphAddNode(&node, graph, nullptr, nullptr, 0, &loop), Making);
#else
    Check(cudaGraphAddNode(&node, graph, nullptr, 0, &loop), Making);
#endif
    CaptureInto(loop.conditional.phGraph_out[0],
                [&]
                {
                  RunSteps(Recorded);
                  Start(TestLoop, OnGpu, loop.conditional.handle);
                });
  }

  const Recording& Recorded;
  Buffer Memory;
  Block* ControlBlock = nullptr;
  Control* OnGpu = nullptr;
  bool HasTemporaries = false;
  Executable Once;
  Executable Unrolled;
  Executable Looped;
};

} // namespace

std::unique_ptr<Replay> MakeReplay(const Recording& recording)
{
  return std::make_unique<GraphReplay>(recording);
}

} // namespace vtkmlike::cont::internal::cuda
