// A caller's own current GPU, errors, resets and forks.
#include "Child.h"
#include "Gpu.h"

#include <vtkmlike/cont/Algorithm.h>
#include <vtkmlike/cont/ErrorBadValue.h>
#include <vtkmlike/cont/RuntimeDeviceInformation.h>
#include <vtkmlike/cont/RuntimeDeviceTracker.h>

#include <cuda.h>
#include <dlfcn.h>

namespace testing
{

namespace
{

/// The driver is not linked, so that the program also starts on a machine without one.
template <typename... Arguments>
int CallDriver(const char* name, Arguments... arguments)
{
  return reinterpret_cast<int (*)(Arguments...)>(dlsym(dlopen("libcuda.so.1", RTLD_NOW), name))(arguments...);
}

CUcontext GetContext()
{
  CUcontext context = nullptr;
  CallDriver("cuCtxGetCurrent", &context);
  return context;
}

/// A scan of this type is not in the library, so it goes through this program's copy of CUDA's runtime.
Int16 ScanOnes()
{
  const auto ones = ToArray(List<Int16>(30000, 1));
  return cont::Algorithm::ScanInclusive(ones, ones);
}

__global__ void StoreAt(int* address)
{
  *address = 1;
}

} // namespace

TEST_CASE("Every kind of call works under another context, and leaves it current")
{
  Ids x = OnGpu(1);
  const Stream ours;
  CUcontext other = nullptr;
  REQUIRE(CallDriver("cuCtxCreate_v2", &other, 0U, cont::cuda::GetDeviceInstance()) == 0);
  const Ids large = ToArray(Iota(1 << 20));
  const std::function<void()> calls[] = {
    [&] { cont::Invoker{}(Increment{}, x); },
    [&] { CHECK_VALUES(x, { 2 }); },
    [&] { x.Fill(3); },
    [&] { Ids().DeepCopyFrom(x); },
    [&] { CHECK_VALUES(SeenByDevice(large), Iota(1 << 20)); },
    [&] { CHECK(ScanOnes() == 30000); },
    [&] { cont::Algorithm::Sort(large, SortGreater{}); },
    [&] { CHECK_ERROR(ErrorExecution, "negative", cont::Invoker{}(RejectNegative{}, OnGpu(-1), Ids())); },
    [&] { x.SetHostMemory(cont::HostMemory::Mapped); },
    [&]
    {
      const ScopedStream scope;
      cont::Invoker{}(Increment{}, x);
    },
    [&]
    {
      const ScopedStream scope(ours);
      cont::Invoker{}(Increment{}, x);
    },
    [&] { CHECK_VALUES(x, { 5 }); },
    [&] { CHECK_ERROR(ErrorBadValue, "not of GPU", const Stream theirs; const ScopedStream scope(theirs)); },
    [&] { cont::cuda::GetStream(); },
    [&] { x = Ids(); },
    [&] { large.ReleaseResourcesExecution(); },
    [&] { cont::GetMemoryUsage(Device()); },
    [&] { cont::ReleasePooledMemory(); }
  };
  for (const auto& call : calls)
  {
    CAPTURE(&call - calls);
    CHECK_NOTHROW(call());
    CHECK(GetContext() == other);
  }
  CHECK(CallDriver("cuCtxDestroy_v2", other) == 0);
  CHECK_VALUES(OnGpu(2), { 2 });
}

TEST_CASE("An error that the caller has handled is not taken for the library's")
{
  const Ids x = OnGpu(1);
  void* memory = nullptr;
  REQUIRE(cudaMalloc(&memory, std::size_t{ 1 } << 50) == cudaErrorMemoryAllocation);
  cont::Invoker{}(Increment{}, x);
  x.Fill(2);
  CHECK_VALUES(x, { 2 });
  CHECK(cudaPeekAtLastError() == cudaErrorMemoryAllocation);
  CHECK(ScanOnes() == 30000);
}

TEST_CASE("A forked child is told that it has no GPU, and computes on the host")
{
  Ids onGpu = OnGpu(1);
  const Ids onBoth = OnGpu(2);
  onBoth.SyncControlArray();
  Ids pinned = ToArray<Id>({ 3 });
  pinned.SetHostMemory(cont::HostMemory::Pinned);
  std::optional<ScopedStream> scope(std::in_place);
  Step(onBoth, onGpu, Slowly);

  const auto refusal = [](const char* part, const std::function<void()>& action)
  { return Excerpt(InChild([&] { return action(), "nothing was thrown"; }), part) == part; };
  CHECK(refusal("forked after CUDA had started", [&] { cont::Invoker{}(Increment{}, onBoth); }));
  CHECK(refusal("forked after CUDA had started", [&] { onGpu.ReadPortal(); }));
  CHECK(refusal("forked after CUDA had started", [&] { cont::cuda::GetStream(); }));
  CHECK(refusal("a forked child does not inherit", [&] { pinned.ReadPortal(); }));
  CHECK(InChild(
          [&]
          {
            scope.reset();
            onGpu = pinned = Ids();
            cont::ReleasePooledMemory();
            const cont::ScopedRuntimeDeviceTracker host(cont::GetAvailableDevices().front());
            cont::Invoker{}(Increment{}, onBoth);
            Wait();
            return Difference(onBoth, { 3 });
          }) == "none");
  CHECK_VALUES(onGpu, { 6 });
}

TEST_CASE("After the caller resets the GPU, using it is an error and arrays can be destroyed", "[.][reset]")
{
  const Ids onGpu = OnGpu(1);
  const Ids onHost = ToArray<Id>({ 2 });
  const Ids pinned = ToArray<Id>({ 3 });
  pinned.SetHostMemory(cont::HostMemory::Pinned);
  const ScopedStream scope;
  cont::Invoker{}(Increment{}, onGpu);
  REQUIRE(cudaDeviceReset() == cudaSuccess);
  for (int round = 0; round < 2; ++round)
  {
    CHECK_ERROR(ErrorBadDevice, "has been reset", onGpu.ReadPortal());
    CHECK_ERROR(ErrorBadDevice, "has been reset", cont::Invoker{}(Increment{}, onHost));
    CHECK_ERROR(ErrorBadDevice, "was reset", pinned.ReadPortal());
    CHECK_VALUES(onHost, { 2 });
    // The caller starts the GPU again.
    REQUIRE(cudaFree(nullptr) == cudaSuccess);
  }
}

TEST_CASE("After a caller's kernel has crashed, the GPU reports it and the host still works", "[.][crash]")
{
  const Ids onGpu = OnGpu(1);
  const Ids onHost = ToArray<Id>({ 2 });
  StoreAt<<<1, 1, 0, cont::cuda::GetStream()>>>(nullptr);
  // The driver knows of it before the library is next called.
  REQUIRE(cudaDeviceSynchronize() == cudaErrorIllegalAddress);
  CHECK_ERROR(ErrorExecution, "illegal", Wait());
  CHECK_VALUES(onHost, { 2 });
  CHECK_ERROR(ErrorExecution, "illegal", onGpu.ReadPortal());
  CHECK_ERROR(ErrorExecution, "illegal", cont::Algorithm::Reduce(onGpu, Id{ 0 }));
  cont::Invoker{ cont::DeviceAdapterTagSerial{} }(Increment{}, onHost);
  CHECK_VALUES(onHost, { 3 });
}

} // namespace testing
