#include <vtkmlike/cont/RuntimeDeviceTracker.h>
#include <vtkmlike/cont/internal/algorithm/Map.h>
#include <vtkmlike/source/Source.h>

namespace vtkmlike::source
{

cont::DataSet Source::Run(cont::DeviceAdapterId device) const
{
  const cont::ScopedRuntimeDeviceTracker scope(device);
  // It holds the standard floating-point mode between the source's launches too.
  const cont::internal::Step whole(cont::DeviceAdapterTagSerial{}, typeid(*this).name());
  whole.RequireImmediate("is a source");
  return DoExecute();
}

} // namespace vtkmlike::source
