#include "FirstEquals.h"

namespace vtkmlike::filter::internal
{

namespace
{

/// Enters a key in a hash table, and gives its slot. A slot ends up holding the index of the first such key,
/// in whatever order they come. It holds -1 while it is free.
struct EnterKey : OneForm<WorkletMapField>
{
  using ControlSignature =
    void(FieldIn index, WholeArrayIn keys, AtomicArrayInOut table, ExecObject isShared, FieldOut slot);

  VTKMLIKE_EXEC void operator()(
    Id index, const auto& keys, const auto& table, const Flag::Pole& isShared, Id& slot) const
  {
    const Id3 key = keys.Get(index);
    const Vec3ui_64 bits = key;
    const UInt64 hash = MixBits(MixBits(MixBits(bits[0]) + bits[1]) + bits[2]);
    const Id size = table.GetNumberOfValues();
    slot = static_cast<Id>(__uint128_t{ hash } * static_cast<UInt64>(size) >> 64);
    for (Id holder = -1; !table.CompareExchange(slot, &holder, index, Relaxed); holder = -1)
    {
      if (keys.Get(holder) == key)
      {
        table.Min(slot, index, Relaxed);
        return isShared.Raise();
      }
      slot = slot + 1 < size ? slot + 1 : 0;
    }
  }
};

} // namespace

std::optional<ArrayHandle<Id>> FindFirstEquals(const ArrayHandle<Id3>& keys)
{
  const ArrayHandle<Id> table;
  table.AllocateAndFill(2 * keys.GetNumberOfValues(), -1);
  const Flag isShared;
  const ArrayHandle<Id> slots =
    Compute<Id>(EnterKey{}, ArrayHandleIndex(keys.GetNumberOfValues()), keys, table, isShared);
  return isShared.IsRaised() ? std::optional(Pick(table, slots)) : std::nullopt;
}

} // namespace vtkmlike::filter::internal
