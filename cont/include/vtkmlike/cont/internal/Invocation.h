// The path of one call: check the arguments, prepare them, and run the worklet over them.
#pragma once

#include <vtkmlike/cont/internal/Arguments.h>
#include <vtkmlike/cont/internal/RunCall.h>
#include <vtkmlike/cont/internal/SignatureChecks.h>

namespace vtkmlike::cont::internal
{

using vtkmlike::internal::At;
using vtkmlike::internal::Tuple;

template <typename Tag, typename Argument>
using FetchFor = decltype(Tag::Prepare(std::declval<Argument&>(), std::declval<const ArgumentContext&>()));

template <typename Worklet, typename Domain>
concept RunsOver = requires(Domain& domain) { Worklet::GetRange(domain); };

/// The worklet's ExecutionSignature. Without one, it gets each argument in turn.
template <typename Worklet, std::size_t... Is>
auto* GetExecutionSignature(std::index_sequence<Is...>)
{
  if constexpr (requires { typename Worklet::ExecutionSignature; })
  {
    return static_cast<typename Worklet::ExecutionSignature*>(nullptr);
  }
  else
  {
    return static_cast<void (*)(exec::internal::Arg<Is + 1>...)>(nullptr);
  }
}

template <typename Tag, typename Argument>
void CheckArgument([[maybe_unused]] const Argument& argument, [[maybe_unused]] const ArgumentContext& context)
{
  if constexpr (requires { Tag::Check(argument, context); })
  {
    Tag::Check(argument, context);
  }
}

/// Arguments that are read are prepared first, since preparing an output may discard an array that is also an
/// input.
template <typename Tag, typename Argument>
auto PrepareIfRead([[maybe_unused]] Argument& argument, [[maybe_unused]] const ArgumentContext& context)
{
  if constexpr (Tag::Use.IsRead)
  {
    return Tag::Prepare(argument, context);
  }
  else
  {
    return nullptr;
  }
}

template <typename Tag, typename Argument, typename Prepared>
auto PrepareRest([[maybe_unused]] Argument& argument,
                 [[maybe_unused]] const ArgumentContext& context,
                 [[maybe_unused]] const Prepared& prepared)
{
  if constexpr (Tag::Use.IsRead)
  {
    return prepared;
  }
  else
  {
    return Tag::Prepare(argument, context);
  }
}

inline namespace VTKMLIKE_BUILD
{

template <typename Worklet, typename Control, typename Positions>
struct Invocation;

template <typename Worklet, typename... Tags, std::size_t... Is>
struct Invocation<Worklet, void(Tags...), std::index_sequence<Is...>>
{
  using Signature =
    std::remove_pointer_t<decltype(GetExecutionSignature<Worklet>(std::index_sequence<Is...>{}))>;
  static constexpr std::size_t DomainIndex = Worklet::InputDomain::Index;

  template <typename... Arguments>
  using RangeFor =
    decltype(Worklet::GetRange(std::declval<vtkmlike::internal::TypeAt<DomainIndex, Arguments...>&>()));

  template <typename... Arguments>
  static constexpr bool Accepts()
  {
    if constexpr (sizeof...(Tags) != sizeof...(Arguments))
    {
      static_assert(
        sizeof...(Tags) == sizeof...(Arguments),
        "The number of arguments differs from the number of tags in the worklet's ControlSignature.");
      return false;
    }
    else if constexpr (DomainIndex >= sizeof...(Tags))
    {
      static_assert(DomainIndex < sizeof...(Tags),
                    "InputDomain is a placeholder past the last argument of the ControlSignature.");
      return false;
    }
    else if constexpr (!CheckPlaceholders<sizeof...(Tags)>(static_cast<Signature*>(nullptr)) ||
                       !(Tags::template Accepts<std::remove_const_t<Arguments>>() && ...))
    {
      return false;
    }
    else if constexpr (!RunsOver<Worklet, vtkmlike::internal::TypeAt<DomainIndex, Arguments...>>)
    {
      static_assert(sizeof...(Tags) == 0,
                    "The InputDomain argument is not what this kind of worklet runs over: an array for a "
                    "map, a structured cell set for a neighbourhood.");
      return false;
    }
    else
    {
      return CheckCall<Worklet, typename RangeFor<Arguments...>::Indices, FetchFor<Tags, Arguments>...>(
        static_cast<Signature*>(nullptr));
    }
  }

  template <typename... Arguments>
  static void Run(DeviceAdapterId device, const Worklet& worklet, Arguments&... arguments)
  {
    Launch launch(ResolveDevice(device), NameOf<Worklet>());
    const auto range = Worklet::GetRange(At<DomainIndex>(Tuple<Arguments&...>{ { arguments }... }));
    const Id count = range.GetCount();
    const ArgumentContext contexts[] = { { launch, int{ Is + 1 }, Tags::Name, count, count,
                                           range.GetGrid() }... };

    (CheckArgument<Tags>(arguments, contexts[Is]), ...);
    if constexpr (((Tags::Use.IsField && Tags::Use.IsWritten) || ...))
    {
      Region regions[(RegionCountOf<std::remove_const_t<Arguments>> + ... + 1)];
      Region* next = regions;
      const Footprint footprints[] = { GetFootprint<Tags>(arguments, next)... };
      if (MayShareMemory(regions, next))
      {
        CheckOverlaps(launch.GetName(), footprints, sizeof...(Tags));
      }
    }

    const Tuple<decltype(PrepareIfRead<Tags>(arguments, contexts[Is]))...> inputs{ { PrepareIfRead<Tags>(
      arguments, contexts[Is]) }... };
    using Call = exec::internal::WorkletCall<Worklet, Signature, typename decltype(range)::Indices,
                                             Tuple<FetchFor<Tags, Arguments>...>>;
    RunCall(launch, Call{ worklet, { { PrepareRest<Tags>(arguments, contexts[Is], At<Is>(inputs)) }... } },
            range);
    launch.Finish();
  }
};

} // namespace VTKMLIKE_BUILD
} // namespace vtkmlike::cont::internal
