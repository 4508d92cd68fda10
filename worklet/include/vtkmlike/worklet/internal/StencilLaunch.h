// Turns a neighbourhood worklet into the steps and passes of an iterated stencil, by giving it other tags and
// another range.
#pragma once

#include <vtkmlike/cont/ArrayHandleGrid.h>
#include <vtkmlike/cont/Invoker.h>
#include <vtkmlike/worklet/WorkletPointNeighborhood.h>
#include <vtkmlike/worklet/internal/PassCall.h>
#include <vtkmlike/worklet/internal/StencilDriver.h>

namespace vtkmlike::worklet::internal
{

using vtkmlike::internal::At;
using vtkmlike::internal::Tuple;
using vtkmlike::internal::TypeAt;

/// What Together gives.
template <typename... Grids>
struct Coupled
{
  Tuple<Grids...> Members;
};

template <typename Argument>
concept HasOwnHalo = requires { typename Argument::Inner; };

/// Whether an argument has one value a point, and so is cut into blocks with the grid.
template <typename Tag>
inline constexpr bool IsBlocked = std::is_same_v<Tag, FieldIn> || std::is_same_v<Tag, FieldInNeighborhood>;

/// The halo of a field that has none of its own. Constants and ghosts are the states' alone.
template <typename T, typename Halo>
auto InheritHalo(const Halo& halo)
{
  if constexpr (exec::internal::HasFaces<Halo>)
  {
    HaloFaces<T> faces;
    const auto inherit = [](auto& own, const auto& from)
    {
      own.Kind =
        from.Kind == HaloKind::Periodic || from.Kind == HaloKind::Mirror ? from.Kind : HaloKind::Clamp;
    };
    inherit(faces.X.Low, halo.X.Low);
    inherit(faces.X.High, halo.X.High);
    inherit(faces.Y.Low, halo.Y.Low);
    inherit(faces.Y.High, halo.Y.High);
    inherit(faces.Z.Low, halo.Z.Low);
    inherit(faces.Z.High, halo.Z.High);
    return faces;
  }
  else
  {
    return std::conditional_t < std::is_same_v<Halo, HaloPeriodic> || std::is_same_v<Halo, HaloMirror>, Halo,
           HaloClamp > {};
  }
}

/// What the driver's tags are given.
struct InPass
{
  const StencilScheme& Scheme;
  const StencilPass& Pass;
};

/// The driver has checked the arguments of its tags.
template <bool IsRead>
struct DriverTag
{
  static constexpr const char* Name = "a block";
  static constexpr ArgumentUse Use{ false, IsRead, !IsRead };

  template <typename>
  static constexpr bool Accepts()
  {
    return true;
  }

protected:
  template <typename T, IdComponent Rank>
  static auto ToRead(const GridStorage& block, const ArgumentContext& context)
  {
    return cont::internal::StorageGrid<T, Rank>(block).PrepareForInput(
      { context.GetDevice(), &context.GetToken() });
  }

  template <typename T, IdComponent Rank>
  static auto ToWrite(const StencilPass& pass, std::size_t state, const ArgumentContext& context)
  {
    return cont::internal::StorageGrid<T, Rank>(pass.Next[state].Cut(pass.First, pass.Extents).Values)
      .PrepareForOutput(pass.Extents, { context.GetDevice(), &context.GetToken() });
  }
};

struct RangeIn : DriverTag<true>
{
  static exec::internal::FetchNothing Prepare(const auto&, const ArgumentContext&) { return {}; }
};

template <typename Halo>
struct SlotArgument : InPass
{
  const Halo& Outside;
};

/// A state or a field. `Fetch` is its FetchWindow.
template <typename Fetch, std::size_t States, bool IsSingleStep>
struct SlotIn : DriverTag<true>
{
  using T = typename Fetch::Value;
  static constexpr IdComponent Rank = Fetch::GridRank;

