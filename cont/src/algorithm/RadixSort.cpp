// The host's radix sort. One pass by the highest digit deals the keys into buckets that fit a core's cache,
// and each bucket is then finished there, so that main memory sees each key about three times whatever its
// length.
#include "RadixKeys.h"
#include <vtkmlike/cont/RuntimeDeviceInformation.h>
#include <vtkmlike/cont/internal/algorithm/Map.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>

namespace vtkmlike::cont::internal
{

namespace
{

constexpr int MaxDigitBits = 11;
/// The digit for passes within the cache. It has so few buckets that the lines being written all stay in the
/// level 1 cache.
constexpr int CachedDigitBits = 8;
constexpr Id CachedBytes = Id{ 1 } << 20;
constexpr Id InsertionCount = 24;
/// The fewest keys that are worth a thread.
constexpr Id ChunkCount = Id{ 1 } << 15;

using Counts = std::array<Id, std::size_t{ 1 } << MaxDigitBits>;

int BitWidth(UInt64 value)
{
  return 64 - std::countl_zero(value);
}

/// Maps each key to its rank, an unsigned integer in the same order, and takes `Bits` bits of that from bit
/// `Shift` up.
template <typename Key>
struct Digit
{
  using Rank = std::conditional_t<sizeof(Key) == 8, UInt64, UInt32>;

  Rank Flips;
  Rank Lowest = 0;
  int Shift = 0;
  int Bits = 0;

  Rank RankOf(Key key) const
  {
    if constexpr (std::is_floating_point_v<Key>)
    {
      constexpr Rank sign = Rank{ 1 } << (8 * sizeof(Key) - 1);
      const Rank magnitude = std::bit_cast<Rank>(key) & ~sign;
      const Rank ordered = std::signbit(key) ? sign - magnitude : sign + magnitude;
      return (std::isnan(key) ? ~Rank{ 0 } : ordered ^ Flips) - Lowest;
    }
    else
    {
      return (Rank{ key } ^ Flips) - Lowest;
    }
  }

  std::size_t GetBuckets() const { return std::size_t{ 1 } << Bits; }
  std::size_t operator()(Key key) const
  {
    return static_cast<std::size_t>(RankOf(key) >> Shift) & (GetBuckets() - 1);
  }
  Digit At(int shift, int bits) const { return { Flips, Lowest, shift, bits }; }
};

/// Keys with their values.
template <typename Key, typename Value>
struct Items
{
  static constexpr bool HasValues = !std::is_same_v<Value, NoValue>;
  static constexpr Id ItemBytes = sizeof(Key) + (HasValues ? sizeof(Value) : 0);

  Key* Keys;
  Value* Values;

  Items operator+(Id offset) const { return { Keys + offset, HasValues ? Values + offset : nullptr }; }

  void Put(Id index, const Items& from, Id source) const
  {
    Keys[index] = from.Keys[source];
    if constexpr (HasValues)
    {
      Values[index] = from.Values[source];
    }
  }

  void Prefetch(Id index) const
  {
    // As integers, since the place may be past the end.
    __builtin_prefetch(std::bit_cast<void*>(std::bit_cast<std::intptr_t>(Keys + index) + 64), 1, 2);
    if constexpr (HasValues)
    {
      __builtin_prefetch(std::bit_cast<void*>(std::bit_cast<std::intptr_t>(Values + index) + 64), 1, 2);
    }
  }

  void CopyFrom(const Items& from, Id count) const
  {
    if (Keys != from.Keys)
    {
      std::copy_n(from.Keys, count, Keys);
      std::copy_n(from.Values, HasValues ? count : 0, Values);
    }
  }
};

/// A range that is being sorted. Its items are in `From`; `Other` is spare; `Home`, one of the two, gets the
/// result.
template <typename Key, typename Value>
struct Part
{
  using Span = Items<Key, Value>;

  Span From;
  Span Other;
  Span Home;
  Id Count;

  /// A bucket, once the items have been dealt into the spare memory.
  Part Dealt(Id first, Id end) const { return { Other + first, From + first, Home + first, end - first }; }

