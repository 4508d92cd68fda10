// Conversions between sRGB and the spaces in which colours are blended and chosen.
#pragma once

#include <vtkmlike/cont/ColorTable.h>

namespace vtkmlike::rendering::internal
{

Vec3f_64 FromHsv(const Vec3f_64& hsv);

/// The colour with this lightness from 0 to 1, chroma and hue in degrees, in Ottosson's Oklab. If sRGB lacks
/// it, the chroma is lowered.
Vec3f_64 FromOklch(const Vec3f_64& color);

/// The colour at the share `t` of the way from `a` to `b`.
Vec3f_64 BlendColors(ColorSpace space, const Vec3f_64& a, const Vec3f_64& b, Float64 t);

} // namespace vtkmlike::rendering::internal
