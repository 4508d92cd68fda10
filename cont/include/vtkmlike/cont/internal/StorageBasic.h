// A storage is what an ArrayHandle holds. StorageBasic shows the whole interface; one that cannot be written
// leaves out PrepareForOutput, Allocate and Fill.
#pragma once

#include <vtkmlike/cont/internal/Region.h>

namespace vtkmlike::cont::internal
{

/// Values side by side in one buffer.
template <typename T>
struct StorageBasic
{
  static_assert(std::is_trivially_copyable_v<T>,
                "An array's values are moved as bytes, so their type must be trivially copyable.");
  static_assert(alignof(T) <= 64, "An array's values may be aligned to at most 64 bytes.");

  using ReadPortal = exec::internal::ArrayPortalBasic<const T>;
  using WritePortal = exec::internal::ArrayPortalBasic<T>;
  static constexpr bool IsWritable = true;
  static constexpr int RegionCount = 1;
  static constexpr Id ValueBytes = sizeof(T);

  Buffer Memory;

  Id GetNumberOfValues() const { return Memory.GetNumberOfBytes() / ValueBytes; }

  ReadPortal PrepareForInput(const Destination& destination) const
  {
    return Memory.Prepare(Access::Read, destination).template GetPortal<const T>();
  }

  WritePortal PrepareForInPlace(const Destination& destination) const
  {
    return Memory.Prepare(Access::ReadWrite, destination).template GetPortal<T>();
  }

  WritePortal PrepareForOutput(Id count, const Destination& destination) const
  {
    return Memory.Prepare(Access::Overwrite, destination, CountBytes(count, sizeof(T)))
      .template GetPortal<T>();
  }

  /// Whether Allocate may be called with this count.
  static bool CanHold(Id) { return true; }

  void Allocate(Id count, CopyFlag preserve) const { Memory.Resize(CountBytes(count, sizeof(T)), preserve); }

  void Fill(const T& value, Id begin, Id end) const
  {
    Memory.Fill(&value, ValueBytes, begin * ValueBytes, end * ValueBytes);
  }

  void DeepCopyFrom(const StorageBasic& source) const { Memory.DeepCopyFrom(source.Memory); }

  void ReleaseResources() const { Memory.ReleaseResources(); }

  /// Writes RegionCount regions.
  void GetRegions(Region* regions) const
  {
    *regions = Region::OfValues(Memory, ValueBytes, GetNumberOfValues());
  }

  /// A hash that is equal for handles to the same values.
  UInt64 GetIdentity() const { return Hash(0, Memory.GetIdentity()); }
};

} // namespace vtkmlike::cont::internal
