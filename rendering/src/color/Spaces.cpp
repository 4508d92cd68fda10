#include "Spaces.h"

#include <vtkmlike/Bounds.h>
#include <vtkmlike/VectorAnalysis.h>

namespace vtkmlike::rendering::internal
{
namespace
{

using ColorMatrix = Vec3f_64[3];

Vec3f_64 Multiply(const ColorMatrix& rows, const Vec3f_64& v)
{
  return { Dot(rows[0], v), Dot(rows[1], v), Dot(rows[2], v) };
}

Vec3f_64 OnEach(const Vec3f_64& v, Float64 (*function)(Float64))
{
  return { function(v[0]), function(v[1]), function(v[2]) };
}

Vec3f_64 Decode(const Vec3f_64& rgb)
{
  return OnEach(rgb, [](Float64 c) { return c <= 0.04045 ? c / 12.92 : Pow((c + 0.055) / 1.055, 2.4); });
}

Vec3f_64 Encode(const Vec3f_64& light)
{
  return OnEach(light,
                [](Float64 c)
                { return Clamp(c <= 0.0031308 ? c * 12.92 : 1.055 * Pow(c, 1 / 2.4) - 0.055, 0.0, 1.0); });
}

constexpr Vec3f_64 Daylight{ 0.9505, 1, 1.089 };
constexpr Float64 Knee = 6.0 / 29;

Vec3f_64 ToLab(const Vec3f_64& rgb)
{
  const ColorMatrix toXyz{ { 0.4124, 0.3576, 0.1805 },
                           { 0.2126, 0.7152, 0.0722 },
                           { 0.0193, 0.1192, 0.9505 } };
  const Vec3f_64 f =
    OnEach(Multiply(toXyz, Decode(rgb)) / Daylight,
           [](Float64 c) { return c > Knee * Knee * Knee ? Cbrt(c) : c / (3 * Knee * Knee) + 4.0 / 29; });
  return { 116 * f[1] - 16, 500 * (f[0] - f[1]), 200 * (f[1] - f[2]) };
}

Vec3f_64 FromLab(const Vec3f_64& lab)
{
  const ColorMatrix fromXyz{ { 3.2406255, -1.5372080, -0.4986286 },
                             { -0.9689307, 1.8757561, 0.0415175 },
                             { 0.0557101, -0.2040211, 1.0569959 } };
  const Float64 y = (lab[0] + 16) / 116;
  const Vec3f_64 xyz =
    OnEach({ y + lab[1] / 500, y, y - lab[2] / 200 },
           [](Float64 f) { return f > Knee ? f * f * f : 3 * Knee * Knee * (f - 4.0 / 29); });
  return Encode(Multiply(fromXyz, xyz * Daylight));
}

Vec3f_64 ToHsv(const Vec3f_64& rgb)
{
  const IdComponent top = rgb[0] >= Max(rgb[1], rgb[2]) ? 0 : (rgb[1] >= rgb[2] ? 1 : 2);
  const Float64 chroma = rgb[top] - Min(Min(rgb[0], rgb[1]), rgb[2]);
  if (chroma == 0)
  {
    return { 0, 0, rgb[top] };
  }
  const Float64 hue = (2 * top + (rgb[(top + 1) % 3] - rgb[(top + 2) % 3]) / chroma) / 6;
  return { hue < 0 ? hue + 1 : hue, chroma / rgb[top], rgb[top] };
}

/// Moreland's rule: in polar CIELAB, each colour fades straight to a grey that is lighter than both.
Vec3f_64 Diverge(const Vec3f_64& a, const Vec3f_64& b, Float64 t)
{
  const Float64 chromas = Magnitude(Vec2f_64(a[1], a[2])) * Magnitude(Vec2f_64(b[1], b[2]));
  if (chromas < 25 || a[1] * b[1] + a[2] * b[2] > chromas / 2)
  {
    return Lerp(a, b, t);
  }
  const Vec3f_64 end = t < 0.5 ? a : b;
  const Float64 share = Abs(2 * t - 1);
  const Float64 length = Lerp(Clamp(Max(Magnitude(a), Magnitude(b)), 88.0, 100.0), Magnitude(end), share);
  const Float64 tilt = share * ACos(end[0] / Magnitude(end));
  const Vec2f_64 hue = Normal(Vec2f_64(end[1], end[2]));
  return length * Vec3f_64(Cos(tilt), Sin(tilt) * hue[0], Sin(tilt) * hue[1]);
}

} // namespace

Vec3f_64 FromHsv(const Vec3f_64& hsv)
{
  Vec3f_64 rgb;
  for (IdComponent i = 0; i < 3; ++i)
  {
    const Float64 sixths = 6 * Abs(Remainder(hsv[0] - i / 3.0, 1.0));
    rgb[i] = hsv[2] * (1 - hsv[1] * Clamp(sixths - 1, 0.0, 1.0));
  }
  return rgb;
}

Vec3f_64 FromOklch(const Vec3f_64& color)
{
  const ColorMatrix toCones{ { 1, 0.3963378, 0.2158038 },
                             { 1, -0.1055613, -0.0638542 },
                             { 1, -0.0894842, -1.2914855 } };
  const ColorMatrix toLight{ { 4.0767417, -3.3077116, 0.2309699 },
                             { -1.2684380, 2.6097574, -0.3413194 },
                             { -0.0041961, -0.7034186, 1.7076147 } };
  const Float64 hue = color[2] * Pi() / 180;
  Vec3f_64 lab(color[0], color[1] * Cos(hue), color[1] * Sin(hue));
  for (int tries = 0;; ++tries, lab *= Vec3f_64(1, 0.97, 0.97))
  {
    const Vec3f_64 roots = Multiply(toCones, lab);
    const Vec3f_64 light = Multiply(toLight, roots * roots * roots);
    if (tries == 200 || Bounds(-1e-3, 1.001, -1e-3, 1.001, -1e-3, 1.001).Contains(light))
    {
      return Encode(light);
    }
  }
}

Vec3f_64 BlendColors(ColorSpace space, const Vec3f_64& a, const Vec3f_64& b, Float64 t)
{
  if (space == ColorSpace::RGB || t == 0 || t == 1)
  {
    return Lerp(a, b, t);
  }
  if (space == ColorSpace::Lab || space == ColorSpace::Diverging)
  {
    return FromLab(space == ColorSpace::Lab ? Lerp(ToLab(a), ToLab(b), t) : Diverge(ToLab(a), ToLab(b), t));
  }
  const Vec3f_64 from = ToHsv(a);
  Vec3f_64 to = ToHsv(b);
  if (space == ColorSpace::HSVWrap)
  {
    to[0] = from[0] + Remainder(to[0] - from[0], 1.0);
  }
  return FromHsv(Lerp(from, to, t));
}

} // namespace vtkmlike::rendering::internal
