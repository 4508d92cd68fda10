#pragma once

#include <vtkmlike/ImagePlacement.h>
#include <vtkmlike/cont/ArrayHandleDerived.h>
#include <vtkmlike/cont/internal/GridPoints.h>
#include <vtkmlike/exec/internal/Unflatten.h>

namespace vtkmlike::cont
{

namespace internal
{

struct ImageMapping
{
  Id3 Dimensions{};
  ImagePlacement Place{};
  Id3 First{};

  Id GetNumberOfValues() const { return CountGridPoints(Dimensions); }
  UInt64 GetIdentity() const { return Hash(0, *this); }

  VTKMLIKE_EXEC_CONT Vec3f_64 Get(Id index) const
  {
    return Place.Locate(First + exec::internal::Unflatten(index, Dimensions[0], Dimensions[1]));
  }
};

} // namespace internal

/// The read-only coordinates, as doubles, of an image with a direction matrix. They take no memory.
class ArrayHandleImagePointCoordinates : public ArrayHandleDerived<internal::ImageMapping>
{
public:
  using ArrayHandleDerived<internal::ImageMapping>::ArrayHandleDerived;

  /// The points from the index `first` on, which have the same bits as in the whole image. Throws
  /// ErrorBadValue if an extent is negative or their product overflows.
  ArrayHandleImagePointCoordinates(const Id3& dimensions,
                                   const ImagePlacement& place,
                                   const Id3& first = Id3(0))
    : ArrayHandleImagePointCoordinates(internal::ImageMapping{ dimensions, place, first })
  {
  }

  /// How many points there are along each axis.
  Id3 GetDimensions() const { return GetMapping().Dimensions; }
  /// The map from this array's (i, j, k) to space. Its origin is the array's first point.
  ImagePlacement GetPlacement() const
  {
    ImagePlacement place = GetMapping().Place;
    place.Origin = place.Locate(GetMapping().First);
    return place;
  }
};

} // namespace vtkmlike::cont
