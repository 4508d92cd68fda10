// Atomic arrays and bit fields, under as much contention as the device can make.
#include "Algorithms.h"
#include "Worklets.h"

#include <numeric>

namespace testing
{

namespace
{

struct Contend : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, AtomicArrayInOut);

  template <typename T, typename Atomics>
  VTKMLIKE_EXEC void operator()(T value, const Atomics& results) const
  {
    results.Add(0, 1);
    results.Add(1, 2, MemoryOrder::Relaxed);
    results.Min(2, value);
    results.Max(3, value);
    if (value > 0 && results.Get(4) < 300)
    {
      for (T old = 0; old < 300 && !results.CompareExchange(4, &old, old + 1);)
      {
      }
    }
    results.Set(5, 9);
  }
};

struct FlipBits : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, WholeArrayInOut);

  template <typename Words>
  VTKMLIKE_EXEC void operator()(UInt32 value, const Words& words) const
  {
    UInt32* const first = words.GetArray();
    AtomicAnd(first, value | 0xFFU);
    AtomicOr(first + 1, value & 0xFFU);
    AtomicXor(first + 2, value);
    AtomicNot(first + 3);
  }
};

struct TakeTicket : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, ExecObject, FieldOut);

  VTKMLIKE_EXEC void operator()(Id, const exec::AtomicArrayExecutionObject<Id>& counter, Id& ticket) const
  {
    ticket = counter.Add(0, 1);
  }
};

struct StoreBit : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, BitFieldOut);
  using ExecutionSignature = void(_1, _2, WorkIndex);

  template <typename Bits>
  VTKMLIKE_EXEC void operator()(Int8 value, const Bits& bits, Id index) const
  {
    bits.SetBitAtomic(index, value < 0);
  }
};

struct LoadBit : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, BitFieldIn, FieldOut);

  template <typename Bits>
  VTKMLIKE_EXEC void operator()(Id index, const Bits& bits, UInt8& bit) const
  {
    bit = bits.GetBit(index);
  }
};

/// Many items try for each bit, and those that win say so.
struct ClaimBit : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, BitFieldInOut, FieldOut);

  template <typename Bits>
  VTKMLIKE_EXEC void operator()(Id index, const Bits& bits, Id& wins) const
  {
    bool expected = false;
    wins = bits.CompareExchangeBitAtomic(index % bits.GetNumberOfBits(), &expected, true);
  }
};

} // namespace

TEMPLATE_TEST_CASE("Atomic operations lose no update", "", Int32, UInt32, Int64, UInt64, float, double)
{
  using T = TestType;
  const ScopedThreads threads(8);
  auto values = RandomValues<T>(100000);
  const T lowest = *std::min_element(values.begin(), values.end());
  const T highest = *std::max_element(values.begin(), values.end());
  values.push_back(std::numeric_limits<T>::has_quiet_NaN ? std::numeric_limits<T>::quiet_NaN() : lowest);
  const auto results = ToArray<T>({ 7, 0, 0, highest, lowest, 0, 0 });
  cont::Invoker{}(Contend{}, ToArray(values), cont::make_ArrayHandleView(results, 1, 6));
  CHECK_VALUES(results, { 7, 100001, 200002, lowest, highest, 300, 9 });
}

TEST_CASE("Atomic operations on an address's bits lose no update")
{
  const auto values = RandomValues<UInt32>(100001);
  const auto words = ToArray<UInt32>({ ~0U, 0, 0, 5 });
  cont::Invoker{}(FlipBits{}, ToArray(values), words);
  CHECK_VALUES(words, { 0xFF, 0xFF, std::reduce(values.begin(), values.end(), 0U, std::bit_xor{}), ~5U });
}

TEST_CASE("An atomic add returns each old value once")
{
  const ArrayHandle<Id> tickets;
  cont::Invoker{}(TakeTicket{}, cont::ArrayHandleIndex(200000), cont::AtomicArray<Id>(ToArray<Id>({ 5 })),
                  tickets);
  auto sorted = ToList(tickets);
  std::sort(sorted.begin(), sorted.end());
  CHECK(sorted == Iota(200000, 5));
}

TEST_CASE("Bits are set, read, counted and listed, and those past the end are ignored")
{
  ForEachSize(1 << 17,
              [](Id size)
              {
                const auto values = RandomValues<Int8>(size);
                const cont::BitField bits;
                Algorithm::Fill(bits, true, size);
                cont::Invoker{}(StoreBit{}, ToArray(values), bits);
                const ArrayHandle<UInt8> loaded;
                cont::Invoker{}(LoadBit{}, cont::ArrayHandleIndex(size), bits, loaded);
                CHECK_VALUES(loaded, Tabulate(size, [&](Id i) { return static_cast<UInt8>(values[i] < 0); }));

                List<Id> expected = Iota(size);
                std::erase_if(expected, [&](Id i) { return values[i] >= 0; });
                const ArrayHandle<Id> indices;
                CHECK(Algorithm::CountSetBits(bits) == expected.Size());
                CHECK(Algorithm::BitFieldToUnorderedSet(bits, indices) == expected.Size());
                CHECK_VALUES(indices, expected);
              });
}

TEST_CASE("Each bit is claimed once")
{
  const cont::BitField bits;
  bits.AllocateAndFill(77, false);
  const ArrayHandle<Id> wins;
  cont::Invoker{}(ClaimBit{}, cont::ArrayHandleIndex(200000), bits, wins);
  CHECK(Algorithm::Reduce(wins, Id{ 0 }) == 77);
}

TEST_CASE("A bit field is words of any size, and keeps its bits when it grows")
{
  const cont::BitField bits;
  bits.AllocateAndFill(12, UInt8{ 0xA5 });
  bits.AllocateAndFill(70, true, CopyFlag::On);
  const auto portal = bits.WritePortal();
  CHECK(portal.GetWord(0) == 0xFFFFF5A5U);
  CHECK(portal.GetNumberOfWords<UInt16>() == 5);
  CHECK(portal.GetFinalWordMask<UInt64>() == 0x3F);
  portal.SetWord(1, UInt8{ 0 });
  portal.SetBit(0, false);
  CHECK(portal.NotBitAtomic(2));
  CHECK(portal.AndWordAtomic(0, 0xFFFFFFU) == 0xFFFF00A0U);
  CHECK(Algorithm::CountSetBits(bits) == 2 + 8 + 38);
  CHECK_ERROR(ErrorBadValue, "cannot have -1 bits", bits.Allocate(-1));
}

} // namespace testing
