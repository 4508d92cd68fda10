// Arrays that pass between threads and streams.
#include "Gpu.h"

#include <memory>

namespace testing
{

namespace
{

__global__ void LateStore(Id* to, Id value, Id cycles)
{
  for (const Id start = clock64(); clock64() - start < cycles;)
  {
  }
  *to = value;
}

} // namespace

TEST_CASE("A write waits for a read that its last writer made after other readers")
{
  const Ids x = OnGpu(1);
  const Ids seen = OnGpu(0);
  const Ids other = OnGpu(0);
  const Stream stream;
  Actor actor;
  actor.MoveTo(stream);
  actor.Do([&] { Step(x, other); });
  Step(x, seen, Slowly);
  actor.Do([&] { cont::Invoker{}(Increment{}, x); });
  CHECK_VALUES(seen, { 3 });
  CHECK_VALUES(x, { 2 });
}

TEST_CASE("Each thread's cudaStreamPerThread is a stream of its own, with the caller's work on it too")
{
  const Ids x = OnGpu(1);
  const Ids seen = OnGpu(0);
  Actor writer;
  Actor reader;
  writer.MoveTo(cudaStreamPerThread);
  reader.MoveTo(cudaStreamPerThread);
  for (const Id value : { 5, 7 })
  {
    writer.Do(
      [&]
      {
        cont::Token token;
        LateStore<<<1, 1, 0, cudaStreamPerThread>>>(cont::cuda::GetWritePointer(x, token), value, Slowly);
      });
    reader.Do([&] { Step(x, seen); });
    CHECK_VALUES(seen, { 3 * value });
  }
}

TEST_CASE("Memory that is wrapped in a scope is ordered after that stream's work")
{
  const Ids seen = OnGpu(0);
  Id* memory = nullptr;
  REQUIRE(cudaMalloc(&memory, sizeof(Id)) == cudaSuccess);
  LateStore<<<1, 1>>>(memory, 1, 0);
  REQUIRE(cudaDeviceSynchronize() == cudaSuccess);
  const Stream stream;
  Ids wrapped;
  {
    const ScopedStream scope(stream);
    LateStore<<<1, 1, 0, stream>>>(memory, 2, Slowly);
    wrapped = cont::cuda::WrapDevicePointer(memory, 1, [](Id* address) { cudaFree(address); });
  }
  Step(wrapped, seen);
  CHECK_VALUES(seen, { 6 });
}

TEST_CASE("Neither a thread's end nor emptying the pools waits for a caller's unrelated kernel")
{
  const Ids x = OnGpu(1);
  Id* memory = nullptr;
  REQUIRE(cudaMalloc(&memory, sizeof(Id)) == cudaSuccess);
  const Stream busy;
  LateStore<<<1, 1, 0, busy>>>(memory, 1, 40 * Slowly);
  for (int round = 0; round < 4; ++round)
  {
    std::thread([&] { cont::Invoker{}(Increment{}, x); }).join();
  }
  CHECK_VALUES(x, { 5 });
  cont::ReleasePooledMemory();
  CHECK(cudaStreamQuery(busy) == cudaErrorNotReady);
  cudaFree(memory);
}

TEST_CASE("The error of a thread that has ended stays with its arrays, and reaches no later thread")
{
  const Ids negative = OnGpu(-5);
  const Ids late = OnGpu(0);
  const Ids spoiled = OnGpu(0);
  const Ids fine = OnGpu(0);
  cont::Invoker{}(RejectNegative{}, fine, spoiled);
  std::thread(
    [&]
    {
      const ScopedStream scope;
      Step(negative, late, Slowly);
      cont::Invoker{}(RejectNegative{}, late, spoiled);
    })
    .join();
  for (int round = 0; round < 2; ++round)
  {
    Actor actor;
    actor.Do([&] { cont::Invoker{}(Increment{}, fine); });
    CHECK_ERROR(ErrorExecution, "negative", spoiled.ReadPortal());
    CHECK_NOTHROW(actor.Do(Wait));
  }
  CHECK_VALUES(fine, { 2 });
}

// The threads take turns on the host, so the values must be those of a plain sequence, whatever the GPU
// overlaps.
TEST_CASE("Random reads and writes across threads and streams give the values of their order on the host")
{
  const UInt64 seed = GENERATE(1U, 2U, 3U, 4U, 5U, 6U);
  CAPTURE(seed);
  Random random(seed);
  const Stream streams[2];
  const std::optional<cudaStream_t> places[] = { std::nullopt,        streams[0],          streams[1],
                                                 cudaStreamPerThread, cudaStreamPerThread, nullptr };
  auto actors = Tabulate(3, [](Id) { return std::make_unique<Actor>(); });
  for (Id i = 0; i < actors.Size(); ++i)
  {
    actors[i]->MoveTo(places[(seed + static_cast<UInt64>(i)) % std::size(places)]);
  }
  List<Id> model = Iota(4, 1);
  auto arrays = Tabulate(model.Size(), [&](Id i) { return OnGpu(model[i]); });
  arrays[3].SetHostMemory(seed % 2 == 0 ? cont::HostMemory::Mapped : cont::HostMemory::Pinned);

  // Each read leaves its result in an array of its own, so that a later write cannot hide a wrong one.
  constexpr Id steps = 600;
  const auto witnesses = Tabulate(steps, [](Id) { return OnGpu(0); });
  List<Id> testimony(steps);

  // A missing order shows only in a run of uses of one array by the same few lanes, so both change seldom.
  Id a = 0;
  for (Id step = 0; step < steps; ++step)
  {
    CAPTURE(step);
    std::unique_ptr<Actor>& actor = actors[random.Below(actors.Size())];
    a = random.Below(8) == 0 ? random.Below(model.Size()) : a;
    const Id b = (a + 1 + random.Below(model.Size() - 1)) % model.Size();
    const Id cycles = random.Below(2) * Slowly / 20;
    const Id choice = random.Below(40);
    if (choice < 20)
    {
      actor->Do([&] { Step(arrays[a], witnesses[step], cycles); });
      testimony[step] = LateStep::Apply(model[a], 0);
    }
    else if (choice < 23)
    {
      actor->Do([&] { Step(arrays[a], arrays[b], cycles, step); });
      model[b] = LateStep::Apply(model[a], step);
    }
    else if (choice < 32)
    {
      actor->Do([&] { arrays[a].Fill(step); });
      model[a] = step;
    }
    else if (choice == 32)
    {
      actor->Do([&] { arrays[b].DeepCopyFrom(arrays[a]); });
      model[b] = model[a];
    }
    else if (choice == 33 || choice == 34)
    {
      // The old memory is freed while kernels may still read it, and the pool hands it out again.
      actor->Do(
        [&]
        {
          arrays[a % 3] = Ids();
          arrays[a % 3] = ToDevice<Id>({ step });
        });
      model[a % 3] = step;
    }
    else if (choice == 35)
    {
      Id seen = 0;
      actor->Do(
        [&]
        {
          const auto portal = arrays[a].WritePortal();
          seen = portal.Get(0);
          portal.Set(0, step);
        });
      REQUIRE(seen == std::exchange(model[a], step));
    }
    else if (choice == 36)
    {
      actor->Do(
        [&]
        {
          const ScopedStream inner;
          Step(arrays[a], arrays[b], cycles, step);
        });
      model[b] = LateStep::Apply(model[a], step);
    }
    else if (choice == 37)
    {
      actor = std::make_unique<Actor>();
      actor->MoveTo(places[random.Below(std::ssize(places))]);
    }
    else
    {
      actor->MoveTo(places[random.Below(std::ssize(places))]);
    }
  }
  CHECK(Tabulate(model.Size(), [&](Id i) { return arrays[i].ReadPortal().Get(0); }) == model);
  CHECK(Tabulate(steps, [&](Id i) { return witnesses[i].ReadPortal().Get(0); }) == testimony);
}

} // namespace testing
