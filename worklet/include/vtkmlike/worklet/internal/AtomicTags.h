// The ControlSignature tags for memory that many items change at once.
#pragma once

#include <vtkmlike/cont/AtomicArray.h>
#include <vtkmlike/worklet/internal/Tags.h>

namespace vtkmlike::cont
{

class BitField;

} // namespace vtkmlike::cont

namespace vtkmlike::worklet::internal
{

struct AtomicArrayInOut : ArrayTag<false, true, true>
{
  static constexpr const char* Name = "AtomicArrayInOut";

  template <typename Argument>
  static constexpr bool Accepts()
  {
    static_assert(
      cont::internal::AtomicCapableArray<Argument>,
      "AtomicArrayInOut needs a stored array, or a view of one, of 32-bit or 64-bit integers or floats.");
    return cont::internal::AtomicCapableArray<Argument>;
  }

  template <typename Array>
  static auto Prepare(const Array& array, const ArgumentContext& context)
  {
    using Atomics = exec::AtomicArrayExecutionObject<typename Array::ValueType>;
    return exec::internal::FetchWholeArray<Atomics>{ cont::internal::PrepareAtomics(
      array, context.GetDevice(), context.GetToken()) };
  }
};

/// An output is prepared in place, so that the bits which it leaves unwritten survive.
template <bool IsWritten>
struct BitFieldTag
{
  static constexpr const char* Name = "BitField";
  static constexpr ArgumentUse Use{ false, true, IsWritten };

  template <typename Argument>
  static constexpr bool Accepts()
  {
    static_assert(std::is_same_v<Argument, cont::BitField>,
                  "A BitFieldIn, BitFieldOut or BitFieldInOut argument must be a BitField.");
    return std::is_same_v<Argument, cont::BitField>;
  }

  template <typename Bits>
  static auto Prepare(const Bits& bits, const ArgumentContext& context)
  {
    if constexpr (IsWritten)
    {
      return exec::internal::FetchWholeArray<typename Bits::WritePortalType>{ bits.PrepareForInPlace(
        context.GetDevice(), context.GetToken()) };
    }
    else
    {
      return exec::internal::FetchWholeArray<typename Bits::ReadPortalType>{ bits.PrepareForInput(
        context.GetDevice(), context.GetToken()) };
    }
  }
};

} // namespace vtkmlike::worklet::internal
