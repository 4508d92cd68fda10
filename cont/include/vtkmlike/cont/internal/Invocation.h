// The path of one call: check the arguments, prepare them, and run the worklet over them.
#pragma once

#include <vtkmlike/cont/internal/Arguments.h>
#include <vtkmlike/cont/internal/Scattering.h>
#include <vtkmlike/cont/internal/SignatureChecks.h>
#include <vtkmlike/cont/internal/StandIns.h>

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

template <typename Range>
Id CountIncident([[maybe_unused]] const Range& range)
{
  if constexpr (requires { range.GetIncidentCount(); })
  {
    return range.GetIncidentCount();
  }
  else
  {
    return 0;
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

/// Stands for a scatter or a mask that the caller did not pass. Being in this namespace, it lets
/// argument-dependent lookup find all overloads of Invoke.
struct NotGiven
{
};

template <typename Given, typename Wanted>
concept Supplies = std::is_same_v<Given, Wanted> ||
  (std::is_same_v<Given, NotGiven> && std::is_default_constructible_v<Wanted>);

template <typename T, typename Base>
concept Derived = std::is_base_of_v<Base, T>;

/// Checks and runs one call of a worklet whose ControlSignature is `Control`.
template <typename Worklet, typename Control, typename Positions>
struct Invocation;

/// Replaces arguments of unknown type with typed ones before the Invocation. It is used for a worklet that
/// has a DispatchedTag or FastCells, and is defined in worklet/internal/Dispatcher.h.
template <typename Worklet, typename Control, typename Positions>
struct Dispatcher;

template <typename Tag>
concept DispatchedTag = Tag::IsDispatched;

template <typename Worklet, typename... Tags>
constexpr auto* GetDispatcher(void (*)(Tags...))
{
  if constexpr ((DispatchedTag<Tags> || ...) || requires { typename Worklet::FastCells; })
  {
    return static_cast<Dispatcher<Worklet, void(Tags...), std::index_sequence_for<Tags...>>*>(nullptr);
  }
  else
  {
    return static_cast<void*>(nullptr);
  }
}

template <typename Worklet, typename... Tags, std::size_t... Is>
struct Invocation<Worklet, void(Tags...), std::index_sequence<Is...>>
{
  using Signature =
    std::remove_pointer_t<decltype(GetExecutionSignature<Worklet>(std::index_sequence<Is...>{}))>;
  using Scatter = typename Worklet::ScatterType;
  using Mask = typename Worklet::MaskType;
  static constexpr bool IsDirect = IsOneForOne<Scatter, Mask>;
  static constexpr std::size_t TagCount = sizeof...(Tags);
  static constexpr std::size_t DomainIndex = Worklet::InputDomain::Index;

  template <typename... Arguments>
  using RangeFor =
    decltype(Worklet::GetRange(std::declval<vtkmlike::internal::TypeAt<DomainIndex, Arguments...>&>()));

  /// Whether the worklet's operator() can be called for these arguments. It reports nothing.
  template <typename... Arguments>
  static constexpr bool Calls()
  {
    return CanCall<Worklet, IndicesOf<RangeFor<Arguments...>, Scatter, Mask>, FetchFor<Tags, Arguments>...>(
      static_cast<Signature*>(nullptr));
  }

  /// Makes all compile-time checks. It returns false after the first static_assert that fails.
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
      return CheckCall<Worklet, IndicesOf<RangeFor<Arguments...>, Scatter, Mask>,
                       FetchFor<Tags, Arguments>...>(static_cast<Signature*>(nullptr));
    }
  }

  template <typename... Arguments>
  static void Run(DeviceAdapterId device,
                  const Worklet& worklet,
                  const Scatter& scatter,
                  const Mask& mask,
                  Arguments&... arguments)
  {
    // A domain of unknown kind is first cast to one that has a faster loop, if it is that.
    auto& domain = At<DomainIndex>(Tuple<Arguments&...>{ { arguments }... });
    if constexpr (requires { Worklet::GetFastRange(domain); })
    {
      if (const auto range = Worklet::GetFastRange(domain); range.GetCount() > 0)
      {
        return RunOver(range, device, worklet, scatter, mask, arguments...);
      }
    }
    RunOver(Worklet::GetRange(domain), device, worklet, scatter, mask, arguments...);
  }

  template <typename Range, typename... Arguments>
  static void RunOver(const Range& range,
                      DeviceAdapterId device,
                      const Worklet& worklet,
                      const Scatter& scatter,
                      const Mask& mask,
                      Arguments&... arguments)
  {
    Launch launch(ResolveDevice(device), NameOf<Worklet>());
    const Id count = range.GetCount();
    const Id outputs = scatter.GetCount(count);
    [[maybe_unused]] const Id items = mask.GetCount(outputs);
    const ArgumentContext contexts[] = {
      { launch, int{ Is + 1 }, Tags::Name, count, outputs, CountIncident(range), range.GetGrid(),
        std::is_same_v<Scatter, ScatterIdentity>, !std::is_same_v<Mask, MaskNone> }...
    };

    (CheckArgument<Tags>(arguments, contexts[Is]), ...);
    if constexpr (((Tags::Use.IsField && Tags::Use.IsWritten) || ...))
    {
      Region regions[(RegionCountOf<std::remove_const_t<Arguments>> + ... + 1)];
      Region* next = regions;
      const Footprint footprints[] = { GetFootprint<Tags>(arguments, next, contexts[Is])... };
      if (MayShareMemory(regions, next))
      {
        CheckOverlaps(launch.GetName(), footprints, sizeof...(Tags));
      }
    }

    const Tuple<decltype(PrepareIfRead<Tags>(arguments, contexts[Is]))...> inputs{ { PrepareIfRead<Tags>(
      arguments, contexts[Is]) }... };
    using Call = exec::internal::WorkletCall<Worklet, Signature, IndicesOf<Range, Scatter, Mask>,
                                             Tuple<FetchFor<Tags, Arguments>...>>;
    Call call{ worklet, { { PrepareRest<Tags>(arguments, contexts[Is], At<Is>(inputs)) }... } };
    if constexpr (IsDirect)
    {
      RunCall(launch, std::move(call), range);
    }
    else
    {
      RunScattered(launch, std::move(call), range, scatter, mask, items);
    }
    launch.Finish();
  }
};

