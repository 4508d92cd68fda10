// From values to colours, in two steps: a value's tone is its place in a palette, and can be interpolated.
#pragma once

#include "../Common.h"

#include <vtkmlike/cont/ColorTable.h>
#include <vtkmlike/rendering/Color.h>

namespace vtkmlike::rendering::internal
{

/// One colour of a palette, which a GPU loads at once.
struct alignas(8) Swatch
{
  Float32 Opacity;
  /// 0xRRGGBB.
  UInt32 Bits;
};

VTKMLIKE_INLINE Vec3f_32 UnpackColor(UInt64 bits)
{
  const auto word = static_cast<Int32>(bits & 0xFFFFFF);
  return Vec3f_32(Vec3i_32(word >> 16, word >> 8 & 255, word & 255)) * (1.0F / 255);
}

/// Each component is from 0 to 1.
VTKMLIKE_INLINE UInt32 PackColor(const Vec3f_32& color)
{
  const Vec3i_32 bytes = color * 255.0F + 0.5F;
  return static_cast<UInt32>(bytes[0] << 16 | bytes[1] << 8 | bytes[2]);
}

/// A palette has a swatch for values below its range, then `Steps` for the range, one for those above, and
/// one for NaN. A tone's whole part is the index.
struct Tones
{
  static constexpr Int32 Steps = 1024;
  static constexpr Int32 Missing = Steps + 2;
  /// The tones of the range's ends.
  static constexpr Float32 First = 1.5F;
  static constexpr Float32 Last = Steps + 0.5F;

  VTKMLIKE_INLINE static Int32 ToIndex(Float32 tone)
  {
    // The two inner calls keep a NaN, and the outer one turns it into Missing, with no branch.
    return static_cast<Int32>(
      Lesser(Lesser(Steps + 1.0F, Greater(0.0F, tone)), static_cast<Float32>(Missing)));
  }
};

/// How a field is coloured.
struct Coloring
{
  enum Kind
  {
    /// No field is used.
    Plain,
    Linear,
    Logarithmic,
    Categories
  };

  Kind Scale = Plain;
  Range Values{};
  /// The table, which is spread over `Values`. For categories, only its opacities are used.
  cont::ColorTable Table{ ColorSpace::RGB };
  /// Multiplies the table's opacities.
  Float64 Opacity = 1;

  static Coloring Of(const Color& color)
  {
    return { .Table = cont::ColorTable(Range(0, 1), color.Components, color.Components, ColorSpace::RGB) };
  }

  /// The colour at a share of the way through the table.
  Vec4f_32 GetColorAt(Float64 share) const;
  std::vector<Swatch> MakePalette() const;
};

/// A whole number's own colour. Zero, the usual background, is grey, and numbers near each other differ most.
Color GetCategoryColor(Float64 number);

/// The tone of each value of one component.
ArrayHandle<Float32> FindTones(const UnknownArrayHandle& values, const Coloring& coloring);

} // namespace vtkmlike::rendering::internal
