#pragma once

#include <vtkmlike/Types.h>
#include <vtkmlike/internal/Tuple.h>

namespace vtkmlike
{

/// Values of several types. Unlike std::tuple it works in kernels, and is trivially copyable if they are.
template <typename... Ts>
class Tuple
{
public:
  static constexpr IdComponent Size = sizeof...(Ts);
  template <IdComponent Index>
  using ElementType = internal::TypeAt<Index, Ts...>;

  Tuple() = default;

  VTKMLIKE_SUPPRESS_EXEC_WARNINGS
  template <typename... Us>
    requires(sizeof...(Us) == sizeof...(Ts) && (std::is_constructible_v<Ts, Us> && ...))
  VTKMLIKE_EXEC_CONT Tuple(Us&&... values) // NOLINT(bugprone-forwarding-reference-overload)
    : Members{ { static_cast<Ts>(static_cast<Us&&>(values)) }... }
  {
  }

  /// The member at `Index`, counting from 0.
  template <IdComponent Index>
  VTKMLIKE_EXEC_CONT auto& Get()
  {
    return internal::At<Index>(Members);
  }
  template <IdComponent Index>
  VTKMLIKE_EXEC_CONT const auto& Get() const
  {
    return internal::At<Index>(Members);
  }

  /// Returns `function(first..., members...)`.
  VTKMLIKE_EXEC_CONT decltype(auto) Apply(auto&& function, auto&&... first)
  {
    return ApplyTo(*this, Indices{}, function, first...);
  }
  VTKMLIKE_EXEC_CONT decltype(auto) Apply(auto&& function, auto&&... first) const
  {
    return ApplyTo(*this, Indices{}, function, first...);
  }
  /// Calls `function` with each member in turn.
  VTKMLIKE_EXEC_CONT void ForEach(auto&& function) { VisitEach(*this, Indices{}, function); }
  VTKMLIKE_EXEC_CONT void ForEach(auto&& function) const { VisitEach(*this, Indices{}, function); }
  /// The tuple of what `function` gives for each member.
  VTKMLIKE_EXEC_CONT auto Transform(auto&& function) { return MapEach(*this, Indices{}, function); }
  VTKMLIKE_EXEC_CONT auto Transform(auto&& function) const { return MapEach(*this, Indices{}, function); }

private:
  using Indices = std::make_integer_sequence<IdComponent, Size>;

  VTKMLIKE_SUPPRESS_EXEC_WARNINGS
  template <IdComponent... Is>
  VTKMLIKE_EXEC_CONT static decltype(auto) ApplyTo([[maybe_unused]] auto& self,
                                                   std::integer_sequence<IdComponent, Is...>,
                                                   auto& function,
                                                   auto&... first)
  {
    return function(first..., self.template Get<Is>()...);
  }

  VTKMLIKE_SUPPRESS_EXEC_WARNINGS
  template <IdComponent... Is>
  VTKMLIKE_EXEC_CONT static void VisitEach([[maybe_unused]] auto& self,
                                           std::integer_sequence<IdComponent, Is...>,
                                           [[maybe_unused]] auto& function)
  {
    (function(self.template Get<Is>()), ...);
  }

  VTKMLIKE_SUPPRESS_EXEC_WARNINGS
  template <IdComponent... Is>
  VTKMLIKE_EXEC_CONT static auto MapEach([[maybe_unused]] auto& self,
                                         std::integer_sequence<IdComponent, Is...>,
                                         [[maybe_unused]] auto& function)
  {
    return Tuple<std::decay_t<decltype(function(self.template Get<Is>()))>...>{ function(
      self.template Get<Is>())... };
  }

  internal::Tuple<Ts...> Members;
};

namespace internal
{

template <typename... Ts>
void TakeTuple(const vtkmlike::Tuple<Ts...>&);

template <typename T>
concept AnyTuple = requires(T tuple) { TakeTuple(tuple); };

} // namespace internal

/// A Tuple's number of members, as `value`.
template <typename T>
using TupleSize = std::integral_constant<IdComponent, T::Size>;
/// The type of a Tuple's member at `Index`.
template <IdComponent Index, typename T>
using TupleElement = typename T::template ElementType<Index>;

/// Makes a Tuple of copies of the arguments.
template <typename... Ts>
VTKMLIKE_EXEC_CONT Tuple<std::decay_t<Ts>...> MakeTuple(Ts&&... values)
{
  return { static_cast<Ts&&>(values)... };
}
/// The standard library's spelling of MakeTuple.
template <typename... Ts>
VTKMLIKE_EXEC_CONT auto make_tuple(Ts&&... values)
{
  return MakeTuple(static_cast<Ts&&>(values)...);
}

/// A Tuple's member at `Index`, counting from 0.
template <IdComponent Index>
VTKMLIKE_EXEC_CONT auto& Get(internal::AnyTuple auto&& tuple)
{
  return tuple.template Get<Index>();
}
/// The standard library's spelling of Get.
template <IdComponent Index>
VTKMLIKE_EXEC_CONT auto& get(internal::AnyTuple auto&& tuple)
{
  return tuple.template Get<Index>();
}

/// Calls `function` with `first...` and then a Tuple's members, and returns its result.
VTKMLIKE_EXEC_CONT decltype(auto) Apply(internal::AnyTuple auto&& tuple, auto&& function, auto&&... first)
{
  return tuple.Apply(function, first...);
}

/// Calls `function` with each member in turn.
VTKMLIKE_EXEC_CONT void ForEach(internal::AnyTuple auto&& tuple, auto&& function)
{
  tuple.ForEach(function);
}

/// The tuple of what `function` gives for each member.
VTKMLIKE_EXEC_CONT auto Transform(internal::AnyTuple auto&& tuple, auto&& function)
{
  return tuple.Transform(function);
}

} // namespace vtkmlike