  template <typename Halo>
  static auto Prepare(const SlotArgument<Halo>& argument, const ArgumentContext& context)
  {
    using namespace exec::internal;
    using Portal = ArrayPortalGrid<const T, Rank>;
    const StencilPass& pass = argument.Pass;
    const StencilBlock& block = Fetch::IsState ? pass.Now[Fetch::Slot] : pass.Fields[Fetch::Slot - States];
    if constexpr (!IsSingleStep)
    {
      Fetch fetch{ Describe(ToRead<T, Rank>(block.Values, context), block.Start), {}, {} };
      if constexpr (Fetch::IsState)
      {
        fetch.Out = Describe(ToWrite<T, Rank>(pass, Fetch::Slot, context), pass.First);
      }
      fetch.Halo = { AxisOf<T>(argument.Outside, 0), AxisOf<T>(argument.Outside, Rank == 3 ? 1 : 2),
                     AxisOf<T>(argument.Outside, Rank - 1) };
      return fetch;
    }
    else if constexpr (Fetch::IsAround)
    {
      return FetchWithHalo<ReachingPortal<Portal, Halo>>{ { { ToRead<T, Rank>(block.Values, context),
                                                              argument.Outside } },
                                                          pass.First - block.Start,
                                                          block.Values.GetExtents() };
    }
    else
    {
      return FetchField<Portal, true, false>{ ToRead<T, Rank>(block.Cut(pass.First, pass.Extents).Values,
                                                              context) };
    }
  }

private:
  static PassBlock Describe(const auto& portal, const Id3& start)
  {
    Id3 strides = portal.GetStrides3();
    strides[2] = Rank == 3 ? strides[2] : 0;
    return { const_cast<T*>(portal.GetOrigin()), ToPassAxes<Rank>(strides), ToPassAxes<Rank>(start),
             ToPassAxes<Rank>(exec::internal::ToId3(portal.GetExtents())) };
  }
};

template <typename T, IdComponent Rank, std::size_t State, bool IsSingleStep>
struct SlotOut : DriverTag<false>
{
  static auto Prepare([[maybe_unused]] const InPass& argument,
                      [[maybe_unused]] const ArgumentContext& context)
  {
    if constexpr (IsSingleStep)
    {
      return exec::internal::FetchField<exec::internal::ArrayPortalGrid<T, Rank>, false, true>{
        ToWrite<T, Rank>(argument.Pass, State, context)
      };
    }
    else
    {
      return FetchResult<T>{};
    }
  }
};

template <typename Worklet, typename... Tags>
struct Stepped : Worklet
{
  using NamedAs = Worklet;
  using ControlSignature = void(RangeIn, Tags...);

  template <typename Range>
  static Range GetRange(const Range& range)
  {
    return range;
  }
};

/// A state or a field with the halo that it will have.
template <typename T, IdComponent Rank, typename Halo>
struct BoundGrid
{
  using Value = T;
  static constexpr IdComponent GridRank = Rank;

  GridStorage Values;
  GhostLayers Ghosts;
  Halo Outside;

  StencilGrid Describe(bool hasHalo) const
  {
    StencilGrid grid{ Values, Ghosts, hasHalo, {} };
    for (IdComponent axis = 0; axis < 3; ++axis)
    {
      const HaloAxis<T> faces = exec::internal::AxisOf<T>(Outside, axis);
      grid.Kinds[axis][0] = faces.Low.Kind;
      grid.Kinds[axis][1] = faces.High.Kind;
    }
    return grid;
  }
};

template <typename Grid, typename Halo>
auto BindAsIs(const Grid& grid, const GhostLayers& ghosts, const Halo& halo)
{
  return BoundGrid<typename Grid::ValueType, Grid::StorageType::GridRank, Halo>{ grid.GetStorage(), ghosts,
                                                                                 halo };
}

template <typename Grid, typename Halo>
auto Bind(const Grid& grid, [[maybe_unused]] const Halo& halo)
{
  if constexpr (HasOwnHalo<Grid>)
  {
    return BindAsIs(grid, grid.Ghosts, grid.Outside);
  }
  else
  {
    return Bind(WithHalo(grid, halo), halo);
  }
}

/// What a worklet's ControlSignature says, if it is to be iterated with these states and further arguments.
template <typename Signature, typename States, typename... Arguments>
struct StencilSignature
{
  static constexpr bool Accepts()
  {
    static_assert(
      sizeof(States) == 0,
      "An iterated stencil's ControlSignature starts with the CellSetIn of a WorkletPointNeighborhood.");
    return false;
  }
};

template <typename... Tags, typename... Grids, typename... Arguments>
struct StencilSignature<void(StructuredCellSetIn, Tags...), Coupled<Grids...>, Arguments...>
{
  static constexpr std::size_t Count = sizeof...(Tags);
  static constexpr std::size_t States = sizeof...(Grids);
  static constexpr std::size_t Outputs = (std::size_t{ Tags::Use.IsWritten } + ... + 0);

  /// Tags are counted from the one after CellSetIn.
  template <std::size_t Index>
  using Tag = TypeAt<Index, Tags...>;

