// Scatters and masks. A scatter says which input each output comes from, and a mask which outputs are
// computed. Each has GetCount(count): for a scatter, the outputs that `count` inputs give, and for a mask,
// how many of `count` outputs are computed. Prepare(device, token) gives its map for a kernel.
#pragma once

#include <vtkmlike/cont/internal/RunCall.h>

namespace vtkmlike::cont::internal
{

struct ScatterBase
{
};

struct MaskBase
{
};

/// The scatter or mask that changes nothing.
struct OneForOne
{
  static Id GetCount(Id count) { return count; }
  static OneForOne Prepare(DeviceAdapterId, Token&) { return {}; }

  /// A scatter's input for an output, or a mask's output for an item.
  VTKMLIKE_INLINE static Id Map(Id index) { return index; }

  /// How many earlier outputs come from the same input.
  VTKMLIKE_INLINE static IdComponent Visit(Id) { return 0; }
};

struct ScatterIdentity
  : ScatterBase
  , OneForOne
{
};

struct MaskNone
  : MaskBase
  , OneForOne
{
};

template <typename Scatter, typename Mask>
inline constexpr bool IsOneForOne =
  std::is_same_v<Scatter, ScatterIdentity> && std::is_same_v<Mask, MaskNone>;

template <typename Range, typename Scatter, typename Mask>
using IndicesOf = std::conditional_t<IsOneForOne<Scatter, Mask>,
                                     typename Range::Indices,
                                     exec::internal::Scattered<typename Range::Indices>>;

template <typename Locator, typename ToInput, typename ToOutput>
struct ScatteringLocator
{
  Locator Locate;
  ToInput Inputs;
  ToOutput Outputs;

  VTKMLIKE_INLINE auto operator()(const exec::internal::ThreadIndices& item) const
  {
    const Id output = Outputs.Map(item.Work);
    exec::internal::Scattered<decltype(Locate(item))> at{ Locate(
      exec::internal::ThreadIndices(Inputs.Map(output))) };
    at.Output = output;
    at.Work = item.Work;
    at.Visit = Inputs.Visit(output);
    return at;
  }
};

inline namespace VTKMLIKE_BUILD
{

template <typename Call, typename Locator>
void RunIndirect(Launch& launch, Call call, const Locator& locator, Id count)
{
  RunCall(launch, exec::internal::IndirectCall<Call, Locator>{ { std::move(call), locator } },
          LinearRange{ count });
}

template <typename Call, typename Range, typename Scatter, typename Mask>
void RunScattered(
  Launch& launch, Call call, const Range& range, const Scatter& scatter, const Mask& mask, Id count)
{
  const auto locator = range.GetLocator(launch);
  const auto inputs = scatter.Prepare(launch.GetDevice(), launch.GetToken());
  const auto outputs = mask.Prepare(launch.GetDevice(), launch.GetToken());
  RunIndirect(
    launch, std::move(call),
    ScatteringLocator<decltype(locator), decltype(inputs), decltype(outputs)>{ locator, inputs, outputs },
    count);
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::cont::internal
