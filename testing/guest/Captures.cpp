// Launches inside a caller's stream capture, and beside one.
#include "Gpu.h"

#include <vtkmlike/cont/ErrorBadValue.h>

namespace testing
{

namespace
{

/// A caller's graph of what `action` puts on the stream.
class Recording
{
public:
  template <typename Action>
  Recording(cudaStream_t stream, const Action& action)
  {
    // The strictest mode, in which a careless call on any thread spoils the capture.
    REQUIRE(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal) == cudaSuccess);
    CHECK_NOTHROW(action());
    cudaGraph_t graph = nullptr;
    REQUIRE(cudaStreamEndCapture(stream, &graph) == cudaSuccess);
    REQUIRE(cudaGraphInstantiate(&Executable, graph) == cudaSuccess);
    cudaGraphDestroy(graph);
  }
  Recording(const Recording&) = delete;
  Recording& operator=(const Recording&) = delete;
  ~Recording() { cudaGraphExecDestroy(Executable); }

  /// As the manual says: the pointer is taken again, and the graph goes on the scope's stream.
  void Replay(const Ids& written) const
  {
    const ScopedStream scope;
    cont::Token token;
    cont::cuda::GetWritePointer(written, token);
    REQUIRE(cudaGraphLaunch(Executable, cont::cuda::GetStream()) == cudaSuccess);
  }

private:
  cudaGraphExec_t Executable = nullptr;
};

Id BytesOnGpu()
{
  return cont::GetMemoryUsage(Device()).BytesHeld;
}

/// Unlike MessageOf, it does not wait afterwards.
template <typename Action>
bool IsRefused(const Action& action)
try
{
  action();
  return false;
}
catch (const cont::ErrorBadValue& error)
{
  return std::string(error.what()).find("capture") != std::string::npos;
}

} // namespace

TEST_CASE("Launches in a capture run at each replay, after the work from before it")
{
  const Stream own;
  cudaStream_t stream = GENERATE(false, true) ? cudaStreamPerThread : own.Handle;
  const bool scopeIsOutside = GENERATE(false, true);
  const Ids one = OnGpu(1);
  const Ids x = OnGpu(0);
  Step(one, x, Slowly);

  std::optional<ScopedStream> scope;
  if (scopeIsOutside)
  {
    scope.emplace(stream);
  }
  const Recording graph(stream,
                        [&]
                        {
                          for (int launch = 0; launch < 2; ++launch)
                          {
                            const ScopedStream inner(stream);
                            cont::Invoker{}(Increment{}, x);
                          }
                        });
  scope.reset();
  graph.Replay(x);
  CHECK_VALUES(x, { 5 });
  graph.Replay(x);
  CHECK_VALUES(x, { 7 });
  CHECK_VALUES(OnGpu(9), { 9 });
}

TEST_CASE("The library's own stream can be captured")
{
  const Ids x = OnGpu(0);
  const Recording graph(cont::cuda::GetStream(), [&] { cont::Invoker{}(Increment{}, x); });
  CHECK_VALUES(x, { 0 });
  graph.Replay(x);
  CHECK_VALUES(x, { 1 });
}

