// Runs a stencil's steps across ranks, knowing nothing of its types.
#pragma once

#include <vtkmlike/mpi/DistributedGrid.h>
#include <vtkmlike/worklet/internal/StencilLaunch.h>

namespace vtkmlike::mpi::internal
{

struct StencilJob
{
  worklet::internal::StencilScheme Scheme;
  /// The states and then the fields, and this rank's part of each with its halo.
  std::vector<const GhostedGrid*> Grids;
  std::vector<worklet::internal::StencilGrid> Parts;
  std::size_t States;
  Id Steps;
  DeviceChoice Device;
};

VTKMLIKE_EXPORT void RunStencil(const StencilJob& job);

template <typename Argument>
concept Distributed = requires(const Argument& grid) { grid.GetUntyped().Blocks; };

/// Whether the arguments that are DistributedGrids are just those that a signature tags as fields.
template <typename Signature, typename... Arguments>
inline constexpr bool AreFieldsDistributed = false;
template <typename... Tags, typename... Arguments>
inline constexpr bool AreFieldsDistributed<void(Tags...), Arguments...> =
  (int{ worklet::internal::IsBlocked<Tags> } + ... + 0) == (int{ Distributed<Arguments> } + ... + 0);

/// What one rank's launch is given for an argument. It has no values, which the driver supplies.
template <typename Argument>
decltype(auto) LocalPartOf(const Argument& argument)
{
  if constexpr (!Distributed<Argument>)
  {
    return argument;
  }
  else if constexpr (worklet::internal::HasOwnHalo<Argument>)
  {
    using Grid = typename Argument::GridType;
    return worklet::internal::Haloed<Grid, decltype(argument.Outside)>{ Grid(), argument.Outside, {} };
  }
  else
  {
    return typename Argument::GridType();
  }
}

template <typename Argument>
void AddGrid([[maybe_unused]] std::vector<const GhostedGrid*>& grids,
             [[maybe_unused]] const Argument& argument)
{
  if constexpr (Distributed<Argument>)
  {
    grids.push_back(&argument.GetUntyped());
  }
}

} // namespace vtkmlike::mpi::internal
