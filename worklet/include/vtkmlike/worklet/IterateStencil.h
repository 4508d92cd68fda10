#pragma once

#include <vtkmlike/worklet/StencilMask.h>
#include <vtkmlike/worklet/internal/StencilLaunch.h>

namespace vtkmlike::worklet
{

using exec::HaloClamp;
using exec::HaloConstant;
using exec::HaloPeriodic;

inline namespace VTKMLIKE_BUILD
{

/// Replaces `grid`, `steps` times, by what the worklet computes from it. The worklet is a
/// WorkletPointNeighborhood whose ControlSignature is (CellSetIn, FieldInNeighborhood, FieldOut), and then an
/// input for each of `arguments`. Those tagged FieldIn or FieldInNeighborhood are grids of the same extents.
///
/// `halo` is a HaloClamp, HaloConstant or HaloPeriodic. In tiles, points near their borders are computed more
/// than once. If a step fails, the grid is left partly advanced.
///
/// An imported grid (cont/ArrayExchange.h) is read from its lender's memory, and the result is left there.
template <typename Worklet, typename T, IdComponent Rank, typename Halo = HaloClamp, typename... Arguments>
void IterateStencil(const Worklet& worklet,
                    const cont::ArrayHandleGrid<T, Rank>& grid,
                    Id steps,
                    const Halo& halo = {},
                    StencilOptions options = {},
                    const Arguments&... arguments)
{
  using Launch = internal::StencilLaunch<typename Worklet::ControlSignature>;
  if constexpr (!internal::AcceptsStencil<Worklet, Halo>())
  {
    return;
  }
  else if constexpr (!Launch::template Accepts<Arguments...>())
  {
    static_assert(
      sizeof(Worklet) == 0,
      "IterateStencil needs one argument for each tag after the third, and a grid for each that is a field.");
  }
  else
  {
    options.Device = cont::internal::ResolveDevice(options.Device);
    options.Radius = options.Radius == 0 ? 1 : options.Radius;
    const Id3 whole = grid.GetStorage().GetExtents();
    const auto runStep = [&](const internal::StencilStep& step)
    {
      Launch::template Run<cont::ArrayHandleGrid<T, Rank>>(step, whole, options.Radius, worklet, halo,
                                                           arguments...);
    };
    internal::RunStencil({ cont::internal::NameOf<Worklet>(), grid.GetStorage(),
                           Launch::GetFields(arguments...), steps, std::is_same_v<Halo, HaloPeriodic>,
                           options, runStep });
  }
}

/// The same for a mask.
template <typename Weight, typename T, IdComponent Rank, typename Halo = HaloClamp>
void IterateStencil(const StencilMask<Weight>& mask,
                    const cont::ArrayHandleGrid<T, Rank>& grid,
                    Id steps,
                    const Halo& halo = {},
                    StencilOptions options = {})
{
  options.Radius = mask.GetRadius();
  if (internal::ApplyStar<Weight, Rank> star; star.Adopt(mask))
  {
    IterateStencil(star, grid, steps, halo, options);
  }
  else
  {
    IterateStencil(internal::ApplyMask{}, grid, steps, halo, options,
                   cont::make_ArrayHandle(mask.GetTerms(), CopyFlag::On));
  }
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::worklet
