// Where an array's smallest or largest number is.
#pragma once

#include <vtkmlike/cont/internal/algorithm/Reduce.h>

namespace vtkmlike::cont::internal
{

template <typename T>
struct Placed
{
  T Value;
  Id Index;
};

template <typename Portal>
struct PlacedPortal
{
  using ValueType = Placed<typename Portal::ValueType>;

  Portal Values;

  VTKMLIKE_INLINE ValueType Get(Id index) const { return { Values.Get(index), index }; }
};

/// The operands stay in order, so the first wins a tie.
template <bool WantsLargest>
struct KeepExtreme
{
  template <typename T>
  VTKMLIKE_INLINE Placed<T> operator()(const Placed<T>& first, const Placed<T>& second) const
  {
    const bool isBetter = WantsLargest ? second.Value > first.Value : second.Value < first.Value;
    return isBetter || first.Value != first.Value ? second : first;
  }
};

inline namespace VTKMLIKE_BUILD
{

template <bool WantsLargest, typename In>
Id FindExtreme(Launch& launch, const In& input)
{
  static_assert(std::is_arithmetic_v<ValueOf<In>>, "ArgMin and ArgMax need an array of numbers.");
  const PlacedPortal<typename In::ReadPortalType> placed{ ToRead(launch, input) };
  if (input.GetNumberOfValues() == 0)
  {
    return -1;
  }
  const auto best =
    ReducePortal<Placed<ValueOf<In>>>(launch, placed, input.GetNumberOfValues(), KeepExtreme<WantsLargest>{});
  return best.Value == best.Value ? best.Index : -1;
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::cont::internal
