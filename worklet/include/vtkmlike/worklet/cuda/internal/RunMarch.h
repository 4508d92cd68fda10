#pragma once

#include <vtkmlike/cont/internal/RunCall.h>
#include <vtkmlike/worklet/internal/StencilDriver.h>
#include <vtkmlike/worklet/internal/Window.h>

#if VTKMLIKE_COMPILES_CUDA
#include <vtkmlike/worklet/cuda/internal/MarchKernel.h>
#endif

namespace vtkmlike::worklet::cuda::internal
{

inline namespace VTKMLIKE_BUILD
{

#if VTKMLIKE_COMPILES_CUDA

/// Cuts a pass's box into tiles and starts MarchKernel, or sets `outcome.IsDeclined`.
template <IdComponent Rank, typename Shape, typename Call>
void RunMarch(cont::internal::Launch& launch,
              const Call& call,
              const PassPlan& pass,
              const ReachCheck& check,
              PassOutcome& outcome)
{
  using vtkmlike::internal::DivideUp;
  static const auto traits = cont::cuda::internal::MeasureKernel(
    launch, VTKMLIKE_KERNEL(MarchKernel, Rank, Shape, Call), 32 * Shape::Warps);
  MarchPlan plan{ {}, pass.Steps, 0, pass.Steps < Shape::Levels };
  ForEachWindow(call.Arguments,
                [&]<typename Fetch>(const Fetch& fetch)
                {
                  const auto ghosts = FindGhostLayers<typename Fetch::Value>(fetch.Halo, 3);
                  plan.IsCareful = plan.IsCareful || (Fetch::IsState && ghosts != GhostLayers{});
                });
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    plan.Axes[axis].Whole = static_cast<int>(pass.Whole[axis]);
    plan.Axes[axis].IsPeriodic = pass.Periodic[axis];
  }
  auto& [x, y, along] = plan.Axes;
  // With so much local memory the patches have left the registers, as they do if the worklet's offsets are
  // not constants.
  if ((!outcome.IsForced && traits.LocalBytes > 512) ||
      !x.Cover(pass.First[0], pass.End[0], Shape::Width, Shape::Columns, pass.Steps) ||
      !y.Cover(pass.First[1], pass.End[1], Shape::Height, Shape::Rows, pass.Steps))
  {
    outcome.IsDeclined = true;
    return;
  }
  const Id across = DivideUp(x.CountTiles(), Rank == 3 ? 1 : Shape::Warps);
  plan.Depth = ChooseDepth(across * y.CountTiles(), traits.Resident, pass.End[2] - pass.First[2],
                           pass.Steps + Shape::Levels);
  along.Cover(pass.First[2], pass.End[2], plan.Depth, 1, pass.Steps);
  const dim3 blocks = cont::cuda::internal::ToDim3(Id3(across, y.CountTiles(), along.CountTiles()));
  const typename March<Rank, Shape, Call>::Call onGpu{ call.Functor, call.Arguments };
  launch.Perform(
    [=](cont::internal::Launch& now)
    {
      cont::cuda::internal::StartKernel(now, VTKMLIKE_KERNEL(MarchKernel, Rank, Shape, Call), blocks,
                                        dim3(32, Shape::Warps), onGpu, plan, check);
    });
}

#else

/// Never called, since a file that nvcc did not compile cannot launch on CUDA.
template <IdComponent Rank, typename Shape>
void RunMarch(const auto&...)
{
  __builtin_trap();
}

#endif

} // namespace VTKMLIKE_BUILD
} // namespace vtkmlike::worklet::cuda::internal