  /// Calls `body(index, size)` for batches that cover a range. Where the processor lets no load pass a store
  /// whose address is unknown, as in many virtual machines, a batch's loads then wait only once.
  static void InBatches(Id first, Id end, const auto& body)
  {
    for (; first + 8 <= end; first += 8)
    {
      body(first, std::make_index_sequence<8>{});
    }
    for (; first < end; ++first)
    {
      body(first, std::index_sequence<0>{});
    }
  }

  /// Counts the items from `first` to `end` in each bucket.
  void Tally(Id first, Id end, const Digit<Key> digit, Counts& counts) const
  {
    std::fill_n(counts.begin(), digit.GetBuckets(), 0);
    InBatches(first, end,
              [&counts, digit, keys = From.Keys]<std::size_t... Is>(Id index, std::index_sequence<Is...>)
              {
                const std::size_t buckets[] = { digit((keys + index)[Is])... };
                (++counts[buckets[Is]], ...);
              });
  }

  /// Moves the items from `first` to `end` into their buckets in the spare memory; `next` holds each bucket's
  /// next free index. `IsCold` says that the spare memory is not in the cache, so it is prefetched.
  template <bool IsCold>
  void Deal(Id first, Id end, const Digit<Key> digit, Counts& next) const
  {
    InBatches(first, end,
              [&next, digit, from = From, to = Other]<std::size_t... Is>(Id index, std::index_sequence<Is...>)
              {
                Key keys[] = { (from.Keys + index)[Is]... };
                Value values[] = { (Span::HasValues ? (from.Values + index)[Is] : Value{})... };
                const Id places[] = { next[digit(keys[Is])]++... };
                (to.Put(places[Is], Span{ keys, values }, Is), ...);
                if constexpr (IsCold)
                {
                  (to.Prefetch(places[Is]), ...);
                }
              });
  }

  /// Deals all items by `digit`. `ends` gets where each bucket ends.
  template <bool IsCold>
  void DealAll(const Digit<Key>& digit, Counts& ends) const
  {
    Tally(0, Count, digit, ends);
    std::exclusive_scan(ends.begin(), ends.begin() + static_cast<Id>(digit.GetBuckets()), ends.begin(),
                        Id{ 0 });
    Deal<IsCold>(0, Count, digit, ends);
  }

  void SortByInsertion(const Digit<Key>& order) const
  {
    Home.CopyFrom(From, Count);
    Key key{};
    Value value{};
    const Span held{ &key, &value };
    for (Id index = 1; index < Count; ++index)
    {
      held.Put(0, Home, index);
      Id place = index;
      for (; place > 0 && order.RankOf(key) < order.RankOf(Home.Keys[place - 1]); --place)
      {
        Home.Put(place, Home, place - 1);
      }
      Home.Put(place, held, 0);
    }
  }

  /// Sorts on the calling thread. The ranks differ only in their lowest `bits`.
  void Sort(const Digit<Key>& order, int bits) const
  {
    if (Count <= InsertionCount || bits == 0)
    {
      return bits == 0 ? Home.CopyFrom(From, Count) : SortByInsertion(order);
    }
    Counts ends;
    const int digitBits = std::min(BitWidth(static_cast<UInt64>(Count)) - 1, CachedDigitBits);
    const int passes = (bits + digitBits - 1) / digitBits;
    if (passes > 4 || (passes > 1 && Count * Span::ItemBytes > CachedBytes))
    {
      const Digit<Key> digit = order.At(bits - digitBits, digitBits);
      DealAll<true>(digit, ends);
      for (std::size_t bucket = 0; bucket < digit.GetBuckets(); ++bucket)
      {
        Dealt(bucket > 0 ? ends[bucket - 1] : 0, ends[bucket]).Sort(order, digit.Shift);
      }
      return;
    }

    Part part = *this;
    for (int pass = 0; pass < passes; ++pass, part = part.Dealt(0, Count))
    {
      const int shift = bits * pass / passes;
      const Digit<Key> digit = order.At(shift, bits * (pass + 1) / passes - shift);
      if (pass == 0)
      {
        part.template DealAll<true>(digit, ends);
      }
      else
      {
        part.template DealAll<false>(digit, ends);
      }
    }
    Home.CopyFrom(part.From, Count);
  }

