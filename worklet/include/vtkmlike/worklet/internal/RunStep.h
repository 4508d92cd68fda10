// Starts one step of an iterated stencil (StepCall.h).
#pragma once

#include <vtkmlike/cont/internal/Buffer.h>
#include <vtkmlike/cont/internal/RunCall.h>
#include <vtkmlike/worklet/internal/StepCall.h>

namespace vtkmlike::worklet::internal
{

template <IdComponent Rank>
struct StepRange : cont::internal::GridRange<Rank>
{
  StepPlace<Rank> Where;
  IdComponent Radius;
};

inline namespace VTKMLIKE_BUILD
{

/// RunCall finds this in place of the plain one.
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
