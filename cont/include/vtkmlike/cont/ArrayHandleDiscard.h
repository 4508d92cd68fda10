#pragma once

#include <vtkmlike/cont/ArrayHandleDerived.h>

#include <memory>

namespace vtkmlike::cont
{

namespace internal
{

template <typename T>
struct DiscardMapping
{
  VTKMLIKE_EXEC_CONT static T Get(Id) { return T{}; }
  VTKMLIKE_EXEC_CONT static void Set(Id, const T&) {}
};

/// Holds only a length, which its copies share.
template <typename T>
struct StorageDiscard
{
  using ReadPortal = exec::internal::ArrayPortalDerived<DiscardMapping<T>, false>;
  using WritePortal = exec::internal::ArrayPortalDerived<DiscardMapping<T>, true>;
  static constexpr bool IsWritable = true;
  static constexpr int RegionCount = 0;

  std::shared_ptr<Id> Count = std::make_shared<Id>(0);

  Id GetNumberOfValues() const { return *Count; }
  ReadPortal PrepareForInput(const Destination& destination) const
  {
    return { {}, *Count, MakeGuard(destination) };
  }
  WritePortal PrepareForInPlace(const Destination& destination) const
  {
    return { {}, *Count, MakeGuard(destination) };
  }

  WritePortal PrepareForOutput(Id count, const Destination& destination) const
  {
    Allocate(count, CopyFlag::Off);
    return PrepareForInPlace(destination);
  }

  static bool CanHold(Id) { return true; }
  void Allocate(Id count, CopyFlag) const { *Count = CountBytes(count, 1); }
  static void Fill(const T&, Id, Id) {}
  void DeepCopyFrom(const StorageDiscard& source) const { *Count = *source.Count; }
  void ReleaseResources() const { *Count = 0; }
  static void GetRegions(Region*) {}
  UInt64 GetIdentity() const { return Hash(0, Count.get()); }
};

struct StorageTagDiscard
{
  template <typename T>
  using Storage = StorageDiscard<T>;
};

} // namespace internal

/// An array to pass for an output that you do not want. It has a length and no memory: writes are dropped,
/// and reads give zero.
template <typename T>
using ArrayHandleDiscard = ArrayHandle<T, internal::StorageTagDiscard>;

} // namespace vtkmlike::cont
