// The arguments of an iterated stencil that was compiled at run time. Its grids are imported, so that they
// can visit a GPU in tiles.
#pragma once

#include <vtkmlike/cont/ArrayExchange.h>
#include <vtkmlike/python/Arguments.h>
#include <vtkmlike/worklet/IterateStencil.h>

namespace vtkmlike::python
{

/// It is read-only if `Element` is const.
template <typename Element, IdComponent Rank>
auto ImportGiven(const Given& given)
{
  const cont::ForeignSpace space =
    given.GetLayout().IsOnGpu ? cont::ForeignSpace::Cuda : cont::ForeignSpace::Host;
  return cont::ImportGrid<std::remove_const_t<Element>, Rank>(cont::make_ForeignArray(
    given.GetAddress<Element>(), given.GetExtents<Rank>(), given.GetStrides<Rank>(), space));
}

template <typename Element, IdComponent Rank, typename Halo>
auto ImportGiven(const Given& given)
{
  return worklet::WithHalo(ImportGiven<Element, Rank>(given),
                           given.GetHalo<std::remove_const_t<Element>, Halo>());
}

inline worklet::StencilOptions GetStencilOptions(const Job& job)
{
  return { .Radius = job.Layout.Radius, .Device = job.Device, .StepsPerPass = job.Layout.StepsPerPass };
}

} // namespace vtkmlike::python
