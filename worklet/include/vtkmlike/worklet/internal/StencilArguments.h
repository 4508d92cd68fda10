// Matches the arguments of IterateStencil with the worklet's tags, and gives each grid its halo.
#pragma once

#include <vtkmlike/worklet/WorkletPointNeighborhood.h>
#include <vtkmlike/worklet/internal/StencilDriver.h>

namespace vtkmlike::worklet::internal
{

using exec::internal::HaloKind;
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

/// The halo of a field that has none of its own, from that of the first state. It is periodic or mirrored
/// where that is, and otherwise clamped.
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
  else if constexpr (std::is_same_v<Halo, HaloPeriodic> || std::is_same_v<Halo, HaloMirror>)
  {
    return Halo{};
  }
  else
  {
    return HaloClamp{};
  }
}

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

  /// How many states and fields come before the tag at `end`.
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

} // namespace vtkmlike::worklet::internal
