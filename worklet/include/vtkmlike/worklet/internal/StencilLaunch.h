// Turns a neighbourhood worklet into one step of an iterated stencil, by giving it other tags and another
// range.
#pragma once

#include <vtkmlike/cont/ArrayHandleGrid.h>
#include <vtkmlike/cont/Invoker.h>
#include <vtkmlike/worklet/WorkletPointNeighborhood.h>
#include <vtkmlike/worklet/internal/BlockCall.h>
#include <vtkmlike/worklet/internal/StencilDriver.h>

namespace vtkmlike::worklet::internal
{

template <typename Grid, typename Halo>
struct WithHalo
{
  Grid Values;
  Halo Outside;
};

/// The driver has checked the arguments of these tags.
template <bool IsRead>
struct BlockTag
{
  static constexpr const char* Name = "a block";
  static constexpr ArgumentUse Use{ false, IsRead, !IsRead };

  template <typename>
  static constexpr bool Accepts()
  {
    return true;
  }
};

struct BlockIn : BlockTag<true>
{
  static exec::internal::FetchNothing Prepare(const auto&, const ArgumentContext&) { return {}; }
};

struct BlockFieldIn : BlockTag<true>
{
  template <typename Grid>
  static auto Prepare(const Grid& grid, const ArgumentContext& context)
  {
    return exec::internal::FetchField<typename Grid::ReadPortalType, true, false>{ grid.PrepareForInput(
      context.GetDevice(), context.GetToken()) };
  }
};

struct BlockFieldOut : BlockTag<false>
{
  template <typename Grid>
  static auto Prepare(const Grid& grid, const ArgumentContext& context)
  {
    return exec::internal::FetchField<typename Grid::WritePortalType, false, true>{ grid.PrepareForOutput(
      grid.GetNumberOfValues(), context.GetDevice(), context.GetToken()) };
  }
};

struct BlockNeighborhoodIn : BlockTag<true>
{
  template <typename Grid, typename Halo>
  static auto Prepare(const WithHalo<Grid, Halo>& field, const ArgumentContext& context)
  {
    return exec::internal::FetchNeighborhood<typename Grid::ReadPortalType, ReachingHalo<Halo>>{
      field.Values.PrepareForInput(context.GetDevice(), context.GetToken()), { field.Outside }
    };
  }
};

/// Whether a further argument has one value a point, and so is cut into tiles with the grid.
template <typename Tag>
inline constexpr bool IsTiled = std::is_same_v<Tag, FieldIn> || std::is_same_v<Tag, FieldInNeighborhood>;

template <typename Tag>
using BlockTagFor = std::conditional_t<std::is_same_v<Tag, FieldIn>,
                                       BlockFieldIn,
                                       std::conditional_t<IsTiled<Tag>, BlockNeighborhoodIn, Tag>>;

template <typename Worklet, typename... Tags>
struct Stepped : Worklet
{
  using NamedAs = Worklet;
  using ControlSignature = void(BlockIn, BlockNeighborhoodIn, BlockFieldOut, BlockTagFor<Tags>...);

  template <typename Range>
  static Range GetRange(const Range& range)
  {
    return range;
  }
};

template <typename Grid>
auto Typed(const GridStorage& untyped)
{
  return cont::ArrayHandle<typename Grid::ValueType, typename Grid::StorageTag>(
    typename Grid::StorageType(untyped));
}

/// What a step passes for a further argument. A field has no constant halo of its own, so it is clamped
/// instead.
template <typename Tag, typename Halo, typename Argument>
decltype(auto) ArgumentFor(const Argument& argument, [[maybe_unused]] const GridStorage* block)
{
  if constexpr (std::is_same_v<Tag, FieldIn>)
  {
    return Typed<Argument>(*block);
  }
  else if constexpr (IsTiled<Tag>)
  {
    using FieldHalo = std::conditional_t<std::is_same_v<Halo, exec::HaloPeriodic>, Halo, exec::HaloClamp>;
    return WithHalo<decltype(Typed<Argument>(*block)), FieldHalo>{ Typed<Argument>(*block), {} };
  }
  else
  {
    return argument;
  }
}

inline namespace VTKMLIKE_BUILD
{

template <typename Signature>
struct StencilLaunch
{
  static constexpr bool IsStencil = false;
};

template <typename... Tags>
struct StencilLaunch<void(StructuredCellSetIn, FieldInNeighborhood, FieldOut, Tags...)>
{
  static constexpr bool IsStencil = (!Tags::Use.IsWritten && ...);

  template <typename... Arguments>
  static constexpr bool Accepts()
  {
    if constexpr (sizeof...(Tags) == sizeof...(Arguments))
    {
      return ((!IsTiled<Tags> || cont::internal::GridArray<Arguments>)&&...);
    }
    else
    {
      return false;
    }
  }

  template <typename... Arguments>
  static std::vector<GridStorage> GetFields(const Arguments&... arguments)
  {
    std::vector<GridStorage> fields;
    (AddField<Tags>(fields, arguments), ...);
    return fields;
  }

  template <typename Grid, typename Worklet, typename Halo, typename... Arguments>
  static void Run(const StencilStep& step,
                  const Id3& whole,
                  IdComponent radius,
                  const Worklet& worklet,
                  const Halo& halo,
                  const Arguments&... arguments)
  {
    const BlockRange<Grid::StorageType::GridRank, std::is_same_v<Halo, exec::HaloPeriodic>> range{
      { step.Extents }, step.First, step.In.GetExtents(), step.Origin, whole, radius
    };
    const WithHalo<decltype(Typed<Grid>(step.In)), Halo> in{ Typed<Grid>(step.In), halo };
    const GridStorage* next = step.Fields.data();
    const GridStorage* const blocks[] = { (IsTiled<Tags> ? next++ : nullptr)..., next };
    Invoke<Halo>(step.Device, Stepped<Worklet, Tags...>{ worklet }, range, in, Typed<Grid>(step.Out), blocks,
                 std::index_sequence_for<Tags...>{}, arguments...);
  }

private:
  template <typename Tag>
  static void AddField([[maybe_unused]] std::vector<GridStorage>& fields,
                       [[maybe_unused]] const auto& argument)
  {
    if constexpr (IsTiled<Tag>)
    {
      fields.push_back(argument.GetStorage());
    }
  }

  template <typename Halo, std::size_t... Is, typename... Arguments>
  static void Invoke(cont::DeviceAdapterId device,
                     const auto& worklet,
                     const auto& range,
                     const auto& in,
                     const auto& out,
                     [[maybe_unused]] const GridStorage* const* blocks,
                     std::index_sequence<Is...>,
                     const Arguments&... arguments)
  {
    cont::Invoker{ device }(worklet, range, in, out, ArgumentFor<Tags, Halo>(arguments, blocks[Is])...);
  }
};

template <typename Worklet, typename Halo>
constexpr bool AcceptsStencil()
{
  constexpr bool isStencil = StencilLaunch<typename Worklet::ControlSignature>::IsStencil;
  constexpr bool isHalo = std::is_same_v<Halo, exec::HaloClamp> || std::is_same_v<Halo, exec::HaloPeriodic> ||
    requires(Halo halo) { halo.Value; };
  static_assert(isStencil,
                "An iterated stencil's ControlSignature is (CellSetIn, FieldInNeighborhood, FieldOut), and "
                "then only inputs.");
  static_assert(isHalo, "The halo is a HaloClamp, a HaloConstant or a HaloPeriodic.");
  return isStencil && isHalo;
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::worklet::internal
