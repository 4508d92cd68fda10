#pragma once

#include <vtkmlike/cont/UnknownArrayHandle.h>
#include <vtkmlike/cont/internal/Scattering.h>

namespace vtkmlike::worklet::internal
{

/// The base of the scatters and masks that store their map.
class VTKMLIKE_EXPORT IndexMap
{
public:
  /// The map as a kernel sees it.
  struct OnDevice
  {
    const Id* Indices;
    /// Null if they are all 0.
    const IdComponent* Visits;

    VTKMLIKE_INLINE Id Map(Id index) const { return Indices[index]; }
    VTKMLIKE_INLINE IdComponent Visit(Id index) const { return Visits != nullptr ? Visits[index] : 0; }
  };

  /// The length of the map. Throws ErrorBadValue unless it suits `below` inputs of a scatter, or outputs of a
  /// mask.
  Id GetCount(Id below) const;
  OnDevice Prepare(cont::DeviceAdapterId device, cont::Token& token) const;

protected:
  /// Builds the map in which index i occurs `counts[i]` times, or with `isMask` at most once. Returns where
  /// each index first occurs, and then the map's length.
  cont::ArrayHandle<Id> Repeat(cont::DeviceAdapterId device,
                               const cont::UnknownArrayHandle& counts,
                               bool isMask);

  /// Takes a copy of `indices` as the map.
  void List(cont::DeviceAdapterId device, const cont::UnknownArrayHandle& indices);

  cont::ArrayHandle<Id> Indices;
  cont::ArrayHandle<IdComponent> Visits;

private:
  /// What GetCount's argument must be: exactly, or for a list at least.
  Id Needed = 0;
  bool IsList = false;
};

} // namespace vtkmlike::worklet::internal
