// What an UnknownArrayHandle becomes when a worklet is not compiled for its type: an ArrayHandle whose portal
// branches on the type for each value. The ordinary tags then check and prepare it like any other.
#pragma once

#include <vtkmlike/cont/UnknownArrayHandle.h>
#include <vtkmlike/exec/internal/AnyPortals.h>

namespace vtkmlike::worklet::internal
{

using cont::internal::Destination;
using cont::internal::Region;
using exec::internal::FlatSize;
using exec::internal::ScalarType;

/// Reads `width` consecutive components of an array of any type. Components past the array's last are 0.
class VTKMLIKE_EXPORT AnyInput
{
public:
  /// Values that are not stored are computed now, on `device`, unless they are a grid's coordinates and all
  /// three are wanted.
  AnyInput(const cont::UnknownArrayHandle& array,
           IdComponent first,
           IdComponent width,
           cont::DeviceAdapterId device);

  Id GetNumberOfValues() const { return Count; }

  /// Writes one region for each component.
  void GetRegions(Region* regions) const;

protected:
  exec::internal::PortalGuard Prepare(const Destination& destination,
                                      exec::internal::AnyScalars* parts) const;
  exec::internal::PortalGuard Prepare(const Destination& destination,
                                      exec::internal::AnyPoints* points) const;

private:
  Id Count;
  ScalarType Type;
  bool IsInterleaved;
  exec::internal::AnyPoints Grid;
  std::vector<cont::internal::ComponentPlace> Places;
};

template <typename Value>
struct StorageAnyInput : AnyInput
{
  using ReadPortal = exec::internal::ArrayPortalAny<Value>;
  using WritePortal = ReadPortal;
  static constexpr bool IsWritable = false;
  static constexpr int RegionCount = FlatSize<Value>;

  ReadPortal PrepareForInput(const Destination& destination) const
  {
    ReadPortal portal;
    portal.Count = GetNumberOfValues();
    exec::internal::PortalGuard& guard = portal;
    if constexpr (requires { portal.Parts; })
    {
      guard = Prepare(destination, portal.Parts);
    }
    else
    {
      guard = Prepare(destination, static_cast<exec::internal::AnyFieldOf<Value>*>(&portal));
    }
    return portal;
  }
};

/// Writes `width` consecutive components of a stored array of any type. With no array it writes nothing.
class VTKMLIKE_EXPORT AnyOutput
{
public:
  AnyOutput(const cont::UnknownArrayHandle& array, IdComponent first, IdComponent width);

  Id GetNumberOfValues() const { return Memory.GetNumberOfBytes() / Max(Components * Size, Id{ 1 }); }
  static bool CanHold(Id) { return true; }
  void Allocate(Id count, CopyFlag preserve) const;
  void GetRegions(Region* region) const;

protected:
  /// With a `count`, the array is resized to that. The components before `First` have been written, and are
  /// kept.
  template <typename Portal>
  Portal Prepare(const Destination& destination, std::optional<Id> count) const
  {
    const cont::internal::Lease lease = Take(destination, count);
    return { lease.Guard, static_cast<char*>(lease.Data), GetNumberOfValues(), Type, Components, Width };
  }

private:
  cont::internal::Lease Take(const Destination& destination, std::optional<Id> count) const;

  cont::internal::Buffer Memory;
  ScalarType Type = ScalarType::Float32;
  Id Size = 0;
  IdComponent Components;
  IdComponent First;
  IdComponent Width;
};

template <typename Value>
struct StorageAnyOutput : AnyOutput
{
  using WritePortal = exec::internal::ArrayPortalAnyOutput<Value>;
  using ReadPortal = WritePortal;
  static constexpr bool IsWritable = true;
  static constexpr int RegionCount = 1;

  WritePortal PrepareForInPlace(const Destination& to) const { return Prepare<WritePortal>(to, {}); }
  WritePortal PrepareForOutput(Id count, const Destination& to) const
  {
    return Prepare<WritePortal>(to, count);
  }
};

template <bool IsOutput>
struct StorageTagAny
{
  template <typename Value>
  using Storage = std::conditional_t<IsOutput, StorageAnyOutput<Value>, StorageAnyInput<Value>>;
};

} // namespace vtkmlike::worklet::internal
