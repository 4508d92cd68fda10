// Arguments of an Invoker that are replaced by others before the worklet's tags see them.
#pragma once

#include <vtkmlike/cont/internal/Throw.h>

#include <cstddef>
#include <type_traits>

namespace vtkmlike::cont::internal
{

/// An argument of a lambda, which carries its tag.
template <typename Argument>
concept TaggedArgument = requires(Argument argument) {
  argument.Given;
  typename std::remove_cvref_t<Argument>::Tag;
};

/// An argument that stands for another: a pointer, or an object whose `PassToWorklet(use)` calls `use` with
/// the real argument.
template <typename Argument>
concept StandIn =
  std::is_pointer_v<std::remove_cvref_t<Argument>> || std::remove_cvref_t<Argument>::IsStandIn;

/// Calls `use` with what each argument stands for. Each step replaces the first argument and moves it to the
/// back, so the last `Done` are already replaced, and the order is restored at the end.
template <std::size_t Done, typename First, typename... Rest>
void Unwrap(const auto& use, First& first, Rest&... rest)
{
  const auto next = [&](auto&& unwrapped)
  {
    if constexpr (Done == sizeof...(Rest))
    {
      use(rest..., unwrapped);
    }
    else
    {
      Unwrap<Done + 1>(use, rest..., unwrapped);
    }
  };
  if constexpr (std::is_pointer_v<First>)
  {
    if (first == nullptr)
    {
      ThrowBadValue("A worklet's argument is a null pointer.");
    }
    next(*first);
  }
  else if constexpr (StandIn<First>)
  {
    first.PassToWorklet(next);
  }
  else
  {
    next(first);
  }
}

/// The array that a CoordinateSystem gives a worklet. It holds doubles, where VTK-m's holds floats.
/// PointsInFloats is in CoordinateSystem.h.
template <typename Argument>
concept DoublePoints = requires(const Argument& points) { PointsInFloats(points); };

/// Such coordinates as floats, or any other argument as it is.
template <typename Argument>
decltype(auto) Narrowed(Argument& argument)
{
  if constexpr (DoublePoints<Argument>)
  {
    return PointsInFloats(argument);
  }
  else
  {
    return argument;
  }
}

} // namespace vtkmlike::cont::internal
