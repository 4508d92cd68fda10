#include "Palette.h"

#include "Spaces.h"

namespace vtkmlike::rendering::internal
{
namespace
{

Swatch ToSwatch(const Vec4f_32& color, Float64 opacity)
{
  return { static_cast<Float32>(Clamp(color[3] * opacity, 0.0, 1.0)),
           PackColor(Clamp(Vec3f_32(color[0], color[1], color[2]), Vec3f_32(0), Vec3f_32(1))) };
}

/// The categories' colours repeat after this many.
const std::vector<Color>& ListCategoryColors()
{
  static const std::vector<Color> colors = []
  {
    std::vector<Color> made(Tones::Steps, Color(0.8F, 0.8F, 0.8F));
    for (std::size_t number = 1; number < made.size(); ++number)
    {
      // Hues follow the golden angle, which comes nearly round after 5, 8 and 13; lightness then differs.
      const Float64 lightness[] = { 0.58, 0.74, 0.66, 0.52, 0.8, 0.62, 0.7 };
      const Vec3f_32 rgb =
        FromOklch({ lightness[(number - 1) % 7], 0.15, 137.508 * static_cast<Float64>(number - 1) + 255 });
      made[number] = Color(rgb[0], rgb[1], rgb[2]);
    }
    return made;
  }();
  return colors;
}

} // namespace

Color GetCategoryColor(Float64 number)
{
  return ListCategoryColors()[static_cast<std::size_t>(number - Tones::Steps * Floor(number / Tones::Steps))];
}

Vec4f_32 Coloring::GetColorAt(Float64 share) const
{
  const Range ends = Table.GetRange();
  return Table.Map(ends.IsNonEmpty() ? Clamp(Lerp(ends.Min, ends.Max, share), ends.Min, ends.Max) : 0);
}

std::vector<Swatch> Coloring::MakePalette() const
{
  std::vector<Swatch> palette(Tones::Missing + 1, ToSwatch(GetColorAt(0), Opacity));
  if (Scale == Plain)
  {
    return palette;
  }
  for (std::size_t step = 0; step < Tones::Steps; ++step)
  {
    const auto place = static_cast<Float64>(step);
    Vec4f_32 color = GetColorAt(place / (Tones::Steps - 1));
    if (Scale == Categories)
    {
      // The swatch stands for the first number of the range that has its colour.
      const Float64 offset = place - Values.Min - Tones::Steps * Floor((place - Values.Min) / Tones::Steps);
      color = GetCategoryColor(place).Components;
      color[3] = GetColorAt(Values.Length() > 0 ? offset / Values.Length() : 1)[3];
    }
    palette[step + 1] = ToSwatch(color, Opacity);
  }
  palette[0] = ToSwatch(Table.Map(NegativeInfinity64()), Opacity);
  palette[Tones::Steps + 1] = ToSwatch(Table.Map(Infinity64()), Opacity);
  palette[Tones::Missing] = ToSwatch(Table.Map(Nan64()), Opacity);
  return palette;
}

} // namespace vtkmlike::rendering::internal
