#pragma once

#include <vtkmlike/worklet/internal/Topology.h>

namespace vtkmlike::worklet
{

template <typename T>
class Keys;

namespace internal
{

/// The items of a WorkletReduceByKey. A key's values are its incident elements, as a point's cells are.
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

/// The base of a worklet that runs once for each distinct key, and sees all the values that have that key. It
/// also has the tags of WorkletBase.
///
/// ```cpp
/// struct SumByKey : worklet::WorkletReduceByKey
/// {
///   using ControlSignature = void(KeysIn, ValuesIn, ReducedValuesOut);
///   using ExecutionSignature = void(ValueCount, _2, _3);
///
///   template <typename Values>
///   VTKMLIKE_EXEC void operator()(IdComponent count, const Values& group, float& sum) const
///   {
///     for (IdComponent i = 0; i < count; ++i)
///     {
///       sum += group[i];
///     }
///   }
/// };
///
/// cont::Invoker{}(SumByKey{}, worklet::Keys<Id>(keys), values, sums);
/// ```
class WorkletReduceByKey : public WorkletBase
{
public:
  /// The caller passes a Keys, which is the input domain. The worklet receives its key.
  using KeysIn = internal::KeysIn;

  /// The caller passes an array as long as the one that the Keys was made from. The worklet receives the
  /// values that have its key, in their original order, in an object that is used like a Vec.
  using ValuesIn = internal::IncidentTag<true, false>;
  /// The caller passes an array, which is resized to the length of the one that the Keys was made from. The
  /// worklet receives the values that have its key, in an object like a Vec whose components it assigns.
  using ValuesOut = internal::IncidentTag<false, true>;
  /// As ValuesIn, but the worklet may also assign to the components.
  using ValuesInOut = internal::IncidentTag<true, true>;

  /// The caller passes an array with one value for each distinct key, in ascending order of the keys. The
  /// worklet receives its key's value.
  using ReducedValuesIn = FieldIn;
  /// The caller passes an array, which is resized to one value for each distinct key. The worklet receives a
  /// reference to its key's value, which starts as zero.
  using ReducedValuesOut = FieldOut;
  /// As ReducedValuesIn, but the worklet receives a reference through which it may change the value.
  using ReducedValuesInOut = FieldInOut;

  /// In an ExecutionSignature: how many values have the key, as an IdComponent.
  using ValueCount = exec::internal::IncidentCount;

  /// For the library's use.
  template <typename T>
  static internal::KeyRange GetRange(const Keys<T>& domain)
  {
    return internal::KeyRange{ domain.GetOffsets(), domain.GetSortedValuesMap() };
  }
};

} // namespace vtkmlike::worklet
