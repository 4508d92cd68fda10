// Choosing a device, and timing it.
#include "Worklets.h"

#include <vtkmlike/cont/Initialize.h>
#include <vtkmlike/cont/RuntimeDeviceInformation.h>
#include <vtkmlike/cont/RuntimeDeviceTracker.h>
#include <vtkmlike/cont/Timer.h>

#include <thread>

namespace testing
{

namespace
{

/// The words that Initialize leaves.
std::vector<std::string> Parse(std::vector<std::string> words,
                               cont::InitializeOptions options = cont::InitializeOptions::None)
{
  std::vector<char*> pointers(words.size() + 1);
  std::transform(words.begin(), words.end(), pointers.begin(), [](std::string& word) { return word.data(); });
  int count = static_cast<int>(words.size());
  cont::Initialize(count, pointers.data(), options);
  return { pointers.begin(), pointers.begin() + count };
}

struct Spin : worklet::WorkletMapField
{
  using ControlSignature = void(FieldInOut);

  VTKMLIKE_EXEC void operator()(UInt64& state) const
  {
    for (int i = 0; i < 2000000; ++i)
    {
      state = (state ^ state >> 7) * 6364136223846793005ULL + 1;
    }
  }
};

} // namespace

TEST_CASE("An invoker's own device comes first, then the innermost scope of its thread")
{
  const cont::DeviceAdapterId serial = cont::DeviceAdapterTagSerial{};
  const cont::Invoker invoke;
  CHECK(invoke.GetDevice() == Device());
  {
    const cont::ScopedRuntimeDeviceTracker outer(serial);
    {
      const cont::ScopedRuntimeDeviceTracker inner(Device());
      CHECK(invoke.GetDevice() == Device());
    }
    CHECK(invoke.GetDevice() == serial);
    CHECK(cont::Invoker{ Device() }.GetDevice() == Device());
    CHECK(outer.CanRunOn(Device()) == (Device() == serial));

    cont::DeviceAdapterId elsewhere = cont::DeviceAdapterTagUndefined{};
    std::thread([&] { elsewhere = invoke.GetDevice(); }).join();
    CHECK(elsewhere == Device());
  }
  CHECK(invoke.GetDevice() == Device());
}

TEST_CASE("A device that is missing is an error, never a fallback")
{
  const auto array = ToArray(Iota(3));
  CHECK_ERROR(ErrorBadDevice, "The device is Undefined",
              cont::Invoker{ cont::DeviceAdapterTagUndefined{} }(Increment{}, array));
  for (const std::string name : { "TBB", "OpenMP", "CUDA" })
  {
    const auto device = cont::make_DeviceAdapterId(name);
    if (!cont::RuntimeDeviceInformation{}.Exists(device))
    {
      CHECK_ERROR(ErrorBadDevice, name + " device is not available",
                  cont::Invoker{ device }(Increment{}, array));
      CHECK_ERROR(ErrorBadDevice, name + " device is not available",
                  const cont::ScopedRuntimeDeviceTracker scope(device));
    }
  }
  CHECK_VALUES(array, Iota(3));
}

TEST_CASE("Devices are named in any letter case")
{
  CHECK(cont::make_DeviceAdapterId("openmp") == cont::DeviceAdapterTagOpenMP{});
  CHECK(cont::make_DeviceAdapterId("Cuda").GetName() == "CUDA");
  CHECK(cont::make_DeviceAdapterId("abacus") == cont::DeviceAdapterTagUndefined{});
  CHECK(cont::GetAvailableDevices().back() == cont::DeviceAdapterTagSerial{});
}

TEST_CASE("Initialize takes its own options and leaves the rest")
{
  const ScopedThreads restore(0);
  const std::vector<std::string> rest{ "program", "-x", "file", "--", "--vtkmlike-device" };
  CHECK(Parse({ "program", "--vtkmlike-num-threads=3", "-x", "--vtkmlike-device", Device().GetName(), "file",
                "--", "--vtkmlike-device" }) == rest);
  const bool isThreaded = !IsOnCuda() && Device() != cont::DeviceAdapterTagSerial{};
  CHECK(cont::GetNumberOfThreads(Device()) == (isThreaded ? 3 : 1));
}

TEST_CASE("Initialize names what is wrong with an option")
{
  CHECK_ERROR(ErrorBadValue, "\"abacus\"; the devices are", Parse({ "p", "--vtkmlike-device=abacus" }));
  CHECK_ERROR(ErrorBadValue, "--vtkmlike-device needs a value", Parse({ "p", "--vtkmlike-device" }));
  CHECK_ERROR(ErrorBadValue, "but got \"2x\"", Parse({ "p", "--vtkmlike-num-threads", "2x" }));
  CHECK_ERROR(ErrorBadValue, "from 0 to 4096", Parse({ "p", "--vtkmlike-num-threads", "99999" }));
  CHECK_ERROR(ErrorBadValue, "Unknown option --vtkmlike-devise", Parse({ "p", "--vtkmlike-devise=TBB" }));
  CHECK_ERROR(ErrorBadValue, "Unexpected argument file",
              Parse({ "p", "file" }, cont::InitializeOptions::Strict));
  CHECK_ERROR(ErrorBadDevice, cont::DeviceAdapterTagCuda::IsEnabled ? "GPU 999" : "not available",
              Parse({ "p", "--vtkmlike-device-instance=999" }));
}

TEST_CASE("A timer includes the work that was started")
{
  const auto state = ToDevice<UInt64>({ 1 });
  cont::Timer timer{ Device() };
  CHECK(timer.GetElapsedTime() == 0);
  CHECK_ERROR(ErrorBadValue, "before Start", timer.Stop());
  cont::Invoker{}(Spin{}, state);
  timer.Start();
  cont::Invoker{}(Spin{}, state);
  timer.Stop();
  // Two million steps, each of which waits for a multiplication.
  const double seconds = timer.GetElapsedTime();
  CHECK(seconds > 0.0005);
  CHECK(timer.GetElapsedTime() == seconds);
}

} // namespace testing
