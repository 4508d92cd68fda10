// Turns a neighbourhood worklet into one step of an iterated stencil, by giving it other tags and another
// range.
#pragma once

#include <vtkmlike/cont/ArrayHandleGrid.h>
#include <vtkmlike/cont/Invoker.h>
#include <vtkmlike/worklet/WorkletPointNeighborhood.h>
#include <vtkmlike/worklet/internal/StencilDriver.h>

namespace vtkmlike::worklet::internal
{

using exec::internal::ThreadIndicesGrid;

/// A box of a block of the grid. Memory is addressed within the block, and the worklet is told its place in
/// the whole.
template <IdComponent Rank, bool IsPeriodic>
struct BlockRange : cont::internal::GridRange<Rank>
{
  Id3 First;
  Id3 Block;
  Id3 Origin;
  Id3 Whole;

  VTKMLIKE_INLINE ThreadIndicesGrid InBlock(const ThreadIndicesGrid& at) const
  {
    Id3 point = at.Boundary.IJK + First;
    if (at.Boundary.GetHints().Narrow)
    {
      point = Vec3ui_32(at.Boundary.IJK) + Vec3ui_32(First);
    }
    return ThreadIndicesGrid({ point, Block, at.Boundary.GetHints() });
  }

  VTKMLIKE_INLINE ThreadIndicesGrid InWhole(const ThreadIndicesGrid& at) const
  {
    Id3 point = at.Boundary.IJK + First + Origin;
    for (IdComponent axis = 0; IsPeriodic && axis < Rank; ++axis)
    {
      if (point[axis] < 0 || point[axis] >= Whole[axis])
      {
        point[axis] = (point[axis] % Whole[axis] + Whole[axis]) % Whole[axis];
      }
    }
    return ThreadIndicesGrid({ point, Whole });
  }
};

/// In a checked build, a halo that also knows how far the worklet may reach.
template <typename Halo>
struct ReachingHalo : Halo
{
#if VTKMLIKE_CHECKED
  IdComponent Radius = 0;
  exec::internal::ErrorReporter Reporter{};

  VTKMLIKE_INLINE void CheckReach(Id i, Id j, Id k) const
  {
    if (Max(Max(i, j), k) > Radius || Min(Min(i, j), k) < -Radius)
    {
      Reporter.Report("The offset ", Id3(i, j, k), " is past the stencil's declared radius of ", Id{ Radius },
                      ".");
    }
  }
#endif
};

template <typename Grid, typename Halo>
struct WithHalo
{
  Grid Values;
  Halo Outside;
  IdComponent Radius;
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
    ReachingHalo<Halo> halo{ field.Outside };
#if VTKMLIKE_CHECKED
    halo.Radius = field.Radius;
    halo.Reporter = cont::internal::MakeReporter({ context.GetDevice(), &context.GetToken() });
#endif
    return exec::internal::FetchNeighborhood<typename Grid::ReadPortalType, ReachingHalo<Halo>>{
      field.Values.PrepareForInput(context.GetDevice(), context.GetToken()), halo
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
decltype(auto) ArgumentFor(const Argument& argument,
                           [[maybe_unused]] const GridStorage* block,
                           [[maybe_unused]] IdComponent radius)
{
  if constexpr (std::is_same_v<Tag, FieldIn>)
  {
    return Typed<Argument>(*block);
  }
  else if constexpr (IsTiled<Tag>)
  {
    using FieldHalo = std::conditional_t<std::is_same_v<Halo, exec::HaloPeriodic>, Halo, exec::HaloClamp>;
    return WithHalo<decltype(Typed<Argument>(*block)), FieldHalo>{ Typed<Argument>(*block), {}, radius };
  }
  else
  {
    return argument;
  }
}

inline namespace VTKMLIKE_BUILD
{

template <typename Call, typename Range>
struct BlockCall : Call
{
  Range Where;

  using Item = typename Call::Item;
  VTKMLIKE_INLINE Item Load(const ThreadIndicesGrid& at) const { return Call::Load(Where.InBlock(at)); }
  VTKMLIKE_INLINE void Compute(Item& item, const ThreadIndicesGrid& at) const
  {
    Call::Compute(item, Where.InWhole(at));
  }
  VTKMLIKE_INLINE void Store(const Item& item, const ThreadIndicesGrid& at) const
  {
    Call::Store(item, Where.InBlock(at));
  }
  VTKMLIKE_INLINE void Prefetch(const ThreadIndicesGrid& at) const { Call::Prefetch(Where.InBlock(at)); }
};

template <typename Call, IdComponent Rank, bool IsPeriodic>
void RunCall(cont::internal::Launch& launch, Call call, const BlockRange<Rank, IsPeriodic>& range)
{
  cont::internal::RunCall(launch, BlockCall<Call, BlockRange<Rank, IsPeriodic>>{ std::move(call), range },
                          cont::internal::GridRange<Rank>{ range.Dimensions });
}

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
      { step.Extents }, step.First, step.In.GetExtents(), step.Origin, whole
    };
    const WithHalo<decltype(Typed<Grid>(step.In)), Halo> in{ Typed<Grid>(step.In), halo, radius };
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
    cont::Invoker{ device }(worklet, range, in, out,
                            ArgumentFor<Tags, Halo>(arguments, blocks[Is], in.Radius)...);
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
