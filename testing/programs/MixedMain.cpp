// Passes one array between the Serial file and the file of the device that the argument names.
#include "Mixed.h"

#include <cstdio>

namespace cont = vtkmlike::cont;

std::map<std::string, Part>& GetParts()
{
  static std::map<std::string, Part> parts;
  return parts;
}

int main(int, char* argv[])
try
{
  const std::string device = argv[1];
  const auto values = cont::make_ArrayHandle<int>({ 10 });
  const cont::Invoker invoke;
  std::string log = GetParts().at("Serial")(invoke, values);
  log += GetParts().at(device)(invoke, values);
  log += values.IsOnHost() ? " host " : " GPU ";
  log += GetParts().at("Reproducible")(invoke, values);
  log += GetParts().at(device)(cont::Invoker{ cont::DeviceAdapterTagSerial{} }, values);
  log += std::to_string(values.ReadPortal().Get(0));
  std::puts(log.c_str());
  const bool isRight = log == "Serial" + device + (device == "CUDA" ? " GPU " : " host ") + "SerialSerial14";

  try
  {
    GetParts().at("Serial")(cont::Invoker{ cont::DeviceAdapterTagCuda{} }, values);
  }
  catch (const cont::ErrorBadDevice& error)
  {
    const char* const reason =
      vtkmlike::cont::DeviceAdapterTagCuda::IsEnabled ? "nvcc did not compile" : "built without it";
    return isRight && error.GetMessage().find(reason) != std::string::npos ? 0 : 1;
  }
  return 1;
}
catch (const std::exception& error)
{
  std::puts(error.what());
  return 1;
}
