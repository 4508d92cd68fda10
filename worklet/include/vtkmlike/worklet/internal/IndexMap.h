#pragma once

#include <vtkmlike/cont/UnknownArrayHandle.h>
#include <vtkmlike/cont/internal/Scattering.h>

namespace vtkmlike::worklet::internal
{

/// The base of the scatters and masks that store their map.
class VTKMLIKE_EXPORT IndexMap
{
public:
  /// For the library's use.
  struct OnDevice
  {
    const Id* Indices;
    /// Null if they are all 0.
    const IdComponent* Visits;

    VTKMLIKE_INLINE Id Map(Id index) const { return Indices[index]; }
    VTKMLIKE_INLINE IdComponent Visit(Id index) const { return Visits != nullptr ? Visits[index] : 0; }
  };

  /// For the library's use. The first throws ErrorBadValue if the map is not for so many.
  Id GetCount(Id below) const;
  OnDevice Prepare(cont::DeviceAdapterId device, cont::Token& token) const;

protected:
  /// From how often each index occurs. With `isMask`, at most once. Returns where each starts, and then the
  /// end.
  cont::ArrayHandle<Id> Repeat(cont::DeviceAdapterId device,
                               const cont::UnknownArrayHandle& counts,
                               bool isMask);

  /// From a list of indices.
  void List(cont::DeviceAdapterId device, const cont::UnknownArrayHandle& indices);

  cont::ArrayHandle<Id> Indices;
  cont::ArrayHandle<IdComponent> Visits;

private:
  /// How many there must be below: exactly, or for a list at least.
  Id Needed = 0;
  bool IsList = false;
};

} // namespace vtkmlike::worklet::internal