  /// The states and fields before a tag.
  static constexpr std::size_t CountSlots(std::size_t end)
  {
    std::size_t index = 0;
    std::size_t count = 0;
    ((count += index++ < end && IsBlocked<Tags>), ...);
    return count;
  }

  static constexpr bool Accepts()
  {
    constexpr bool isStencil = HasOrder();
    static_assert(isStencil,
                  "An iterated stencil's ControlSignature is (CellSetIn, FieldInNeighborhood, FieldOut), and "
                  "then only inputs. For several grids it has an input for each, and a FieldOut for each of "
                  "the newest level.");
    if constexpr (isStencil && States + Outputs + sizeof...(Arguments) == Count)
    {
      constexpr bool areGrids = AreGrids(std::index_sequence_for<Arguments...>{});
      static_assert(areGrids, "IterateStencil needs a grid for each argument that is a field.");
      constexpr bool areLevels = AreLevels(std::index_sequence_for<Grids...>{});
      static_assert(areLevels,
                    "Grids that are iterated together have one rank. An older time level has the type of its "
                    "newest, and no halo of its own.");
      return areGrids && areLevels;
    }
    else
    {
      static_assert(!isStencil, "IterateStencil needs one argument for each tag after the last FieldOut.");
      return false;
    }
  }

private:
  static constexpr bool HasOrder()
  {
    std::size_t index = 0;
    return Outputs > 0 && States % Max(Outputs, std::size_t{ 1 }) == 0 &&
      ((++index <= States ? IsBlocked<Tags>
                          : (index <= States + Outputs) == std::is_same_v<Tags, FieldOut>)&&...);
  }

  template <std::size_t... Is>
  static constexpr bool AreGrids(std::index_sequence<Is...>)
  {
    return (cont::internal::GridArray<Grids> && ...) &&
      ((!IsBlocked<Tag<States + Outputs + Is>> || cont::internal::GridArray<Arguments>)&&...);
  }

  template <std::size_t... Is>
  static constexpr bool AreLevels(std::index_sequence<Is...>)
  {
    return ((std::is_same_v<typename Grids::StorageTag, typename TypeAt<0, Grids...>::StorageTag> &&
             std::is_same_v<typename Grids::ValueType, typename TypeAt<Is % Outputs, Grids...>::ValueType> &&
             (Is < Outputs || !HasOwnHalo<Grids>)) &&
            ...);
  }
};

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
    return {
      cont::internal::NameOf<Worklet>(), {}, Outputs, {}, options, decltype(GetShape())::Levels, *this
    };
  }

  void operator()(const StencilScheme& scheme, const StencilPass& pass) const
  {
    const InPass in{ scheme, pass };
    const cont::Invoker invoke(pass.Device);
    if (pass.Steps == 1)
    {
      const StepRange<Rank> range{ { pass.Extents }, pass.First, scheme.Whole, scheme.Options.Radius };
      invoke(Stepped<Worklet, TagFor<Is, true>...>{ Work }, range, ArgumentFor<Is>(in)...);
    }
    else if constexpr (Rank > 1)
    {
      const PassPlan plan{ ToPassAxes<Rank>(pass.First),         ToPassAxes<Rank>(pass.First + pass.Extents),
                           ToPassAxes<Rank>(scheme.Whole),       ToPassAxes<Rank>(scheme.Periodic),
                           static_cast<IdComponent>(pass.Steps), scheme.Options.Radius };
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

  static auto GetShape()
  {
    constexpr bool isUnfit = exec::internal::Large<Worklet> || requires { Worklet::ReadsOffsets; };
    return MarchShape < isUnfit ? 1 : Rank, (CountRegisterBytes<Is>() + ...) > {};
  }

  template <std::size_t Index, bool IsSingleStep>
  static auto* ChooseTag()
  {
    if constexpr (IsBlocked<Tag<Index>>)
    {
      // The call's first fetch is the range's.
      constexpr std::size_t from =
        Index < Outputs ? Index + States : (Index < States ? Index - Outputs : Index);
      using Fetch = FetchWindow<typename TypeAt<Index, Bound...>::Value, decltype(TypeAt<Index, Bound...>::Outside), Rank, Signature::CountSlots(Index),
                                Index + 1, from + 1, IsAround<Index>>;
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
    return Bind(field, InheritHalo<typename std::remove_cvref_t<decltype(field)>::ValueType>(halo));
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
