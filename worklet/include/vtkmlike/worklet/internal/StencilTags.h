// The tags that an iterated stencil's worklet has in place of its own, which take the driver's blocks.
#pragma once

#include <vtkmlike/cont/ArrayHandleGrid.h>
#include <vtkmlike/worklet/internal/StencilDriver.h>
#include <vtkmlike/worklet/internal/Tags.h>
#include <vtkmlike/worklet/internal/Window.h>

namespace vtkmlike::worklet::internal
{

/// What the driver's tags are given.
struct InPass
{
  const StencilScheme& Scheme;
  const StencilPass& Pass;
};

/// The base of these tags. They accept anything, since the driver has checked their arguments.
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

/// Takes the place of CellSetIn.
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

/// Takes the place of the FieldOut for a state.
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

} // namespace vtkmlike::worklet::internal