TEST_CASE("A graph keeps the memory that it uses, temporaries too, until it is destroyed")
{
  const Stream stream;
  const Ids out = OnGpu(0);
  Ids in = OnGpu(4);
  Ids unrelated = OnGpu(0);
  const Id others = BytesOnGpu() - 2 * Id{ sizeof(Id) };
  {
    const Recording graph(stream,
                          [&]
                          {
                            const ScopedStream scope(stream);
                            Step(SeenByDevice(in), out);
                            in = unrelated = Ids();
                          });
    CHECK(BytesOnGpu() == others + 2 * Id{ sizeof(Id) });
    const auto neighbours = Tabulate(8, [](Id) { return OnGpu(-1); });
    graph.Replay(out);
    CHECK_VALUES(out, { 12 });
    for (const Ids& neighbour : neighbours)
    {
      CHECK_VALUES(neighbour, { -1 });
    }
  }
  // CUDA lets go of a graph's objects on a thread of its own.
  for (int attempt = 0; attempt < 1000 && BytesOnGpu() != others; ++attempt)
  {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  CHECK(BytesOnGpu() == others);
}

TEST_CASE("What cannot be recorded is refused by name, and the capture goes on")
{
  const Stream stream;
  const Ids x = OnGpu(1);
  const Ids onHost = ToArray<Id>({ 6 });
  const Ids filled;
  filled.AllocateAndFill(1, 8);
  const Recording graph(stream,
                        [&]
                        {
                          const ScopedStream scope(stream);
                          CHECK(IsRefused([&] { x.ReadPortal(); }));
                          CHECK(IsRefused(Wait));
                          CHECK(IsRefused([&] { cont::Invoker{}(Increment{}, onHost); }));
                          CHECK(IsRefused([&] { cont::Invoker{}(Increment{}, filled); }));
                          cont::Invoker{}(Increment{}, x);
                          CHECK_VALUES(onHost, { 6 });
                        });
  graph.Replay(x);
  CHECK_VALUES(x, { 2 });
  CHECK_VALUES(filled, { 8 });
}

TEST_CASE("An error in a replay reaches the thread that recorded it")
{
  const Stream stream;
  const Ids in = OnGpu(-1);
  const Ids out = OnGpu(0);
  const Recording graph(stream,
                        [&]
                        {
                          const ScopedStream scope(stream);
                          cont::Invoker{}(RejectNegative{}, in, out);
                        });
  CHECK_NOTHROW(Wait());
  CHECK_ERROR(ErrorExecution, "negative", graph.Replay(out));
  CHECK_VALUES(OnGpu(2), { 2 });
}

TEST_CASE("Work beside a capture, on its thread or a new one, neither joins nor spoils it")
{
  const Stream stream;
  const auto work = []
  {
    const Ids large = ToDevice(Iota(1 << 20));
    large.SetHostMemory(cont::HostMemory::Pinned);
    cont::Invoker{}(Increment{}, large);
    CHECK_VALUES(large, Iota(1 << 20, 1));
    cont::ReleasePooledMemory();
  };
  const Recording graph(stream,
                        [&]
                        {
                          work();
                          Actor().Do(work);
                        });
}

TEST_CASE("Work that a capture hides is never overtaken")
{
  const Stream stream;
  const Ids one = OnGpu(1);
  const Ids x = OnGpu(0);
  Ids doomed = OnGpu(5);
  const Ids seen = OnGpu(0);
  std::optional<ScopedStream> scope(std::in_place, stream);
  Step(one, x, Slowly);
  Step(doomed, seen, Slowly);
  const Recording graph(stream,
                        [&]
                        {
                          Actor().Do(
                            [&]
                            {
                              CHECK(IsRefused([&] { x.ReadPortal(); }));
                              doomed = Ids();
                              doomed = ToDevice<Id>({ -1 });
                            });
                          scope.reset();
                        });
  Actor().Do([&] { CHECK_VALUES(x, { 3 }); });
  CHECK_VALUES(seen, { 15 });
}

TEST_CASE("A capture that the caller spoils leaves the library working")
{
  const Stream stream;
  const Ids x = OnGpu(1);
  REQUIRE(cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal) == cudaSuccess);
  {
    const ScopedStream scope(stream);
    CHECK(cudaStreamSynchronize(stream) != cudaSuccess);
    CHECK_THROWS_AS(cont::Invoker{}(Increment{}, x), cont::Error);
  }
  cudaGraph_t graph = nullptr;
  CHECK(cudaStreamEndCapture(stream, &graph) != cudaSuccess);
  cudaGetLastError();
  CHECK_VALUES(x, { 1 });
  CHECK_VALUES(OnGpu(2), { 2 });
}

} // namespace testing
