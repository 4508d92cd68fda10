#pragma once

#include <vtkmlike/cont/ArrayHandleUniformPointCoordinates.h>
#include <vtkmlike/io/internal/Geometry.h>

namespace vtkmlike::io::internal
{

struct ObliqueMapping
{
  Id3 Dimensions{};
  Placement Place{};

  Id GetNumberOfValues() const { return ReduceProduct(Dimensions); }
  UInt64 GetIdentity() const { return cont::internal::Hash(0, *this); }
  Vec3f_64 Get(Id index) const
  {
    return Place.Locate(exec::internal::Unflatten(index, Dimensions[0], Dimensions[1]));
  }
};

/// The points of an image whose axes are not those of space. Stored, they would take twelve times the memory
/// of a CT scan's samples, and could not be written as an image again.
using ObliquePoints = cont::ArrayHandleDerived<ObliqueMapping>;

} // namespace vtkmlike::io::internal
