// Starts one step of an iterated stencil (StepCall.h).
#pragma once

#include <vtkmlike/cont/internal/Buffer.h>
#include <vtkmlike/cont/internal/RunCall.h>
#include <vtkmlike/worklet/internal/StepCall.h>

namespace vtkmlike::worklet::internal
{

/// The input domain of a single step: a box of the whole grid.
template <IdComponent Rank>
struct StepRange : cont::internal::GridRange<Rank>
{
  StepPlace<Rank> Where;
  IdComponent Radius;
};

inline namespace VTKMLIKE_BUILD
{

/// Found by argument-dependent lookup in place of the plain RunOnHost. It checks the reach once for the whole
/// box.
template <IdComponent LoopRank, typename Call, IdComponent Rank>
VTKMLIKE_FLATTEN __attribute__((noinline)) void RunOnHost(
  const exec::internal::TaskStrided3D<StepCall<Call, Rank>>& shared, const Id3& begin, const Id3& end)
{
  auto task = shared;
  UInt32 reach = 0;
  task.Call.BoxReach = &reach;
  exec::internal::RunBox<LoopRank>(task, begin, end,
                                   [&task](const ThreadIndicesGrid& at) { RunItem(task.Call, at); });
  shared.Call.Check(reach);
}

template <typename Call, IdComponent Rank>
void RunCall(cont::internal::Launch& launch, Call call, const StepRange<Rank>& range)
{
  const ReachCheck check{ range.Radius,
                          cont::internal::MakeReporter({ launch.GetDevice(), &launch.GetToken() }) };
  cont::internal::RunCall(launch, StepCall<Call, Rank>{ std::move(call), range.Where, check },
                          cont::internal::GridRange<Rank>{ range.Dimensions });
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::worklet::internal
