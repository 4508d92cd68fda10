// Numbers the outputs that words of bits give. Words are counted in groups, so that only the groups' totals
// are scanned and a word keeps two bytes.
#pragma once

#include "Addresses.h"

#if VTKMLIKE_COMPILES_CUDA
#include "cuda/TallyKernel.h"
#endif

#include <array>

namespace vtkmlike::filter::internal
{

/// On a GPU a group is a warp.
inline constexpr int GroupWords = 32;

/// Where each word's outputs of one kind start. It lasts as long as the launch.
struct WordStarts
{
  /// Every third is of this kind. There is one more than there are groups.
  const Id* OfGroups;
  /// From the start of the word's group. It covers whole groups.
  const UInt16* Within;
  Id Groups;
  Id Total;

  VTKMLIKE_INLINE Id GetGroupStart(Id group) const { return OfGroups[3 * group]; }
  VTKMLIKE_INLINE Id operator[](Id word) const { return GetGroupStart(word >> 5) + Within[word]; }
};

/// Counts of up to three kinds, 16 bits each, which one addition sums.
template <IdComponent Kinds, typename Count>
struct PackedCounts
{
  using Packed = std::conditional_t<Kinds <= 2, UInt32, UInt64>;

  Count CountWord;
  Id Words;
  Id Groups;
  UInt16* Within;
  Id3* Totals;

  VTKMLIKE_INLINE Packed Get(Id word) const
  {
    Packed packed = 0;
    if (word < Words)
    {
      const Vec<int, Kinds> counts = CountWord(word);
      for (IdComponent kind = 0; kind < Kinds; ++kind)
      {
        packed |= Packed{ static_cast<UInt32>(counts[kind]) } << 16 * kind;
      }
    }
    return packed;
  }

  VTKMLIKE_INLINE void SetStart(Id word, Packed before) const
  {
    for (IdComponent kind = 0; kind < Kinds; ++kind)
    {
      Within[kind * GroupWords * Groups + word] = static_cast<UInt16>(before >> 16 * kind);
    }
  }

  VTKMLIKE_INLINE void SetTotal(Id group, UInt64 total) const
  {
    Totals[group] = { static_cast<UInt16>(total), static_cast<UInt16>(total >> 16),
                      static_cast<UInt16>(total >> 32) };
  }

  void RunGroups(Id begin, Id end) const
  {
    const PackedCounts own = *this;
    for (Id group = begin; group < end; ++group)
    {
      Packed total = 0;
      for (Id word = GroupWords * group; word < GroupWords * (group + 1); ++word)
      {
        own.SetStart(word, total);
        total += own.Get(word);
      }
      own.SetTotal(group, total);
    }
  }
};

/// `count(word)` gives a Vec of how many outputs of each kind the word has, at most 255.
template <IdComponent Kinds, typename Count>
auto Tally(Launch& launch, Id words, const Count& count)
{
  const Id groups = DivideUp(words, GroupWords);
  const ArrayHandle<Id3> totals;
  const PackedCounts<Kinds, Count> counts{ count, words, groups,
                                           Scratch<UInt16>(launch, Kinds * GroupWords * groups),
                                           Write(launch, totals, groups) };
#if VTKMLIKE_COMPILES_CUDA
  if (launch.IsOnCuda())
  {
    StartWarps(launch, TallyKernel<PackedCounts<Kinds, Count>>, groups, counts);
  }
  else
#endif
  {
    RunRangesWidely(launch, groups, [&](Id begin, Id end) { counts.RunGroups(begin, end); });
  }

  const ArrayHandle<Id3> offsets;
  const Id3 sums = ToOffsets(launch, totals, offsets);
  const Id* const ofGroups = reinterpret_cast<const Id*>(Read(launch, offsets));
  std::array<WordStarts, std::size_t{ Kinds }> starts;
  for (IdComponent kind = 0; WordStarts & one : starts)
  {
    one = { ofGroups + kind, counts.Within + kind * GroupWords * groups, groups, sums[kind] };
    ++kind;
  }
  return starts;
}

} // namespace vtkmlike::filter::internal
