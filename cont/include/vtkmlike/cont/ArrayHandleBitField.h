#pragma once

#include <vtkmlike/cont/BitField.h>

namespace vtkmlike::cont
{

namespace internal
{

template <typename Element>
struct BitsAsBools
{
  using ValueType = bool;

  exec::internal::BitPortal<Element> Bits;

  VTKMLIKE_INLINE Id GetNumberOfValues() const { return Bits.GetNumberOfBits(); }

  VTKMLIKE_INLINE bool Get(Id index) const
  {
    if constexpr (std::is_const_v<Element>)
    {
      return Bits.GetBit(index);
    }
    else
    {
      return Bits.GetBitAtomic(index);
    }
  }

  VTKMLIKE_INLINE void Set(Id index, bool value) const
    requires(!std::is_const_v<Element>)
  {
    Bits.SetBitAtomic(index, value);
  }
};

struct StorageBits
{
  using ReadPortal = BitsAsBools<const UInt64>;
  using WritePortal = BitsAsBools<UInt64>;
  static constexpr bool IsWritable = true;
  static constexpr int RegionCount = 1;

  BitField Bits;

  Id GetNumberOfValues() const { return Bits.GetNumberOfBits(); }
  ReadPortal PrepareForInput(const Destination& to) const
  {
    return { Prepare<const UInt64>(Access::Read, to) };
  }
  WritePortal PrepareForInPlace(const Destination& to) const
  {
    return { Prepare<UInt64>(Access::ReadWrite, to) };
  }
  WritePortal PrepareForOutput(Id count, const Destination& to) const
  {
    Allocate(count, count == GetNumberOfValues() ? CopyFlag::On : CopyFlag::Off);
    return PrepareForInPlace(to);
  }

  static bool CanHold(Id) { return true; }
  void Allocate(Id count, CopyFlag preserve) const { Bits.Allocate(count, preserve); }
  void ReleaseResources() const { Bits.ReleaseResources(); }

  void Fill(bool value, Id begin, Id end) const
  {
    if (end - begin == GetNumberOfValues())
    {
      return Bits.Fill(value);
    }
    const BitField::WritePortalType portal = Bits.WritePortal();
    for (Id bit = begin; bit < end; ++bit)
    {
      portal.SetBit(bit, value);
    }
  }

  void GetRegions(Region* region) const
  {
    Bits.GetWords().GetStorage().GetRegions(region);
    region->Order = GetIdentity() | 1U;
  }
  UInt64 GetIdentity() const { return Bits.GetWords().GetStorage().GetIdentity(); }

private:
  template <typename Element>
  exec::internal::BitPortal<Element> Prepare(Access access, const Destination& to) const
  {
    const Lease lease = Bits.GetWords().GetStorage().Memory.Prepare(access, to);
    return { static_cast<Element*>(lease.Data), GetNumberOfValues(), lease.Guard };
  }
};

struct StorageTagBitField
{
  template <typename>
  using Storage = StorageBits;
};

} // namespace internal

/// A BitField as an array of bool. Each value is written atomically, so items may share a word.
class ArrayHandleBitField : public ArrayHandle<bool, internal::StorageTagBitField>
{
public:
  /// An empty array.
  ArrayHandleBitField() = default;

  /// Shares `bits`. Resizing the array resizes them.
  explicit ArrayHandleBitField(const BitField& bits)
    : ArrayHandle(internal::StorageBits{ bits })
  {
  }
};

/// Makes an array of bool that shares `bits`.
inline ArrayHandleBitField make_ArrayHandleBitField(const BitField& bits)
{
  return ArrayHandleBitField(bits);
}

} // namespace vtkmlike::cont
