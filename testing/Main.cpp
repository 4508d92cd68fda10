// Runs the tests on the device that --vtkmlike-device names. If that is CUDA and this machine has no GPU, it
// exits with the status that CTest shows as skipped, unless VTKMLIKE_REQUIRE_GPU is set.
#if CATCH2_MAJOR >= 3
#include <catch2/catch_session.hpp>
#else
#define CATCH_CONFIG_RUNNER
#endif

#include "Testing.h"

#include <vtkmlike/cont/Initialize.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include <unistd.h>

namespace
{

constexpr int Skipped = 77;
constexpr long LargeTestBytes = 60L << 30;

vtkmlike::cont::DeviceAdapterId Chosen = vtkmlike::cont::DeviceAdapterTagUndefined{};

bool IsReasonToSkip(std::string_view error)
{
  const char* const required = secure_getenv("VTKMLIKE_REQUIRE_GPU");
  return error.starts_with("The CUDA device is not available: this machine has no GPU") &&
    (required == nullptr || *required == '\0' || std::string_view(required) == "0");
}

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
  return IsReasonToSkip(error.what()) ? Skipped : 2;
}
