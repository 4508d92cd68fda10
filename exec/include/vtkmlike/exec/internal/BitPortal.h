#pragma once

#include <vtkmlike/Atomic.h>
#include <vtkmlike/exec/internal/PortalGuard.h>
#include <vtkmlike/internal/DivideUp.h>

namespace vtkmlike::exec::internal
{

/// A word of memory that is also used as words of other sizes.
template <typename Word>
struct __attribute__((may_alias)) AnyWord
{
  Word Value;
};

/// A view of a cont::BitField. Bit i is bit `i % bits` of word `i / bits`, for unsigned words of any size.
/// The last word's bits past the end are unspecified. It is read-only when `Element` is const.
template <typename Element>
class BitPortal : PortalGuard
{
public:
  BitPortal() = default;
  BitPortal(Element* storage, Id count, const PortalGuard& guard)
    : PortalGuard(guard)
    , Storage(storage)
    , Count(count)
  {
  }

  VTKMLIKE_INLINE Id GetNumberOfBits() const { return Count; }

  template <typename Word = UInt32>
  VTKMLIKE_INLINE Id GetNumberOfWords() const
  {
    return vtkmlike::internal::DivideUp(Count, 8 * Id{ sizeof(Word) });
  }

  /// A mask of those bits of the last word that belong to the field.
  template <typename Word = UInt32>
  VTKMLIKE_INLINE Word GetFinalWordMask() const
  {
    constexpr Id bits = 8 * sizeof(Word);
    return Count > 0 ? static_cast<Word>(~UInt64{ 0 } >> (63 - (Count - 1) % bits)) : Word{ 0 };
  }

  VTKMLIKE_INLINE bool GetBit(Id bit) const
  {
    return Allows(bit, Count) && (GetWord(bit >> 5) & Mask(bit, true)) != 0;
  }

  /// Items that share a 32-bit word must use SetBitAtomic instead.
  VTKMLIKE_INLINE void SetBit(Id bit, bool value) const
  {
    if (Allows(bit, Count))
    {
      SetWord(bit >> 5, (GetWord(bit >> 5) & ~Mask(bit, true)) | Mask(bit, value));
    }
  }

  template <typename Word = UInt32>
  VTKMLIKE_INLINE Word GetWord(Id index) const
  {
    return HasWord<Word>(index) ? Address<AnyWord<Word>>(index)->Value : Word{ 0 };
  }

  template <typename Word>
  VTKMLIKE_INLINE void SetWord(Id index, Word word) const
  {
    static_assert(!std::is_const_v<Element>, "This bit field is an input, so it cannot be written.");
    if (HasWord<Word>(index))
    {
      Address<AnyWord<Word>>(index)->Value = word;
    }
  }

  // The atomic forms take 32-bit and 64-bit words. Those that combine return the old value.

  template <typename Word = UInt32>
  VTKMLIKE_INLINE Word GetWordAtomic(Id index) const
  {
    return HasWord<Word>(index) ? AtomicLoad(Address<Word>(index)) : 0;
  }

  template <typename Word>
  VTKMLIKE_INLINE void SetWordAtomic(Id index, Word word) const
  {
    if (HasWord<Word>(index))
    {
      AtomicStore(Address<Word>(index), word);
    }
  }

  template <typename Word>
  VTKMLIKE_INLINE Word AndWordAtomic(Id index, Word operand) const
  {
    return HasWord<Word>(index) ? AtomicAnd(Address<Word>(index), operand) : 0;
  }

  template <typename Word>
  VTKMLIKE_INLINE Word OrWordAtomic(Id index, Word operand) const
  {
    return HasWord<Word>(index) ? AtomicOr(Address<Word>(index), operand) : 0;
  }

  template <typename Word>
  VTKMLIKE_INLINE Word XorWordAtomic(Id index, Word operand) const
  {
    return HasWord<Word>(index) ? AtomicXor(Address<Word>(index), operand) : 0;
  }

  template <typename Word = UInt32>
  VTKMLIKE_INLINE Word NotWordAtomic(Id index) const
  {
    return XorWordAtomic(index, ~Word{ 0 });
  }

  template <typename Word>
  VTKMLIKE_INLINE bool CompareExchangeWordAtomic(Id index, Word* expected, Word desired) const
  {
    return !HasWord<Word>(index) || AtomicCompareExchange(Address<Word>(index), expected, desired);
  }

  VTKMLIKE_INLINE bool GetBitAtomic(Id bit) const
  {
    return Allows(bit, Count) && Has(GetWordAtomic(bit >> 5), bit);
  }
  VTKMLIKE_INLINE void SetBitAtomic(Id bit, bool value) const
  {
    if (value)
    {
      OrBitAtomic(bit, true);
    }
    else
    {
      AndBitAtomic(bit, false);
    }
  }
  VTKMLIKE_INLINE bool NotBitAtomic(Id bit) const { return XorBitAtomic(bit, true); }

  VTKMLIKE_INLINE bool AndBitAtomic(Id bit, bool value) const
  {
    return Allows(bit, Count) && Has(AndWordAtomic(bit >> 5, ~Mask(bit, !value)), bit);
  }
  VTKMLIKE_INLINE bool OrBitAtomic(Id bit, bool value) const
  {
    return Allows(bit, Count) && Has(OrWordAtomic(bit >> 5, Mask(bit, value)), bit);
  }
  VTKMLIKE_INLINE bool XorBitAtomic(Id bit, bool value) const
  {
    return Allows(bit, Count) && Has(XorWordAtomic(bit >> 5, Mask(bit, value)), bit);
  }

  VTKMLIKE_INLINE bool CompareExchangeBitAtomic(Id bit, bool* expected, bool desired) const
  {
    const bool wanted = *expected;
    *expected =
      wanted == desired ? GetBitAtomic(bit) : (desired ? OrBitAtomic(bit, true) : AndBitAtomic(bit, false));
    return *expected == wanted;
  }

private:
  VTKMLIKE_INLINE static UInt32 Mask(Id bit, bool value) { return UInt32{ value } << (bit & 31); }
  VTKMLIKE_INLINE static bool Has(UInt32 word, Id bit) { return (word & Mask(bit, true)) != 0; }

  template <typename Word>
  VTKMLIKE_INLINE bool HasWord(Id index) const
  {
    static_assert(std::is_unsigned_v<Word>, "A bit field's words are unsigned integers.");
    return Allows(index, GetNumberOfWords<Word>());
  }

  template <typename Word>
  VTKMLIKE_INLINE auto* Address(Id index) const
  {
    return reinterpret_cast<std::conditional_t<std::is_const_v<Element>, const Word, Word>*>(Storage) + index;
  }

  Element* Storage = nullptr;
  Id Count = 0;
};

} // namespace vtkmlike::exec::internal
