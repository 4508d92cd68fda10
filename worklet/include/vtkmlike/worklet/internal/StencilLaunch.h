// Turns a neighbourhood worklet into the steps and passes of an iterated stencil, by giving it other tags and
// another range.
#pragma once

#include <vtkmlike/cont/Invoker.h>
#include <vtkmlike/worklet/internal/PassCall.h>
#include <vtkmlike/worklet/internal/RunStep.h>
#include <vtkmlike/worklet/internal/StencilArguments.h>
#include <vtkmlike/worklet/internal/StencilTags.h>

namespace vtkmlike::worklet::internal
{

inline namespace VTKMLIKE_BUILD
{

/// A worklet with one bound argument for each tag after CellSetIn.
template <typename Worklet, typename Signature, typename Positions, typename... Bound>
struct StencilLaunch;

template <typename Worklet, typename Signature, std::size_t... Is, typename... Bound>
struct StencilLaunch<Worklet, Signature, std::index_sequence<Is...>, Bound...>
{
  static constexpr std::size_t States = Signature::States;
  static constexpr std::size_t Outputs = Signature::Outputs;
  static constexpr IdComponent Rank = TypeAt<0, Bound...>::GridRank;

  const Worklet& Work;
  Tuple<const Bound&...> Arguments;

  /// The states, and then the fields.
  std::vector<StencilGrid> GetGrids() const
  {
    std::vector<StencilGrid> grids;
    (AddGrid<Is>(grids), ...);
    return grids;
  }

  /// It refers to this object. Its `Whole` and `Periodic` are for the driver to set.
  StencilScheme GetScheme(const StencilOptions& options) const
  {
    return { .Name = cont::internal::NameOf<Worklet>(),
             .Whole = {},
             .Outputs = Outputs,
             .Periodic = {},
             .Options = options,
             .GpuDepth = decltype(GetShape())::Levels,
             .Run = *this };
  }

  void operator()(const StencilScheme& scheme, const StencilPass& pass) const
  {
    const InPass in{ scheme, pass };
    const cont::Invoker invoke(pass.Device);
    if (pass.Steps == 1)
    {
      const StepRange<Rank> range{ { pass.Extents }, { pass.First, scheme.Whole }, scheme.Options.Radius };
      invoke(Stepped<Worklet, TagFor<Is, true>...>{ Work }, range, ArgumentFor<Is>(in)...);
    }
    else if constexpr (Rank > 1)
    {
      const PassPlan plan{ .First = ToPassAxes<Rank>(pass.First),
                           .End = ToPassAxes<Rank>(pass.First + pass.Extents),
                           .Whole = ToPassAxes<Rank>(scheme.Whole),
                           .Periodic = ToPassAxes<Rank>(scheme.Periodic),
                           .Steps = static_cast<IdComponent>(pass.Steps),
                           .Radius = scheme.Options.Radius };
      const PassRange<Rank, Signature::CountSlots(Signature::Count), States, Outputs, decltype(GetShape())>
        range{ plan, *pass.Outcome };
      invoke(Stepped<Worklet, TagFor<Is, false>...>{ Work }, range, ArgumentFor<Is>(in)...);
    }
  }

private:
  template <std::size_t Index>
  using Tag = typename Signature::template Tag<Index>;

  template <std::size_t Index>
  static constexpr bool IsAround = std::is_same_v<Tag<Index>, FieldInNeighborhood>;

  /// What an argument adds to the `Bytes` of a MarchShape.
  template <std::size_t Index>
  static constexpr std::size_t CountRegisterBytes()
  {
    if constexpr (IsBlocked<Tag<Index>>)
    {
      return Max(sizeof(typename TypeAt<Index, Bound...>::Value), std::size_t{ 4 }) *
        (IsAround<Index> ? 2 : 1);
    }
    return 0;
  }

  /// Returns the MarchShape. A rank of 1 gives one that has no kernel.
  static auto GetShape()
  {
    constexpr bool isUnfit = exec::internal::Large<Worklet> || requires { Worklet::ReadsOffsets; };
    constexpr IdComponent rank = isUnfit ? 1 : Rank;
    return MarchShape<rank, (CountRegisterBytes<Is>() + ...)>{};
  }

  /// Returns a null pointer to the tag (StencilTags.h) that replaces the worklet's own.
  template <std::size_t Index, bool IsSingleStep>
  static auto* ChooseTag()
  {
    if constexpr (IsBlocked<Tag<Index>>)
    {
      // The call's first fetch is the range's.
      constexpr std::size_t from =
        Index < Outputs ? Index + States : (Index < States ? Index - Outputs : Index);
      using Fetch =
        FetchWindow<typename TypeAt<Index, Bound...>::Value, decltype(TypeAt<Index, Bound...>::Outside), Rank,
                    Signature::CountSlots(Index), Index + 1, from + 1, IsAround<Index>>;
      return static_cast<SlotIn<Fetch, States, IsSingleStep>*>(nullptr);
    }
    else if constexpr (Tag<Index>::Use.IsWritten)
    {
      return static_cast<
        SlotOut<typename TypeAt<Index - States, Bound...>::Value, Rank, Index - States, IsSingleStep>*>(
        nullptr);
    }
    else
    {
      return static_cast<Tag<Index>*>(nullptr);
    }
  }

  template <std::size_t Index, bool IsSingleStep>
  using TagFor = std::remove_pointer_t<decltype(ChooseTag<Index, IsSingleStep>())>;

  template <std::size_t Index>
  decltype(auto) ArgumentFor([[maybe_unused]] const InPass& in) const
  {
    if constexpr (IsBlocked<Tag<Index>>)
    {
      return SlotArgument<decltype(TypeAt<Index, Bound...>::Outside)>{ in, At<Index>(Arguments).Outside };
    }
    else if constexpr (Tag<Index>::Use.IsWritten)
    {
      return in;
    }
    else
    {
      return At<Index>(Arguments);
    }
  }

  template <std::size_t Index>
  void AddGrid([[maybe_unused]] std::vector<StencilGrid>& grids) const
  {
    if constexpr (IsBlocked<Tag<Index>>)
    {
      grids.push_back(At<Index>(Arguments).Describe(Index < States || IsAround<Index>));
    }
  }
};

/// The bound argument for the tag at `Index`: a BoundGrid for a state or a field, null for an output, and
/// otherwise the caller's argument.
template <typename Signature, std::size_t Index, typename... Grids, typename Halo>
decltype(auto) BindArgument(const Coupled<Grids...>& states,
                            [[maybe_unused]] const Halo& halo,
                            [[maybe_unused]] const auto& arguments)
{
  constexpr std::size_t outputs = Signature::Outputs;
  constexpr std::size_t further = Signature::States + outputs;
  using Tag = typename Signature::template Tag<Index>;
  if constexpr (Index < outputs)
  {
    return Bind(At<Index>(states.Members), halo);
  }
  else if constexpr (Index < Signature::States)
  {
    const auto newest = Bind(At<Index % outputs>(states.Members), halo);
    return BindAsIs(At<Index>(states.Members), {}, newest.Outside);
  }
  else if constexpr (Index < further)
  {
    return nullptr;
  }
  else if constexpr (IsBlocked<Tag>)
  {
    const auto& field = At<Index - further>(arguments);
    return Bind(field,
                InheritHalo<typename std::remove_cvref_t<decltype(field)>::ValueType>(
                  Bind(At<0>(states.Members), halo).Outside));
  }
  else
  {
    return At<Index - further>(arguments);
  }
}

/// Calls `use(launch)` with the StencilLaunch, unless a check on the types fails.
template <typename Worklet, typename... Grids, typename Halo, typename Use, typename... Arguments>
void WithStencilLaunch(const Worklet& worklet,
                       const Coupled<Grids...>& states,
                       const Halo& halo,
                       const Use& use,
                       const Arguments&... arguments)
{
  using Signature = StencilSignature<typename Worklet::ControlSignature, Coupled<Grids...>, Arguments...>;
  static_assert(exec::internal::AnyHalo<Halo>,
                "A halo is a HaloClamp, HaloConstant, HaloPeriodic, HaloMirror, HaloGhosts or HaloFaces.");
  if constexpr (exec::internal::AnyHalo<Halo> && Signature::Accepts())
  {
    const Tuple<const Arguments&...> further{ { arguments }... };
    [&]<std::size_t... Is>(std::index_sequence<Is...> positions)
    {
      [&]<typename... Bound>(const Bound&... bound) {
        use(StencilLaunch<Worklet, Signature, decltype(positions), Bound...>{ worklet, { { bound }... } });
      }(BindArgument<Signature, Is>(states, halo, further)...);
    }(std::make_index_sequence<Signature::Count>{});
  }
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::worklet::internal
