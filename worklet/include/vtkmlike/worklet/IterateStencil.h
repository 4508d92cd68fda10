#pragma once

#include <vtkmlike/worklet/StencilMask.h>
#include <vtkmlike/worklet/internal/MaskWorklets.h>
#include <vtkmlike/worklet/internal/StencilLaunch.h>

namespace vtkmlike::worklet
{

/// Grids that IterateStencil advances together. Each may be `WithHalo(grid, halo)`, unless it is an older
/// time level.
template <typename... Grids>
internal::Coupled<Grids...> Together(const Grids&... grids)
{
  return { { { grids }... } };
}

inline namespace VTKMLIKE_BUILD
{

/// Advances `grids` by `steps` steps. The worklet is a WorkletPointNeighborhood whose ControlSignature has
/// CellSetIn, a FieldInNeighborhood or FieldIn for each grid, a FieldOut for each of the first few, and then
/// an input for each of `arguments`. Those tagged FieldIn or FieldInNeighborhood are grids of the same
/// extents.
///
/// With fewer outputs than grids, the later grids are older time levels: under one output, `Together(now,
/// before)` becomes the output and `now`.
///
/// Points may be computed more than once. If a step fails, the grids are left partly advanced. An imported
/// grid (cont/ArrayExchange.h) is read from its lender's memory, and the result is left there.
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

/// The same for one grid, or `WithHalo` of one, with the tags (CellSetIn, FieldInNeighborhood, FieldOut)
/// first.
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

/// The same for a mask.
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
