// Run where CUDA cannot work, with the words that must say why.
#include <vtkmlike/cont/ErrorBadDevice.h>
#include <vtkmlike/cont/RuntimeDeviceInformation.h>
#include <vtkmlike/cont/RuntimeDeviceTracker.h>

#include <cstdio>

namespace cont = vtkmlike::cont;

int main(int argc, char* argv[])
try
{
  const cont::ScopedRuntimeDeviceTracker scope(cont::DeviceAdapterTagCuda{});
  std::puts("CUDA was taken for available.");
  return 1;
}
catch (const cont::ErrorBadDevice& error)
{
  std::puts(error.what());
  const std::string problem = cont::RuntimeDeviceInformation{}.GetProblem(cont::DeviceAdapterTagCuda{});
  const bool isExplained = argc == 2 && problem.find(argv[1]) != std::string::npos &&
    std::string(error.what()).find(problem) != std::string::npos;
  return isExplained && cont::GetAvailableDevices().front() != cont::DeviceAdapterTagCuda{} ? 0 : 1;
}
