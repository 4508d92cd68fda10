#include <vtkmlike/Math.h>
#include <vtkmlike/cont/internal/algorithm/Bits.h>
#include <vtkmlike/cont/internal/algorithm/Scan.h>

namespace vtkmlike::cont::internal
{

namespace
{

struct CountInWord
{
  BitField::ReadPortalType Bits;

  VTKMLIKE_EXEC UInt64 GetWord(Id index) const
  {
    return Bits.GetWord<UInt64>(index) &
      (index + 1 < Bits.GetNumberOfWords<UInt64>() ? ~UInt64{ 0 } : Bits.GetFinalWordMask<UInt64>());
  }

  VTKMLIKE_EXEC Id operator()(Id index) const { return vtkmlike::CountSetBits(GetWord(index)); }
};

struct ListInWord
{
  CountInWord Words;
  const Id* Starts;
  Id* Indices;

  VTKMLIKE_EXEC void operator()(Id index) const
  {
    Id* next = Indices + Starts[index];
    for (UInt64 word = Words.GetWord(index); word != 0; word &= word - 1)
    {
      *next++ = 64 * index + FindFirstSetBit(word) - 1;
    }
  }
};

} // namespace

Id CountSetBits(Launch& launch, const BitField& bits)
{
  const CountInWord count{ bits.PrepareForInput(launch.GetDevice(), launch.GetToken()) };
  return Reduce(launch, make_ArrayHandleImplicit(count, bits.GetNumberOfWords<UInt64>()), Id{ 0 }, Sum{});
}

ArrayHandle<Id> FindSetBits(Launch& launch, const BitField& bits)
{
  const CountInWord count{ bits.PrepareForInput(launch.GetDevice(), launch.GetToken()) };
  const ArrayHandle<Id> starts = Generate(launch, bits.GetNumberOfWords<UInt64>(), count);
  const Id total = Scan<ScanKind::Exclusive>(launch, starts, starts, Sum{}, 0);
  const ArrayHandle<Id> indices;
  ForEach(launch, starts.GetNumberOfValues(),
          ListInWord{ count, ToRead(launch, starts).GetArray(), ToWrite(launch, indices, total).GetArray() });
  return indices;
}

} // namespace vtkmlike::cont::internal
