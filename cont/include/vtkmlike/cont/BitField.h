#pragma once

#include <vtkmlike/cont/ArrayHandle.h>
#include <vtkmlike/exec/internal/BitPortal.h>

#include <memory>

namespace vtkmlike
{

/// The unsigned type in which a BitField's words are read and written unless another is named.
using WordTypeDefault = UInt32;

namespace cont
{

/// An array of packed bits. Like an ArrayHandle it is a shared handle, and its bits move to whichever device
/// needs them.
class VTKMLIKE_EXPORT BitField
{
public:
  /// The portal for reading, which has GetNumberOfBits, GetBit and GetWord.
  using ReadPortalType = exec::internal::BitPortal<const UInt64>;

  /// The portal for writing, which also has SetBit, SetWord, and atomic forms such as SetBitAtomic.
  using WritePortalType = exec::internal::BitPortal<UInt64>;

  using WordTypePreferred = WordTypeDefault;

  /// Whether both handles are the same field.
  bool operator==(const BitField& other) const { return Count == other.Count; }

  /// How many bits there are. A new field has none.
  Id GetNumberOfBits() const { return *Count; }

  /// How many words it takes to hold the bits. The last may be partly used.
  template <typename Word = WordTypeDefault>
  Id GetNumberOfWords() const
  {
    return vtkmlike::internal::DivideUp(*Count, 8 * Id{ sizeof(Word) });
  }

  /// Resizes. The bits that fit are kept if `preserve` is on; all others are unspecified.
  void Allocate(Id bits, CopyFlag preserve = CopyFlag::Off) const;

  /// Allocates, then fills what was not preserved with a bool, or with an unsigned word repeated.
  template <typename Value>
  void AllocateAndFill(Id bits, Value value, CopyFlag preserve = CopyFlag::Off) const
  {
    const Id kept = preserve == CopyFlag::On ? Min(*Count, bits) : 0;
    Allocate(bits, preserve);
    FillFrom(kept, Repeat(value));
  }

  /// Sets all bits from a bool, or from an unsigned word repeated.
  template <typename Value>
  void Fill(Value value) const
  {
    FillFrom(0, Repeat(value));
  }

  /// As ArrayHandle::ReadPortal. The members that follow also behave as those of ArrayHandle do.
  ReadPortalType ReadPortal() const;
  WritePortalType WritePortal() const;
  ReadPortalType PrepareForInput(DeviceAdapterId device, Token& token) const;
  WritePortalType PrepareForInPlace(DeviceAdapterId device, Token& token) const;
  WritePortalType PrepareForOutput(Id bits, DeviceAdapterId device, Token& token) const;
  void SyncControlArray() const { Words.SyncControlArray(); }
  void ReleaseResourcesExecution() const { Words.ReleaseResourcesExecution(); }
  void ReleaseResources() const;
  bool IsOnHost() const { return Words.IsOnHost(); }
  bool IsOnDevice(DeviceAdapterId device) const { return Words.IsOnDevice(device); }

  /// For the library's use.
  const ArrayHandle<UInt64>& GetWords() const { return Words; }

private:
  template <typename Value>
  static UInt64 Repeat(Value value)
  {
    static_assert(std::is_unsigned_v<Value>, "A bit field is filled with a bool or an unsigned word.");
    return ~UInt64{ 0 } / static_cast<Value>(~UInt64{ 0 }) * value;
  }

  void FillFrom(Id firstBit, UInt64 pattern) const;

  ArrayHandle<UInt64> Words;
  std::shared_ptr<Id> Count = std::make_shared<Id>(0);
};

} // namespace cont

} // namespace vtkmlike
