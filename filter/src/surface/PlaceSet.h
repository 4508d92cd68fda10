#pragma once

#include "../Elementary.h"
#include "../Worklets.h"

namespace vtkmlike::filter::internal
{

/// Equal coordinates give equal hashes, of which none is 0.
VTKMLIKE_INLINE UInt64 HashPlace(const Vec3f_64& place)
{
  // Adding 0 turns -0 into 0.
  const auto bits = [&](IdComponent axis) { return elementary::ToBits(place[axis] + 0.0); };
  return MixBits(MixBits(MixBits(bits(0)) + bits(1)) + bits(2)) | UInt64{ 1 } << 63;
}

/// Places in space, which are told apart by HashPlace.
class PlaceSet
{
public:
  /// The places of some points of one mesh.
  struct Part
  {
    UnknownArrayHandle Coordinates;
    ArrayHandle<Id> Points;
  };

  explicit PlaceSet(const std::vector<Part>& parts);

  /// For each point, whether it lies at one of the places.
  ArrayHandle<UInt8> FlagPoints(const UnknownArrayHandle& coordinates) const;

private:
  ArrayHandle<UInt64> Table;
};

} // namespace vtkmlike::filter::internal
