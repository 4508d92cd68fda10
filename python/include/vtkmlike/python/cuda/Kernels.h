// What NVRTC reads before a worklet: the kernels, and all that the names in NamedKernel.h can mention.
#pragma once

#include <vtkmlike/python/cuda/Standard.h>

#include <vtkmlike/exec/cuda/internal/GridKernel.h>
#include <vtkmlike/exec/cuda/internal/SharingKernel.h>
#include <vtkmlike/exec/internal/ArrayPortalBasic.h>
#include <vtkmlike/exec/internal/ArrayPortalGrid.h>
#include <vtkmlike/worklet/cuda/internal/MarchKernel.h>

// The host's types that are only named: the tags of an iterated stencil, and its window on the host.
namespace vtkmlike::worklet::internal
{

template <typename Fetch, std::size_t States, bool IsSingleStep>
struct SlotIn;
template <typename T, IdComponent Rank, std::size_t State, bool IsSingleStep>
struct SlotOut;
struct PlaneWindow;

} // namespace vtkmlike::worklet::internal

namespace vtkmlike::python
{

template <typename Element, IdComponent Rank>
struct RawTag;
template <typename T>
struct SingleTag;

/// Whether a kernel's parameters have these sizes, which are those that the host's compiler found.
template <std::size_t... Sizes, typename... Parameters>
constexpr bool HasSizes(void (*)(Parameters...))
{
  return ((sizeof(Parameters) == Sizes) && ...);
}

} // namespace vtkmlike::python

namespace vtkmlike::kernels
{

using namespace exec::cuda::internal;
using namespace worklet::cuda::internal;

} // namespace vtkmlike::kernels
