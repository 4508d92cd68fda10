#pragma once

#include <vtkmlike/Types.h>
#include <vtkmlike/internal/Tuple.h>

namespace vtkmlike
{

/// A list of types, for templates to work on. ListSize, ListAppend and the like compute with it, and
/// ListForEach visits its types.
template <typename... Types>
struct List
{
};

/// The list of no types.
using ListEmpty = List<>;

namespace internal
{

template <typename... Lists>
struct Joined
{
  using Type = List<>;
};

template <typename... Ts>
struct Joined<List<Ts...>>
{
  using Type = List<Ts...>;
};

template <typename... First, typename... Second, typename... Rest>
struct Joined<List<First...>, List<Second...>, Rest...> : Joined<List<First..., Second...>, Rest...>
{
};

template <typename L>
struct Listed;

template <typename... Ts>
struct Listed<List<Ts...>>
{
  static constexpr IdComponent Size = sizeof...(Ts);

  template <template <typename...> class Target>
  struct Apply
  {
    using Type = Target<Ts...>;
  };

  template <template <typename> class Make>
  using Transform = List<Make<Ts>...>;

  template <template <typename> class Test, bool Wanted>
  using Select =
    typename Joined<std::conditional_t<bool{ Test<Ts>::value } == Wanted, List<Ts>, List<>>...>::Type;

  template <typename T>
  static constexpr IdComponent Find()
  {
    IdComponent index = 0;
    return ((std::is_same_v<T, Ts> || (++index, false)) || ...) ? index : -1;
  }

  template <typename T>
  using Has = std::bool_constant<(std::is_same_v<T, Ts> || ...)>;

  template <typename First>
  using After = List<List<First, Ts>...>;
};

template <IdComponent Index, typename... Ts>
TypeAt<Index, std::type_identity<Ts>...> PickType(List<Ts...>);

template <typename T>
using Itself = T;

template <typename L, template <typename, typename> class Op, typename Result>
struct Reduced
{
  using Type = Result;
};

template <typename First, typename... Rest, template <typename, typename> class Op, typename Result>
struct Reduced<List<First, Rest...>, Op, Result> : Reduced<List<Rest...>, Op, Op<Result, First>>
{
};

template <typename T, std::size_t>
using Again = T;

template <typename T, std::size_t... Is>
List<Again<T, Is>...> RepeatType(std::index_sequence<Is...>);

} // namespace internal

/// How many types there are, as `value`.
template <typename L>
using ListSize = std::integral_constant<IdComponent, internal::Listed<L>::Size>;

/// Whether the list has `T`, as `value`.
template <typename L, typename T>
using ListHas = typename internal::Listed<L>::template Has<T>;
/// The index of the first `T` in the list, or -1, as `value`.
template <typename L, typename T>
using ListIndexOf = std::integral_constant<IdComponent, internal::Listed<L>::template Find<T>()>;

/// `Target` with the list's types as its arguments.
template <typename L, template <typename...> class Target>
using ListApply = typename internal::Listed<L>::template Apply<Target>::Type;

/// The type at `Index`.
template <typename L, IdComponent Index>
using ListAt = typename decltype(internal::PickType<Index>(L{}))::type;

/// The lists' types, one list after another.
template <typename... Lists>
using ListAppend = typename internal::Joined<Lists...>::Type;

/// A list of `Count` times `T`.
template <typename T, IdComponent Count>
using ListFill = decltype(internal::RepeatType<T>(std::make_index_sequence<Count>{}));

/// A list of `Make<T>` for each type `T`.
template <typename L, template <typename> class Make>
using ListTransform = typename internal::Listed<L>::template Transform<Make>;

/// The types for which `Test<T>::value` is false.
template <typename L, template <typename> class Test>
using ListRemoveIf = typename internal::Listed<L>::template Select<Test, false>;

/// The types of the first list that the second has too.
template <typename First, typename Second>
using ListIntersect =
  typename internal::Listed<First>::template Select<internal::Listed<Second>::template Has, true>;

/// A list of all pairs `List<A, B>`, with `A` from the first list and `B` from the second.
template <typename First, typename Second>
using ListCross =
  typename ListApply<ListTransform<First, internal::Listed<Second>::template After>, internal::Joined>::Type;

/// Folds the list into one type: `Op<Op<Initial, T0>, T1>` and so on.
template <typename L, template <typename, typename> class Op, typename Initial>
using ListReduce = typename internal::Reduced<L, Op, Initial>::Type;

/// Whether `Test<T>::value` holds for all the types, as `value`.
template <typename L, template <typename> class Test = internal::Itself>
using ListAll = std::is_same<ListRemoveIf<L, Test>, ListEmpty>;
/// Whether `Test<T>::value` holds for any of the types, as `value`.
template <typename L, template <typename> class Test = internal::Itself>
using ListAny = std::negation<std::is_same<ListRemoveIf<L, Test>, L>>;

/// Calls `function(T{}, arguments...)` for each type in turn.
VTKMLIKE_SUPPRESS_EXEC_WARNINGS
template <typename Function, typename... Ts, typename... Arguments>
VTKMLIKE_EXEC_CONT void ListForEach([[maybe_unused]] Function&& function,
                                    List<Ts...>,
                                    [[maybe_unused]] Arguments&&... arguments)
{
  (function(Ts{}, arguments...), ...);
}

} // namespace vtkmlike
