#pragma once

#include <vtkmlike/worklet/internal/Topology.h>

namespace vtkmlike::worklet
{

template <typename T>
class Keys;

namespace internal
{

struct KeyRange
{
  using Locator = TopologyLocator<exec::internal::AnyLinks>;
  using Indices = decltype(std::declval<Locator>()(ThreadIndices(0)));

  const cont::ArrayHandle<Id>& Offsets;
  const cont::ArrayHandle<Id>& Order;

  Id GetCount() const { return Offsets.GetNumberOfValues() - 1; }
  Id GetIncidentCount() const { return Order.GetNumberOfValues(); }
  static const Id3* GetGrid() { return nullptr; }

  Locator GetLocator(Launch& launch) const
  {
    return Locator{ { GetCount(), Offsets.PrepareForInput(launch.GetDevice(), launch.GetToken()).GetArray(),
                      Order.PrepareForInput(launch.GetDevice(), launch.GetToken()).GetArray() } };
  }
};

struct KeysIn
{
  static constexpr const char* Name = "KeysIn";
  static constexpr ArgumentUse Use{};

  template <typename Argument>
  static constexpr bool Accepts()
  {
    constexpr bool isKeys = requires { typename Argument::KeyType; };
    static_assert(isKeys, "A KeysIn argument must be a worklet::Keys.");
    return isKeys;
  }

  static auto Prepare(const auto& keys, const ArgumentContext& context)
  {
    return FieldIn::Prepare(keys.GetUniqueKeys(), context);
  }
};

inline namespace VTKMLIKE_BUILD
{

template <typename Call>
void RunCall(Launch& launch, Call call, const KeyRange& range)
{
  cont::internal::RunIndirect(launch, std::move(call), range.GetLocator(launch), range.GetCount());
}

} // namespace VTKMLIKE_BUILD

} // namespace internal

/// The base of a worklet that runs once for each different key, with the values that have it.
class WorkletReduceByKey : public WorkletBase
{
public:
  /// A Keys, which is the input domain. The worklet gets the key.
  using KeysIn = internal::KeysIn;

  /// An array with one value for each place. The worklet gets those of its key, like a Vec.
  using ValuesIn = internal::IncidentTag<true, false>;
  using ValuesOut = internal::IncidentTag<false, true>;
  using ValuesInOut = internal::IncidentTag<true, true>;

  /// An array with one value for each different key.
  using ReducedValuesIn = FieldIn;
  using ReducedValuesOut = FieldOut;
  using ReducedValuesInOut = FieldInOut;

  /// In an ExecutionSignature: how many values have the key.
  using ValueCount = exec::internal::IncidentCount;

  /// For the library's use.
  template <typename T>
  static internal::KeyRange GetRange(const Keys<T>& domain)
  {
    return internal::KeyRange{ domain.GetOffsets(), domain.GetSortedValuesMap() };
  }
};

} // namespace vtkmlike::worklet
