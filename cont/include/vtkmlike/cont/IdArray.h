#pragma once

#include <vtkmlike/cont/ArrayHandle.h>
#include <vtkmlike/exec/internal/IdPointer.h>

namespace vtkmlike::cont
{

template <typename T, typename Source>
class ArrayHandleCast;

namespace internal
{

/// The storage of an array of Int32 or of Id, chosen at run time.
struct StorageIds
{
  using ReadPortal = exec::internal::ArrayPortalIds<const char>;
  using WritePortal = exec::internal::ArrayPortalIds<char>;
  static constexpr bool IsWritable = true;
  static constexpr int RegionCount = 1;

  Buffer Memory;
  bool IsNarrow = false;

  Id GetValueBytes() const { return IsNarrow ? 4 : 8; }
  Id GetNumberOfValues() const { return Memory.GetNumberOfBytes() / GetValueBytes(); }

  ReadPortal PrepareForInput(const Destination& destination) const
  {
    return GetPortal<const char>(Memory.Prepare(Access::Read, destination));
  }

  WritePortal PrepareForInPlace(const Destination& destination) const
  {
    return GetPortal<char>(Memory.Prepare(Access::ReadWrite, destination));
  }

  WritePortal PrepareForOutput(Id count, const Destination& destination) const
  {
    return GetPortal<char>(Memory.Prepare(Access::Overwrite, destination, GetBytes(count)));
  }

  static bool CanHold(Id) { return true; }

  void Allocate(Id count, CopyFlag preserve) const { Memory.Resize(GetBytes(count), preserve); }

  void Fill(Id id, Id begin, Id end) const
  {
    const auto narrow = static_cast<Int32>(id);
    if (IsNarrow && narrow != id)
    {
      ThrowBadValue("Fill: the id {} does not fit an IdArray of 32 bits.", { id });
    }
    Memory.Fill(IsNarrow ? static_cast<const void*>(&narrow) : &id, GetValueBytes(), GetBytes(begin),
                GetBytes(end));
  }

  void ReleaseResources() const { Memory.ReleaseResources(); }

  void GetRegions(Region* regions) const
  {
    *regions = Region::OfValues(Memory, GetValueBytes(), GetNumberOfValues());
  }

  UInt64 GetIdentity() const { return Hash(0, Memory.GetIdentity()); }

private:
  Id GetBytes(Id count) const { return CountBytes(count, static_cast<std::size_t>(GetValueBytes())); }

  template <typename Byte>
  exec::internal::ArrayPortalIds<Byte> GetPortal(const Lease& lease) const
  {
    return { { static_cast<Byte*>(lease.Data), IsNarrow }, lease.Bytes / GetValueBytes(), lease.Guard };
  }
};

} // namespace internal

/// The storage tag of an IdArray.
struct StorageTagIds
{
  /// For the library's use.
  template <typename>
  using Storage = internal::StorageIds;
};

/// An array of Id whose values are stored in 32 or 64 bits, as cell sets keep their point ids. Ids are most
/// of what a filter on a mesh reads and writes, so 32 bits save much of its time and memory. An array keeps
/// the width that it was made with, and what is written to it must fit.
class IdArray : public ArrayHandle<Id, StorageTagIds>
{
public:
  /// Empty, with 64 bits.
  IdArray() = default;

  /// Shares an array of 64-bit ids.
  IdArray(const ArrayHandle<Id>& ids)
    : IdArray(ids.GetStorage().Memory, false)
  {
  }

  /// Shares an array of 32-bit ids.
  IdArray(const ArrayHandle<Int32>& ids)
    : IdArray(ids.GetStorage().Memory, true)
  {
  }

  /// Shares the ids under a cast, in their own width.
  template <typename Source>
  IdArray(const ArrayHandleCast<Id, Source>& ids)
    : IdArray(ids.GetSourceArray())
  {
  }

  /// An empty array for ids up to `largest`. It has 32 bits if that is enough.
  static IdArray UpTo(Id largest) { return { internal::Buffer(), largest <= 0x7FFFFFFF }; }

  /// Whether the ids are stored in 32 bits.
  bool IsNarrow() const { return GetStorage().IsNarrow; }

  /// Calls `function` with the ArrayHandle<Int32> or ArrayHandle<Id> that shares its memory.
  template <typename Function>
  decltype(auto) Visit(Function&& function) const
  {
    if (IsNarrow())
    {
      return function(ArrayHandle<Int32>(internal::StorageBasic<Int32>{ GetStorage().Memory }));
    }
    return function(ArrayHandle<Id>(internal::StorageBasic<Id>{ GetStorage().Memory }));
  }

  /// The same array if it has 64 bits, and otherwise a copy, made where the values are.
  VTKMLIKE_EXPORT ArrayHandle<Id> AsWide() const;

  /// Makes this handle a new array with the values and the width of `source`.
  void DeepCopyFrom(const IdArray& source)
  {
    const internal::Buffer copy;
    copy.DeepCopyFrom(source.GetStorage().Memory);
    *this = { copy, source.IsNarrow() };
  }

private:
  IdArray(const internal::Buffer& memory, bool isNarrow)
    : ArrayHandle(internal::StorageIds{ memory, isNarrow })
  {
  }
};

} // namespace vtkmlike::cont
