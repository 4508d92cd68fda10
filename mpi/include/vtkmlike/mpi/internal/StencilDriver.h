// Runs a stencil's steps across ranks, knowing nothing of its types.
#pragma once

#include <vtkmlike/mpi/DistributedGrid.h>
#include <vtkmlike/worklet/internal/StencilLaunch.h>

namespace vtkmlike::mpi::internal
{

struct StencilJob
{
  const char* Name;
  const GhostedGrid& Grid;
  /// Other grids that the steps read.
  std::vector<const GhostedGrid*> Fields;
  Id Steps;
  bool IsHaloPeriodic;
  worklet::StencilOptions Options;
  DeviceChoice Device;
  cont::internal::FunctionRef<const worklet::internal::StencilStep&> RunStep;
};

VTKMLIKE_EXPORT void RunStencil(const StencilJob& job);

template <typename Argument>
inline constexpr bool IsDistributed = false;
template <typename T, IdComponent Rank>
inline constexpr bool IsDistributed<DistributedGrid<T, Rank>> = true;

/// Whether the arguments that are DistributedGrids are just those that a signature tags as fields.
template <typename Signature, typename... Arguments>
inline constexpr bool AreFieldsDistributed = false;
template <typename Cells, typename In, typename Out, typename... Tags, typename... Arguments>
  requires(sizeof...(Tags) == sizeof...(Arguments))
inline constexpr bool AreFieldsDistributed<void(Cells, In, Out, Tags...), Arguments...> =
  ((worklet::internal::IsTiled<Tags> == IsDistributed<Arguments>)&&...);

/// What one rank's launch is given for a further argument.
template <typename Argument>
decltype(auto) LocalPartOf(const Argument& argument)
{
  if constexpr (IsDistributed<Argument>)
  {
    return argument.GetHeld();
  }
  else
  {
    return argument;
  }
}

template <typename Argument>
void AddField([[maybe_unused]] std::vector<const GhostedGrid*>& fields,
              [[maybe_unused]] const Argument& argument)
{
  if constexpr (IsDistributed<Argument>)
  {
    fields.push_back(&argument.GetUntyped());
  }
}

} // namespace vtkmlike::mpi::internal
