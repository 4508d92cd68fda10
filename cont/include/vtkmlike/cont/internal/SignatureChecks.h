// The compile-time checks on a worklet's operator(). Each check returns false after its static_assert fails,
// so that the caller instantiates nothing more and the sentence is all that the user reads.
#pragma once

#include <vtkmlike/exec/internal/Call.h>

namespace vtkmlike::cont::internal
{

template <typename Placeholder>
concept ArgumentPlaceholder = requires { Placeholder::Index; };

template <typename Placeholder, std::size_t ArgumentCount>
constexpr bool IsInRange()
{
  if constexpr (ArgumentPlaceholder<Placeholder>)
  {
    return Placeholder::Index < ArgumentCount;
  }
  else
  {
    return true;
  }
}

template <std::size_t ArgumentCount, typename Result, typename... Parameters>
constexpr bool CheckPlaceholders(Result (*)(Parameters...))
{
  constexpr bool inRange =
    IsInRange<Result, ArgumentCount>() && (IsInRange<Parameters, ArgumentCount>() && ...);
  static_assert(inRange,
                "The ExecutionSignature has a placeholder past the last argument of the ControlSignature.");
  return inRange;
}

/// Binds to a reference of any deduced type, but cannot be passed by value.
struct Uncopyable
{
  Uncopyable(const Uncopyable&) = delete;
  VTKMLIKE_EXEC_CONT Uncopyable& operator=(const auto&);
};

/// Reports that operator() cannot be called. The compiler prints this template's arguments, which shows the
/// user what operator() was given.
template <bool IsExplained, typename... Types>
struct Supplied
{
  static_assert(IsExplained,
                "operator() cannot be called with the number and types of values that the ExecutionSignature "
                "gives it. They are listed in Supplied<...>.");
};

template <typename Worklet, typename Signature, typename Indices, typename Positions, typename... Fetches>
struct CallCheck;

template <typename Worklet,
          typename Result,
          typename... Parameters,
          typename Indices,
          std::size_t... Ps,
          typename... Fetches>
struct CallCheck<Worklet, Result(Parameters...), Indices, std::index_sequence<Ps...>, Fetches...>
{
  using Item = exec::internal::Tuple<exec::internal::LoadedFrom<Fetches, Indices>...>;

  template <typename Placeholder>
  using Passed = decltype(Placeholder::Select(std::declval<Item&>(), std::declval<const Indices&>()));

  template <typename Placeholder>
  static constexpr bool IsOutputField()
  {
    if constexpr (ArgumentPlaceholder<Placeholder>)
    {
      return exec::internal::StoringFetch<exec::internal::TypeAt<Placeholder::Index, Fetches...>>;
    }
    else
    {
      return false;
    }
  }

  template <typename Self, typename... Arguments>
  static constexpr bool Takes = std::is_invocable_v<Self&, Arguments...>;

  template <std::size_t Position, typename Probe>
  static constexpr bool TakesAt =
    Takes<const Worklet, std::conditional_t<Ps == Position, Probe, Passed<Parameters>>...>;

  /// Whether operator() takes an output field by value or const reference, so that writing it would have no
  /// effect. Such a parameter accepts a temporary. So does `auto&&`, which is fine, and is told apart by also
  /// accepting an Uncopyable.
  template <std::size_t Position, typename Placeholder>
  static constexpr bool LosesOutput()
  {
    if constexpr (IsOutputField<Placeholder>())
    {
      using Value = std::remove_reference_t<Passed<Placeholder>>;
      if constexpr (!exec::internal::WriteThrough<Value> && TakesAt<Position, Value>)
      {
        return !TakesAt<Position, Uncopyable&>;
      }
    }
    return false;
  }

  static constexpr bool IsCallable = Takes<const Worklet, Passed<Parameters>...>;

  static constexpr bool Passes()
  {
    if constexpr (!IsCallable)
    {
      constexpr bool isNotConst = Takes<Worklet, Passed<Parameters>...>;
      constexpr bool changesInput =
        !isNotConst && Takes<Worklet, std::remove_cvref_t<Passed<Parameters>>&...>;
      static_assert(!isNotConst,
                    "A worklet's operator() must be const, because all items share one worklet.");
      static_assert(!changesInput,
                    "operator() takes an input as a mutable reference; take it by value or const reference, "
                    "or tag it as InOut.");
      [[maybe_unused]] const Supplied<isNotConst || changesInput, Passed<Parameters>...> supplied;
      return false;
    }
    else
    {
      constexpr bool losesOutput = (LosesOutput<Ps, Parameters>() || ...);
      constexpr bool resultIsKept = std::is_void_v<Result> || IsOutputField<Result>();
      static_assert(!losesOutput,
                    "operator() takes an output field by value or const reference, so nothing would be "
                    "written; take it as a mutable reference.");
      static_assert(
        resultIsKept,
        "The ExecutionSignature sends the return value to an argument that is not an output field.");
      return !losesOutput && resultIsKept;
    }
  }
};

template <typename Worklet, typename Indices, typename... Fetches, typename Result, typename... Parameters>
constexpr bool CheckCall(Result (*)(Parameters...))
{
  return CallCheck<Worklet, Result(Parameters...), Indices, std::index_sequence_for<Parameters...>,
                   Fetches...>::Passes();
}

/// Whether operator() takes those values. It reports nothing.
template <typename Worklet, typename Indices, typename... Fetches, typename Result, typename... Parameters>
constexpr bool CanCall(Result (*)(Parameters...))
{
  return CallCheck<Worklet, Result(Parameters...), Indices, std::index_sequence_for<Parameters...>,
                   Fetches...>::IsCallable;
}

} // namespace vtkmlike::cont::internal
