#pragma once

#include "Quadric.h"
#include "Stars.h"

namespace vtkmlike::filter::internal
{

inline constexpr UInt32 NoCost = 0xFFFFFFFF;

/// An edge belongs to the end with the newer survey, so an offer holds until one of its ends has a new one.
struct EdgeOffer
{
  /// As a partner: the offer has to be made again.
  static constexpr Int32 Outdated = -2;

  Int32 Partner;
  /// The bits of a float, of which the lowest are a hash that settles ties.
  UInt32 Cost;
  /// The point's edges that cost less have been refused.
  UInt32 Floor;
};

/// The arrays of the surface, as an ExecObject.
struct CollapsingMesh : cont::ExecutionObjectBase
{
  template <typename T>
  using Portal = typename ArrayHandle<T>::WritePortalType;

  struct OnDevice
  {
    Portal<Int32> Firsts;
    Portal<RingCorner> Corners;
    ArrayHandle<Id>::ReadPortalType Regions;
    Portal<Vec3f_64> Places;
    Portal<UInt16> Changes;
    Portal<PointSurvey> Surveys;
    Portal<EdgeOffer> Offers;
    Float64 Scale;
    UInt16 Round;

    VTKMLIKE_INLINE Star GetStar(Int32 point) const { return { Firsts.Get(point), Corners, Regions }; }

    VTKMLIKE_INLINE Vec3f_64 GetOffset(Int32 point, const Vec3f_64& origin) const
    {
      return (Places.Get(point) - origin) * Scale;
    }

    VTKMLIKE_INLINE MergedEnds Merge(Int32 first, Int32 second) const
    {
      return { GetOffset(second, Places.Get(first)), Surveys.Get(first), Surveys.Get(second) };
    }

    VTKMLIKE_INLINE bool AnyNeighbor(Int32 point, const auto& test) const
    {
      for (Int32 at = Firsts.Get(point); at != Absent;)
      {
        const RingCorner corner = Corners.Get(at);
        if (corner.Ahead != Absent && (test(corner.Ahead) || test(corner.Behind)))
        {
          return true;
        }
        at = corner.Next;
      }
      return false;
    }

    /// The other end of the point's offer, unless that has been refused, or changed in this round.
    VTKMLIKE_INLINE Int32 GetPartner(Id point) const
    {
      const Int32 partner = Offers.Get(point).Partner;
      return partner >= 0 && Changes.Get(partner) != Round ? partner : Absent;
    }
  };

  Rings Around;
  ArrayHandle<Id> Regions;
  ArrayHandle<Vec3f_64> Places;
  /// The round in which each point last took part in a collapse, or was linked.
  ArrayHandle<UInt16> Changes;
  ArrayHandle<PointSurvey> Surveys;
  ArrayHandle<EdgeOffer> Offers;
  /// What offsets are multiplied by.
  Float64 Scale = 1;
  /// From 1.
  UInt16 Round = 0;

  OnDevice PrepareForExecution(cont::DeviceAdapterId device, cont::Token& token) const
  {
    return { Around.Firsts.PrepareForInPlace(device, token),
             Around.Corners.PrepareForInPlace(device, token),
             Regions.PrepareForInput(device, token),
             Places.PrepareForInPlace(device, token),
             Changes.PrepareForInPlace(device, token),
             Surveys.PrepareForInPlace(device, token),
             Offers.PrepareForInPlace(device, token),
             Scale,
             Round };
  }
};

} // namespace vtkmlike::filter::internal