/// Whether the worklet can take its coordinates only as floats, as when they share a template parameter with
/// an output of floats.
template <typename Call, typename... Arguments>
concept NeedsFloatPoints = (DoublePoints<Arguments> || ...) && requires {
  requires sizeof...(Arguments) == Call::TagCount;
  requires !Call::template Calls<Arguments...>();
  requires Call::template Calls<std::remove_reference_t<decltype(Narrowed(std::declval<Arguments&>()))>...>();
};

template <typename Wanted, typename Given>
decltype(auto) OrDefault([[maybe_unused]] const Given& given)
{
  if constexpr (std::is_same_v<Given, NotGiven>)
  {
    return Wanted{};
  }
  else
  {
    return given;
  }
}

template <typename Worklet, typename Scatter, typename Mask, typename... Arguments>
void Invoke(DeviceAdapterId device,
            const Worklet& worklet,
            const Scatter& scatter,
            const Mask& mask,
            Arguments&... arguments)
{
  using Call = Invocation<Worklet, typename Worklet::ControlSignature, std::index_sequence_for<Arguments...>>;
  using WantedScatter = typename Worklet::ScatterType;
  using WantedMask = typename Worklet::MaskType;
  using Dispatch = std::remove_pointer_t<decltype(GetDispatcher<Worklet>(
    static_cast<typename Worklet::ControlSignature*>(nullptr)))>;
  if constexpr (!Supplies<Scatter, WantedScatter> || !Supplies<Mask, WantedMask>)
  {
    static_assert(
      sizeof(Worklet) == 0,
      "Pass an object of the worklet's ScatterType and MaskType, if it has those, before its arguments.");
  }
  else if constexpr (!std::is_void_v<Dispatch>)
  {
    Dispatch{ ResolveDevice(device), worklet, OrDefault<WantedScatter>(scatter), OrDefault<WantedMask>(mask) }
      .Run(arguments...);
  }
  else if constexpr (NeedsFloatPoints<Call, Arguments...>)
  {
    [&](auto&&... narrowed) { Invoke(device, worklet, scatter, mask, narrowed...); }(Narrowed(arguments)...);
  }
  else if constexpr (Call::template Accepts<Arguments...>())
  {
    Call::Run(device, worklet, OrDefault<WantedScatter>(scatter), OrDefault<WantedMask>(mask), arguments...);
  }
}

/// Takes a scatter or a mask off the front of the arguments.
template <typename Worklet, typename Mask, Derived<ScatterBase> Scatter, typename... Arguments>
void Invoke(DeviceAdapterId device,
            const Worklet& worklet,
            const NotGiven&,
            const Mask& mask,
            Scatter& scatter,
            Arguments&... arguments)
{
  Invoke(device, worklet, scatter, mask, arguments...);
}

template <typename Worklet, typename Scatter, Derived<MaskBase> Mask, typename... Arguments>
void Invoke(DeviceAdapterId device,
            const Worklet& worklet,
            const Scatter& scatter,
            const NotGiven&,
            Mask& mask,
            Arguments&... arguments)
{
  Invoke(device, worklet, scatter, mask, arguments...);
}

} // namespace VTKMLIKE_BUILD
} // namespace vtkmlike::cont::internal
