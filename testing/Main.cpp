// Runs the tests on the device that --vtkmlike-device names. If this machine cannot, it exits with the status
// that CTest shows as skipped.
#if CATCH2_MAJOR >= 3
#include <catch2/catch_session.hpp>
#else
#define CATCH_CONFIG_RUNNER
#endif

#include "Testing.h"

#include <vtkmlike/cont/ErrorBadDevice.h>
#include <vtkmlike/cont/Initialize.h>

#include <algorithm>
#include <cstdio>

#include <unistd.h>

namespace
{

constexpr int Skipped = 77;
constexpr long LargeTestBytes = 60L << 30;

vtkmlike::cont::DeviceAdapterId Chosen = vtkmlike::cont::DeviceAdapterTagUndefined{};

} // namespace

vtkmlike::cont::DeviceAdapterId testing::Device()
{
  return Chosen;
}

int main(int argc, char* argv[])
try
{
  Chosen = vtkmlike::cont::Initialize(argc, argv, vtkmlike::cont::InitializeOptions::RequireDevice).Device;
  const bool isLarge = std::count(argv, argv + argc, std::string("[large]")) > 0;
  if (isLarge && sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) < LargeTestBytes)
  {
    std::puts("The large tests need 60 GiB of memory.");
    return Skipped;
  }
  return Catch::Session().run(argc, argv) == 0 ? 0 : 1;
}
catch (const std::exception& error)
{
  std::puts(error.what());
  return dynamic_cast<const vtkmlike::cont::ErrorBadDevice*>(&error) != nullptr ? Skipped : 2;
}
