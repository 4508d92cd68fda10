#include <vtkmlike/cont/DeviceAdapterTag.h>

#include <strings.h>

namespace vtkmlike::cont
{
namespace
{

struct NamedDevice
{
  DeviceAdapterId Device;
  const char* Name;
};

constexpr NamedDevice Names[] = { { DeviceAdapterTagSerial{}, "Serial" },
                                  { DeviceAdapterTagTBB{}, "TBB" },
                                  { DeviceAdapterTagOpenMP{}, "OpenMP" },
                                  { DeviceAdapterTagCuda{}, "CUDA" },
                                  { DeviceAdapterTagAny{}, "Any" } };

} // namespace

std::string DeviceAdapterId::GetName() const
{
  for (const auto& [device, name] : Names)
  {
    if (device == *this)
    {
      return name;
    }
  }
  return "Undefined";
}

DeviceAdapterId make_DeviceAdapterId(const std::string& name)
{
  for (const auto& [device, known] : Names)
  {
    if (strcasecmp(name.c_str(), known) == 0)
    {
      return device;
    }
  }
  return DeviceAdapterTagUndefined{};
}

} // namespace vtkmlike::cont
