// Ids that are stored in 32 or 64 bits, in kernels. The width is a run-time value, so one kernel serves both;
// its branch goes the same way throughout a launch.
#pragma once

#include <vtkmlike/exec/internal/PortalGuard.h>

#include <cstddef>

namespace vtkmlike::exec::internal
{

/// A pointer to ids of either width. It is read like a pointer to Id, but written by Set. It is read-only
/// when `Byte` is const.
template <typename Byte>
struct IdPointerOver
{
  template <typename T>
  using Element = std::conditional_t<std::is_const_v<Byte>, const T, T>;

  Byte* Bytes = nullptr;
  /// Whether the ids have 32 bits.
  bool IsNarrow = false;

  IdPointerOver() = default;
  VTKMLIKE_INLINE IdPointerOver(std::nullptr_t) {}
  VTKMLIKE_INLINE IdPointerOver(Byte* bytes, bool isNarrow)
    : Bytes(bytes)
    , IsNarrow(isNarrow)
  {
  }
  VTKMLIKE_INLINE IdPointerOver(Element<Id>* ids)
    : IdPointerOver(reinterpret_cast<Byte*>(ids), false)
  {
  }
  VTKMLIKE_INLINE IdPointerOver(Element<Int32>* ids)
    : IdPointerOver(reinterpret_cast<Byte*>(ids), true)
  {
  }
  template <typename Other>
    requires(std::is_const_v<Byte> && !std::is_const_v<Other>)
  VTKMLIKE_INLINE IdPointerOver(const IdPointerOver<Other>& ids)
    : IdPointerOver(ids.Bytes, ids.IsNarrow)
  {
  }

  /// The address, for a caller that knows the width.
  template <typename T>
  VTKMLIKE_INLINE Element<T>* As() const
  {
    return reinterpret_cast<Element<T>*>(Bytes);
  }

  VTKMLIKE_INLINE Id operator[](Id index) const { return IsNarrow ? As<Int32>()[index] : As<Id>()[index]; }

  VTKMLIKE_INLINE void Set(Id index, Id id) const
    requires(!std::is_const_v<Byte>)
  {
    if (IsNarrow)
    {
      As<Int32>()[index] = static_cast<Int32>(id);
    }
    else
    {
      As<Id>()[index] = id;
    }
  }

  VTKMLIKE_INLINE IdPointerOver operator+(Id count) const
  {
    return { Bytes + count * (IsNarrow ? 4 : 8), IsNarrow };
  }
  VTKMLIKE_INLINE Id operator-(const IdPointerOver& other) const
  {
    return (Bytes - other.Bytes) >> (IsNarrow ? 2 : 3);
  }
  VTKMLIKE_INLINE bool operator==(std::nullptr_t) const { return Bytes == nullptr; }
};

using IdPointer = IdPointerOver<const char>;
using MutableIdPointer = IdPointerOver<char>;

/// The portal of an IdArray.
template <typename Byte>
class ArrayPortalIds : PortalGuard
{
public:
  using ValueType = Id;

  ArrayPortalIds() = default;

  VTKMLIKE_INLINE ArrayPortalIds(IdPointerOver<Byte> ids, Id count, const PortalGuard& guard)
    : PortalGuard(guard)
    , Ids(ids)
    , Count(count)
  {
  }

  VTKMLIKE_INLINE Id GetNumberOfValues() const { return Count; }

  VTKMLIKE_INLINE Id Get(Id index) const { return Allows(index, Count) ? Ids[index] : 0; }

  VTKMLIKE_INLINE void Set(Id index, Id id) const
    requires(!std::is_const_v<Byte>)
  {
#if VTKMLIKE_CHECKED
    if (Ids.IsNarrow && static_cast<Int32>(id) != id)
    {
      Report("The id ", id, " does not fit an IdArray of ", 32, " bits.");
    }
#endif
    if (Allows(index, Count))
    {
      Ids.Set(index, id);
    }
  }

  /// The first id's address. Accesses through it are not checked.
  VTKMLIKE_INLINE IdPointerOver<Byte> GetPointer() const { return IsCurrent() ? Ids : nullptr; }

private:
  IdPointerOver<Byte> Ids;
  Id Count = 0;
};

} // namespace vtkmlike::exec::internal
