// What is kept of a surface at one sample, and how it is lit. Nothing here uses any function but the square
// root, which every device rounds alike; so light is taken as the square of an sRGB value.
#pragma once

#include "../color/Palette.h"

namespace vtkmlike::rendering::internal
{

/// One surface at one sample, in 64 bits. From the highest, they hold a depth level in 28, a *note* in 12,
/// and a colour in 24. The least number is the one that is seen. Nothing in it depends on the order or the
/// numbers of the primitives, so neither the device nor the ranks matter.
///
/// An opaque sample's note is its normal, or else Unlit or Canvas. A fragment's note says which of its
/// pixel's samples it is in, and its opacity.
struct Sample
{
  static constexpr UInt32 Unlit = 0;
  /// The note of a sample that shows the colour that the canvas had.
  static constexpr UInt32 Canvas = 4095;
  static constexpr UInt32 EmptyLevel = (1U << 28) - 1;
  static constexpr Int32 MostPerPixel = 16;

  UInt64 Bits;

  VTKMLIKE_INLINE static Sample Of(UInt32 level, UInt32 note, UInt32 color)
  {
    return { UInt64{ level } << 36 | UInt64{ note } << 24 | color };
  }
  VTKMLIKE_INLINE UInt32 GetLevel() const { return static_cast<UInt32>(Bits >> 36); }
  VTKMLIKE_INLINE UInt32 GetNote() const { return static_cast<UInt32>(Bits >> 24) & 4095; }
  VTKMLIKE_INLINE Vec3f_32 GetColor() const { return UnpackColor(Bits); }

  VTKMLIKE_INLINE bool IsLit() const { return GetNote() != Unlit && GetNote() != Canvas; }
  /// Packs a normal by a stereographic projection, into two numbers from 1 to 61.
  VTKMLIKE_INLINE static UInt32 NoteNormal(const Vec3f_32& normal)
  {
    const Float32 scale = 30 / (1 + Abs(normal[2]));
    return static_cast<UInt32>(static_cast<Int32>(normal[0] * scale + 31.5F) << 6 |
                               static_cast<Int32>(normal[1] * scale + 31.5F));
  }
  VTKMLIKE_INLINE Vec3f_32 GetNormal() const
  {
    const Vec2f_32 flat = (Vec2f_32(Vec2ui_32(GetNote() >> 6, GetNote() & 63)) - 31.0F) * (1.0F / 30);
    const Float32 squared = Dot(flat, flat);
    return Vec3f_32(2 * flat[0], 2 * flat[1], squared - 1) * (1 / (1 + squared));
  }

  VTKMLIKE_INLINE static UInt32 NoteFragment(Int32 place, Float32 opacity)
  {
    return static_cast<UInt32>(place << 8 | static_cast<Int32>(opacity * 510 + 1) / 2);
  }
  VTKMLIKE_INLINE Int32 GetPlace() const { return static_cast<Int32>(GetNote() >> 8); }
  VTKMLIKE_INLINE Float32 GetOpacity() const { return static_cast<Float32>(GetNote() & 255) / 255; }
};

/// A main lamp at the upper left, which also gives a highlight, a weaker one at the eye, and light from all
/// round. The normal is in view space, of length 1, and towards the eye. Returns the share of its own
/// colour's light that a surface gives off, and the white light that it adds.
VTKMLIKE_INLINE Vec2f_32 FindLight(const Vec3f_32& normal)
{
  const Vec3f_32 lamp(-0.48F, 0.6F, -0.64F);
  const Vec3f_32 halfway(-0.265F, 0.3313F, -0.9055F);
  const Float32 diffuse = 0.12F + 0.7F * Greater(Dot(normal, lamp), 0.0F) + 0.4F * normal[2] * normal[2];
  // The floor keeps the powers from becoming subnormal, which is slow on the host.
  Float32 highlight = Greater(Dot(normal, halfway), 0.5F);
  for (int squarings = 0; squarings < 6; ++squarings)
  {
    highlight *= highlight;
  }
  return { diffuse, 0.2F * highlight };
}

VTKMLIKE_INLINE Vec3f_32 Light(const Vec3f_32& color, const Vec3f_32& normal)
{
  const Vec2f_32 shares = FindLight(normal);
  const Vec3f_32 light = color * color * shares[0] + shares[1];
  return Sqrt(Vec3f_32(Lesser(light[0], 1.0F), Lesser(light[1], 1.0F), Lesser(light[2], 1.0F)));
}

} // namespace vtkmlike::rendering::internal
