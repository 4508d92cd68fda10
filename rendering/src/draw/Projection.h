#pragma once

#include "../scene/Survey.h"

#include <vtkmlike/rendering/Camera.h>

namespace vtkmlike::rendering::internal
{

/// A camera over a canvas's samples. In view space, x is to the right, y up and z ahead. Doubles take a point
/// there, and floats then hold it, however far from the origin the data lie.
///
/// A sample's ray runs through (u, v, 1) from the origin in perspective, and otherwise along z from (u, v,
/// 0).
struct Projection
{
  /// To view space. Its second axis is stretched if a camera in two dimensions asks for that.
  Frame ToView;
  bool IsPerspective = false;
  Float64 Near = 0;
  Float64 Far = 1;

  /// In pixels, and the samples along a pixel's side.
  Vec2i_32 Size{ 0, 0 };
  Int32 PerPixel = 1;
  /// The samples of the viewport.
  Vec2i_32 First{ 0, 0 };
  Vec2i_32 End{ 0, 0 };
  /// The index that a sample at u = v = 0 would have; how many there are to a unit of u, and its inverse.
  Vec2f_64 Middle{ 0, 0 };
  Float64 Focal = 1;
  Float64 Pitch = 1;
  Float64 LevelScale = 1;

  /// Throws ErrorBadValue, naming the setting, if the camera cannot see.
  Projection(const Camera& camera, const Id2& size, IdComponent samplesPerPixel);

  /// Where a point is seen, in pixels from the lower left corner. NaN if it is behind the near plane.
  Vec2f_64 ToPixels(const Vec3f_64& point) const;

  VTKMLIKE_INLINE Float64 GetU(Float64 x) const { return (x - Middle[0]) * Pitch; }
  VTKMLIKE_INLINE Float64 GetV(Float64 y) const { return (y - Middle[1]) * Pitch; }
  /// What x and y are divided by at a depth.
  template <typename T>
  VTKMLIKE_INLINE T GetW(T depth) const
  {
    return IsPerspective ? depth : T{ 1 };
  }

  VTKMLIKE_INLINE Id CountPixels() const { return Id{ Size[0] } * Size[1]; }
  VTKMLIKE_INLINE Id GetSampleIndex(Int32 x, Int32 y) const { return Id{ y } * (Size[0] * PerPixel) + x; }

  /// A level is a depth from Near to Far in 28 bits: those of a float from 1 to 2^31, less those of 1.
  VTKMLIKE_INLINE UInt32 ToLevel(Float64 depth) const
  {
    return __builtin_bit_cast(UInt32, static_cast<Float32>(1 + (depth - Near) * LevelScale)) - 0x3F800000;
  }
  VTKMLIKE_INLINE Float64 FromLevel(UInt32 level) const
  {
    return Near + (__builtin_bit_cast(Float32, level + 0x3F800000) - 1.0) * (Far - Near) * 0x1p-31;
  }

  /// A depth as a canvas holds it, and back.
  VTKMLIKE_INLINE Float32 ToCanvas(Float64 depth) const
  {
    const Float64 share = (depth - Near) / (Far - Near) * (IsPerspective ? Far / depth : 1.0);
    return Lesser(static_cast<Float32>(share), 0.99999994F);
  }
  VTKMLIKE_INLINE Float64 FromCanvas(Float32 held) const
  {
    const Float64 share = Greater(held, 0.0F);
    const Float64 depth =
      IsPerspective ? Near * Far / (Far - share * (Far - Near)) : Near + share * (Far - Near);
    return Lesser(Greater(depth, Near), Far);
  }
};

} // namespace vtkmlike::rendering::internal
