#pragma once

#include <vtkmlike/mpi/internal/StencilDriver.h>
#include <vtkmlike/worklet/IterateStencil.h>

namespace vtkmlike::mpi
{
inline namespace VTKMLIKE_BUILD
{

/// Iterates a stencil over grids that are spread over the ranks. It works as worklet::IterateStencil does,
/// and under REPRODUCIBLE gives the same bits. Collective.
///
/// The grids, and further arguments that are fields, are DistributedGrids with the same blocks and ghost
/// width, which is at least the radius. The ranks exchange ghosts once for as many steps as that width
/// allows.
///
/// The decomposition's periodic axes repeat, and `halo` lies past the faces of the others. The halo
/// cannot be HaloGhosts, and may be periodic only where the decomposition is. Of the options, only Radius,
/// Device and StepsPerPass may be set. The grids' ghosts need not be up to date before, and are not
/// afterwards. If a step fails, the grids' values are lost.
template <typename Worklet, typename... Grids, typename Halo = worklet::HaloClamp, typename... Arguments>
void IterateStencil(const Worklet& stencil,
                    const worklet::internal::Coupled<Grids...>& grids,
                    Id steps,
                    const Halo& halo = {},
                    worklet::StencilOptions options = {},
                    const Arguments&... arguments)
{
  constexpr bool areDistributed = (internal::Distributed<Grids> && ...) &&
    internal::AreFieldsDistributed<typename Worklet::ControlSignature, Grids..., Arguments...>;
  static_assert(areDistributed,
                "mpi::IterateStencil needs a DistributedGrid for just those tags that are fields.");
  if constexpr (areDistributed)
  {
    options.Radius = options.Radius == 0 ? 1 : options.Radius;
    [&]<std::size_t... Is>(std::index_sequence<Is...>)
    {
      std::vector<const internal::GhostedGrid*> untyped;
      (internal::AddGrid(untyped, vtkmlike::internal::At<Is>(grids.Members)), ...);
      (internal::AddGrid(untyped, arguments), ...);
      worklet::internal::WithStencilLaunch(
        stencil, worklet::Together(internal::LocalPartOf(vtkmlike::internal::At<Is>(grids.Members))...), halo,
        [&](const auto& launch)
        {
          internal::RunStencil({ launch.GetScheme(options), untyped, launch.GetGrids(), sizeof...(Grids),
                                 steps, internal::ChooseDevice(options.Device) });
        },
        internal::LocalPartOf(arguments)...);
    }(std::index_sequence_for<Grids...>{});
  }
}

/// The same for one grid, or `WithHalo` of one.
template <typename Worklet,
          internal::Distributed Grid,
          typename Halo = worklet::HaloClamp,
          typename... Arguments>
void IterateStencil(const Worklet& stencil,
                    const Grid& grid,
                    Id steps,
                    const Halo& halo = {},
                    worklet::StencilOptions options = {},
                    const Arguments&... arguments)
{
  mpi::IterateStencil(stencil, worklet::Together(grid), steps, halo, options, arguments...);
}

/// The same for a mask.
template <typename Weight, internal::Distributed Grid, typename Halo = worklet::HaloClamp>
void IterateStencil(const worklet::StencilMask<Weight>& mask,
                    const Grid& grid,
                    Id steps,
                    const Halo& halo = {},
                    worklet::StencilOptions options = {})
{
  options.Radius = mask.GetRadius();
  if (worklet::internal::ApplyStar<Weight, Grid::GridType::StorageType::GridRank> star; star.Adopt(mask))
  {
    mpi::IterateStencil(star, grid, steps, halo, options);
  }
  else
  {
    // Borrowed, since a copy could fail on one rank alone.
    mpi::IterateStencil(worklet::internal::ApplyMask{}, grid, steps, halo, options,
                        cont::make_ArrayHandle(mask.GetTerms(), CopyFlag::Off));
  }
}

} // namespace VTKMLIKE_BUILD
} // namespace vtkmlike::mpi
