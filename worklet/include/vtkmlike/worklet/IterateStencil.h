#pragma once

#include <vtkmlike/worklet/StencilMask.h>
#include <vtkmlike/worklet/internal/MaskWorklets.h>
#include <vtkmlike/worklet/internal/StencilLaunch.h>

namespace vtkmlike::worklet
{

/// Groups grids for IterateStencil to advance together. Each may be `WithHalo(grid, halo)`, unless it is an
/// older time level.
template <typename... Grids>
internal::Coupled<Grids...> Together(const Grids&... grids)
{
  return { { { grids }... } };
}

inline namespace VTKMLIKE_BUILD
{

/// Runs a stencil for `steps` steps, each on the result of the one before, and leaves the result in `grids`.
/// It takes several steps in each pass over memory where that is faster, and works in tiles if the grids do
/// not fit on the device.
///
/// The worklet is a WorkletPointNeighborhood. Its ControlSignature has CellSetIn, a FieldInNeighborhood or
/// FieldIn for each grid, a FieldOut for each of the first few grids, and then an input tag for each of
/// `arguments`. Those of `arguments` that are tagged FieldIn or FieldInNeighborhood are grids of the same
/// extents. `halo` is that of each grid that has none of its own; see WithHalo.
///
/// With fewer outputs than grids, the later grids are older time levels. For `Together(now, before)` and one
/// output, a step gives `before` the values of `now`, and `now` the output.
///
/// Points may be computed more than once. If a step fails, the grids are left partly advanced. A grid from
/// cont::ImportGrid is read from the caller's memory, and the result is left there.
template <typename Worklet, typename... Grids, typename Halo = HaloClamp, typename... Arguments>
void IterateStencil(const Worklet& worklet,
                    const internal::Coupled<Grids...>& grids,
                    Id steps,
                    const Halo& halo = {},
                    StencilOptions options = {},
                    const Arguments&... arguments)
{
  options.Device = cont::internal::ResolveDevice(options.Device);
  options.Radius = options.Radius == 0 ? 1 : options.Radius;
  internal::WithStencilLaunch(
    worklet, grids, halo,
    [&](const auto& launch)
    { internal::RunStencil(launch.GetScheme(options), launch.GetGrids(), sizeof...(Grids), steps); },
    arguments...);
}

/// Runs a stencil for `steps` steps on one cont::ArrayHandleGrid, which may be `WithHalo(grid, halo)`. The
/// worklet's tags are CellSetIn, FieldInNeighborhood and FieldOut, and then an input for each of `arguments`.
template <typename Worklet, cont::internal::GridArray Grid, typename Halo = HaloClamp, typename... Arguments>
void IterateStencil(const Worklet& worklet,
                    const Grid& grid,
                    Id steps,
                    const Halo& halo = {},
                    StencilOptions options = {},
                    const Arguments&... arguments)
{
  IterateStencil(worklet, Together(grid), steps, halo, options, arguments...);
}

/// Applies a StencilMask to the grid `steps` times. The radius is the mask's own.
template <typename Weight, cont::internal::GridArray Grid, typename Halo = HaloClamp>
void IterateStencil(const StencilMask<Weight>& mask,
                    const Grid& grid,
                    Id steps,
                    const Halo& halo = {},
                    StencilOptions options = {})
{
  options.Radius = mask.GetRadius();
  if (internal::ApplyStar<Weight, Grid::StorageType::GridRank> star; star.Adopt(mask))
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