  void SortInParallel(Launch& launch, Digit<Key> order, Id threads) const
  {
    using Rank = typename Digit<Key>::Rank;
    const Id chunks = std::clamp(Count / ChunkCount, Id{ 1 }, 4 * threads);
    const auto forEachChunk = [&](const auto& body)
    {
      const Id size = DivideUp(Count, chunks);
      launch.RunTiles(chunks,
                      [&](Id chunk)
                      {
                        body(static_cast<std::size_t>(chunk), std::min(chunk * size, Count),
                             std::min((chunk + 1) * size, Count));
                      });
    };

    // The keys' range, so that the first digit is made of bits that vary.
    order.Lowest = 0;
    std::vector<Rank> lowest(static_cast<std::size_t>(chunks));
    std::vector<Rank> highest(lowest.size());
    forEachChunk([&](std::size_t chunk, Id first, Id end)
                 { FindRange(From.Keys + first, end - first, order, lowest[chunk], highest[chunk]); });
    order.Lowest = *std::min_element(lowest.begin(), lowest.end());
    const int bits = BitWidth(*std::max_element(highest.begin(), highest.end()) - order.Lowest);
    if (chunks == 1 || bits == 0)
    {
      return Sort(order, bits);
    }

    const int digitBits =
      std::min(bits, std::clamp(BitWidth(static_cast<UInt64>(Count)) - 12, 8, MaxDigitBits));
    const Digit<Key> digit = order.At(bits - digitBits, digitBits);
    std::vector<Counts> next(lowest.size());
    forEachChunk([&](std::size_t chunk, Id first, Id end) { Tally(first, end, digit, next[chunk]); });
    std::vector<Part> small;
    std::vector<Part> large;
    Id end = 0;
    for (std::size_t bucket = 0; bucket < digit.GetBuckets(); ++bucket)
    {
      const Id first = end;
      for (Counts& counts : next)
      {
        end += std::exchange(counts[bucket], end);
      }
      (digit.Shift > 0 && end - first > std::max(Count / (4 * threads), 4 * ChunkCount) ? large : small)
        .push_back(Dealt(first, end));
    }
    forEachChunk([&](std::size_t chunk, Id first, Id last) { Deal<true>(first, last, digit, next[chunk]); });

    launch.RunTiles(std::ssize(small),
                    [&](Id index) { small[static_cast<std::size_t>(index)].Sort(order, digit.Shift); });
    for (const Part& part : large)
    {
      part.SortInParallel(launch, order, threads);
    }
  }

  template <typename Rank>
  static void FindRange(const Key* keys, Id count, const Digit<Key> order, Rank& lowest, Rank& highest)
  {
    Rank low = std::numeric_limits<Rank>::max();
    Rank high = 0;
    for (Id index = 0; index < count; ++index)
    {
      low = std::min(low, order.RankOf(keys[index]));
      high = std::max(high, order.RankOf(keys[index]));
    }
    lowest = low;
    highest = high;
  }
};

template <typename Key, typename Value>
void SortOnHost(Launch& launch, const RadixSortJob& job, Key* keys, Value* values)
{
  using Span = Items<Key, Value>;
  using Bits = std::conditional_t<std::is_floating_point_v<Key>, typename Digit<Key>::Rank, Key>;
  const Span data{ keys, values };
  const Span spare{ Scratch<Key>(launch, job.Count),
                    Span::HasValues ? Scratch<Value>(launch, job.Count) : nullptr };
  Part<Key, Value>{ data, spare, data, job.Count }.SortInParallel(launch, { GetFlips<Bits>(job) },
                                                                  GetNumberOfThreads(launch.GetDevice()));
}

} // namespace

void RadixSort(Launch& launch, const RadixSortJob& job)
{
  if (job.Count < 2)
  {
    return;
  }
  if constexpr (DeviceAdapterTagCuda::IsEnabled)
  {
    if (launch.IsOnCuda())
    {
      return cuda::RadixSort(launch, job);
    }
  }
  WithTypes(job, [&](auto* keys, auto* values) { SortOnHost(launch, job, keys, values); });
}

} // namespace vtkmlike::cont::internal
