#include "Colors.h"

#include <vtkmlike/VectorAnalysis.h>

#include <map>

namespace vtkmlike::cli::render
{

std::vector<Color> MakePalette(const std::string& name)
{
  // Lightness rises evenly through each, or from both ends of the diverging one, so they also read in grey.
  const std::map<std::string, std::vector<Vec3f_64>> maps{ { "sequential",
                                                             { { 48, 22, 104 },
                                                               { 48, 70, 154 },
                                                               { 28, 118, 168 },
                                                               { 24, 158, 158 },
                                                               { 84, 192, 126 },
                                                               { 172, 216, 88 },
                                                               { 252, 234, 84 } } },
                                                           { "diverging",
                                                             { { 30, 66, 150 },
                                                               { 80, 130, 200 },
                                                               { 162, 192, 228 },
                                                               { 240, 238, 234 },
                                                               { 238, 174, 146 },
                                                               { 208, 98, 74 },
                                                               { 148, 22, 36 } } },
                                                           { "heat",
                                                             { { 16, 8, 28 },
                                                               { 84, 18, 76 },
                                                               { 158, 32, 70 },
                                                               { 216, 76, 40 },
                                                               { 244, 140, 28 },
                                                               { 252, 200, 78 },
                                                               { 255, 248, 196 } } },
                                                           { "gray", { { 0, 0, 0 }, { 255, 255, 255 } } } };
  const std::vector<Vec3f_64>& stops = maps.at(name);

  constexpr int count = 1024;
  std::vector<Color> palette;
  palette.reserve(count);
  for (int i = 0; i < count; ++i)
  {
    const Float64 place = static_cast<Float64>(stops.size() - 1) * i / (count - 1);
    const std::size_t below = Min(static_cast<std::size_t>(place), stops.size() - 2);
    palette.emplace_back(Round(Lerp(stops[below], stops[below + 1], place - static_cast<Float64>(below))));
  }
  return palette;
}

Color ChooseInk(const Color& background)
{
  return Dot(Vec3f_64(background), Vec3f_64(0.3, 0.6, 0.1)) > 128 ? Color(0, 0, 0) : Color(255, 255, 255);
}

} // namespace vtkmlike::cli::render
