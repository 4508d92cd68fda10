#pragma once

#include <vtkmlike/mpi/internal/StencilDriver.h>
#include <vtkmlike/worklet/IterateStencil.h>

namespace vtkmlike::mpi
{
inline namespace VTKMLIKE_BUILD
{

/// As worklet::IterateStencil, and under REPRODUCIBLE with the same bits. Collective. Further arguments that
/// are fields are DistributedGrids with the same blocks and ghost width, which is at least the radius.
///
/// The decomposition's periodic axes repeat, and `halo` lies past the faces of the others; HaloPeriodic needs
/// all axes to be periodic. Of the options, only Radius and Device may be set. The grid's ghosts need not be
/// up to date before, and are not afterwards. If a step fails, the grid's values are lost.
template <typename Worklet,
          typename T,
          IdComponent Rank,
          typename Halo = worklet::HaloClamp,
          typename... Arguments>
void IterateStencil(const Worklet& stencil,
                    const DistributedGrid<T, Rank>& grid,
                    Id steps,
                    const Halo& halo = {},
                    worklet::StencilOptions options = {},
                    const Arguments&... arguments)
{
  using Signature = typename Worklet::ControlSignature;
  using Launch = worklet::internal::StencilLaunch<Signature>;
  constexpr bool isPeriodic = std::is_same_v<Halo, worklet::HaloPeriodic>;
  if constexpr (!worklet::internal::AcceptsStencil<Worklet, Halo>())
  {
    return;
  }
  else if constexpr (!internal::AreFieldsDistributed<Signature, Arguments...>)
  {
    static_assert(sizeof(Worklet) == 0,
                  "mpi::IterateStencil needs one argument for each tag after the third, and a "
                  "DistributedGrid for just those that are fields.");
  }
  else
  {
    options.Radius = options.Radius == 0 ? 1 : options.Radius;
    const Id3 whole = grid.GetDecomposition().GetExtents();
    const auto runStep = [&](const worklet::internal::StencilStep& step)
    {
      Launch::template Run<cont::ArrayHandleGrid<T, Rank>>(step, whole, options.Radius, stencil, halo,
                                                           internal::LocalPartOf(arguments)...);
    };
    std::vector<const internal::GhostedGrid*> fields;
    (internal::AddField(fields, arguments), ...);
    internal::RunStencil({ cont::internal::NameOf<Worklet>(), grid.GetUntyped(), fields, steps, isPeriodic,
                           options, internal::ChooseDevice(options.Device), runStep });
  }
}

/// The same for a mask.
template <typename Weight, typename T, IdComponent Rank, typename Halo = worklet::HaloClamp>
void IterateStencil(const worklet::StencilMask<Weight>& mask,
                    const DistributedGrid<T, Rank>& grid,
                    Id steps,
                    const Halo& halo = {},
                    worklet::StencilOptions options = {})
{
  options.Radius = mask.GetRadius();
  if (worklet::internal::ApplyStar<Weight, Rank> star; star.Adopt(mask))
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
