#include "Font.h"

#include <vtkmlike/Math.h>

#include <algorithm>
#include <sstream>

namespace vtkmlike::cli::render
{
namespace
{

constexpr Float64 CapitalHeight = 14;
constexpr Float64 Gap = 3.4;
constexpr Float64 Blank = 3;
constexpr Float64 Weight = 1.55;

/// A letter stands on y = 0 and starts at x = 0. Small ones are 10 high, and descend to -4. "X Y" draws to a
/// point, "|" lifts the pen, and "( X Y RX RY FROM TO" draws on along an ellipse between two angles in
/// degrees.
// clang-format off
constexpr std::pair<std::string_view, const char*> Glyphs[] = {
  { " ", "" },
  { "!", ".4 14 .4 4 | ( .4 .4 .3 .3 0 360" },
  { "\"", "0 14 0 10 | 3 14 3 10" },
  { "#", "2 0 4 14 | 6 0 8 14 | 0 4.5 9.4 4.5 | .6 9.5 10 9.5" },
  { "$", "( 4 10 3.7 3 20 270 ( 4 4 4 3 90 -160 | 4 15 4 -1" },
  { "%", "( 2.4 11 2.4 3 0 360 | 2.5 0 10.5 14 | ( 10.6 3 2.4 3 0 360" },
  { "&", "10.5 0 ( 4.4 11.3 2.6 2.7 215 -50 ( 4 3.6 4 3.6 125 320 9.8 6.5" },
  { "'", "0 14 0 10" },
  { "(", "( 7 5.5 7 11 122 238" },
  { ")", "( -3.7 5.5 7 11 58 -58" },
  { "*", "3 14 3 7.4 | 0 12.4 6 9 | 0 9 6 12.4" },
  { "+", "0 6.5 8 6.5 | 4 2.5 4 10.5" },
  { ",", "1 .8 1 0 0 -2.6" },
  { "-", "0 6 6 6" },
  { ".", "( .3 .4 .3 .3 0 360" },
  { "/", "0 -1.5 5.5 14" },
  { "0", "( 4 9 4 5 0 180 ( 4 5 4 5 180 360 8 9" },
  { "1", "0 11 4 14 4 0" },
  { "2", "( 4 10.2 3.8 3.8 165 -40 0 0 8 0" },
  { "3", "( 3.8 10.7 3.6 3.3 160 -100 | ( 3.9 3.7 4.1 3.7 100 -165" },
  { "4", "6.6 0 6.6 14 0 3.8 8.8 3.8" },
  { "5", "7.4 14 1.4 14 ( 3.7 4.5 4.3 4.5 135 -155" },
  { "6", "( 4.5 8 4.5 6 48 180 ( 4 4.3 4 4.3 180 540" },
  { "7", "0 14 8 14 2.6 0" },
  { "8", "( 4 10.8 3.5 3.2 0 360 | ( 4 3.8 4 3.8 0 360" },
  { "9", "( 3.5 6 4.5 6 228 360 ( 4 9.7 4 4.3 0 360" },
  { ":", "( .3 .4 .3 .3 0 360 | ( .3 9 .3 .3 0 360" },
  { ";", "1 .8 1 0 0 -2.6 | ( 1 9 .3 .3 0 360" },
  { "<", "8 10.5 0 6.5 8 2.5" },
  { "=", "0 8.6 8 8.6 | 0 4.4 8 4.4" },
  { ">", "0 10.5 8 6.5 0 2.5" },
  { "?", "( 3.5 10.8 3.5 3.2 170 -55 3.5 6 3.5 4 | ( 3.5 .4 .3 .3 0 360" },
  { "@", "( 6.4 6 2.8 3.4 0 360 | 9.2 9.4 ( 11.3 4.8 2.1 2.2 180 360 ( 6.7 6 6.7 7.5 0 305" },
  { "A", "0 0 5.3 14 10.6 0 | 1.7 4.4 8.9 4.4" },
  { "B", "0 7.5 ( 4.8 3.75 4 3.75 90 -90 0 0 0 14 ( 4.6 10.75 3.5 3.25 90 -90" },
  { "C", "( 6.2 7 6.2 7 42 318" },
  { "D", "0 0 0 14 ( 4 7 6 7 90 -90 0 0" },
  { "E", "8.2 14 0 14 0 0 8.4 0 | 0 7.3 7.6 7.3" },
  { "F", "8 14 0 14 0 0 | 0 7.2 7 7.2" },
  { "G", "( 6.2 7 6.2 7 42 325 11.3 6.5 6.8 6.5" },
  { "H", "0 0 0 14 | 9.4 0 9.4 14 | 0 7.3 9.4 7.3" },
  { "I", "0 0 0 14" },
  { "J", "6 14 ( 3 3.5 3 3.5 0 -175" },
  { "K", "0 0 0 14 | 8.6 14 0 5 | 3.2 8.2 9 0" },
  { "L", "0 14 0 0 7.6 0" },
  { "M", "0 0 0 14 6 0 12 14 12 0" },
  { "N", "0 0 0 14 9.4 0 9.4 14" },
  { "O", "( 6 7 6 7 0 360" },
  { "P", "0 0 0 14 ( 4.6 10.1 4 3.9 90 -90 0 6.2" },
  { "Q", "( 6 7 6 7 0 360 | 7.4 3.4 12 -1" },
  { "R", "0 0 0 14 ( 4.8 10.3 3.9 3.7 90 -90 0 6.6 | 4.8 6.6 9 0" },
  { "S", "( 4.5 10.6 4.1 3.4 15 250 ( 4.5 3.6 4.5 3.6 70 -170" },
  { "T", "0 14 10 14 | 5 14 5 0" },
  { "U", "0 14 ( 4.7 4.6 4.7 4.6 180 360 9.4 14" },
  { "V", "0 14 5.2 0 10.4 14" },
  { "W", "0 14 3.7 0 7.6 14 11.5 0 15.2 14" },
  { "X", "0 0 9.6 14 | .4 14 10 0" },
  { "Y", "0 14 5 6.2 10 14 | 5 6.2 5 0" },
  { "Z", ".4 14 9.2 14 0 0 9.4 0" },
  { "[", "3 14.5 0 14.5 0 -3.5 3 -3.5" },
  { "\\", "0 14 5.5 -1.5" },
  { "]", "0 14.5 3 14.5 3 -3.5 0 -3.5" },
  { "^", "0 8.5 3.3 14 6.6 8.5" },
  { "_", "0 -2.6 8 -2.6" },
  { "`", "0 14.5 2 12" },
  { "a", "( 3.8 7.2 3.4 2.8 160 0 7.2 0 | 7.2 5.6 ( 3.4 2.8 3.4 2.8 90 300 7.2 2.2" },
  { "b", "0 14 0 0 | ( 4 5 4 5 0 360" },
  { "c", "( 4.2 5 4.2 5 42 318" },
  { "d", "8 14 8 0 | ( 4 5 4 5 0 360" },
  { "e", "0 5.2 ( 4.1 5 4.1 5 2 322" },
  { "f", "( 4.4 11.6 2.5 2.4 70 180 1.9 0 | 0 10 4.8 10" },
  { "g", "8 10 ( 4.1 -.4 3.9 3.6 0 -155 | ( 4 5.2 4 4.8 0 360" },
  { "h", "0 14 0 0 | ( 3.7 6.2 3.7 3.8 180 0 7.4 0" },
  { "i", ".2 10 .2 0 | ( .2 13.6 .2 .2 0 360" },
  { "j", "2.2 10 ( .2 -2 2 2 0 -95 | ( 2.2 13.6 .2 .2 0 360" },
  { "k", "0 14 0 0 | 6.4 10 0 3.6 | 2.4 6 6.8 0" },
  { "l", "0 14 0 0" },
  { "m", "0 10 0 0 | ( 3.1 6.6 3.1 3.4 180 0 6.2 0 | ( 9.3 6.6 3.1 3.4 180 0 12.4 0" },
  { "n", "0 10 0 0 | ( 3.7 6.2 3.7 3.8 180 0 7.4 0" },
  { "o", "( 4.2 5 4.2 5 0 360" },
  { "p", "0 10 0 -4 | ( 4 5 4 5 0 360" },
  { "q", "8 10 8 -4 | ( 4 5 4 5 0 360" },
  { "r", "0 10 0 0 | ( 3.8 5.8 3.8 4.2 180 80" },
  { "s", "( 3.5 7.6 3.2 2.4 20 250 ( 3.5 2.5 3.5 2.5 70 -165" },
  { "t", "1.8 13 ( 3.9 2.1 2.1 2.1 180 295 | 0 10 4.8 10" },
  { "u", "0 10 ( 3.7 3.8 3.7 3.8 180 360 | 7.4 10 7.4 0" },
  { "v", "0 10 3.9 0 7.8 10" },
  { "w", "0 10 3 0 6 10 9 0 12 10" },
  { "x", "0 0 7.2 10 | .2 10 7.4 0" },
  { "y", "0 10 4 0 | 7.8 10 3 -2.6 2.2 -3.7 .8 -4" },
  { "z", ".3 10 7 10 0 0 7.2 0" },
  { "{", "( 4.2 12.5 2.1 2 90 180 ( 0 7.5 2.1 2 0 -90 ( 0 3.5 2.1 2 90 0 ( 4.2 -1.5 2.1 2 180 270" },
  { "|", "0 14.5 0 -3.5" },
  { "}", "( 0 12.5 2.1 2 90 0 ( 4.2 7.5 2.1 2 180 270 ( 4.2 3.5 2.1 2 90 180 ( 0 -1.5 2.1 2 0 -90" },
  { "~", "( 2 6 2 1.6 170 20 ( 6 7 2 1.6 200 350" },
  { "°", "( 2.3 11.7 2.3 2.3 0 360" },
  { "²", "( 2.3 12.8 2.2 2.1 165 -40 0 7.4 4.7 7.4" },
  { "³", "( 2.1 13.1 2.1 1.8 160 -95 | ( 2.2 9.3 2.3 2 95 -165" },
  { "µ", "0 10 0 -4 | ( 3.7 3.8 3.7 3.8 180 360 | 7.4 10 7.4 0" },
  { "·", "( .3 6.5 .3 .3 0 360" }
};
// clang-format on
constexpr const char* Box = "0 0 0 14 7 14 7 0 0 0";

void AddArc(std::istream& path, std::vector<Vec2f_64>& stroke)
{
  Vec2f_64 center(0);
  Vec2f_64 radii(0);
  Float64 from = 0;
  Float64 to = 0;
  path >> center[0] >> center[1] >> radii[0] >> radii[1] >> from >> to;
  constexpr int steps = 32;
  for (int step = 0; step <= steps; ++step)
  {
    const Float64 angle = (from + (to - from) * step / steps) * Pi() / 180;
    stroke.push_back(center + radii * Vec2f_64(Cos(angle), Sin(angle)));
  }
}

std::vector<std::vector<Vec2f_64>> Trace(const char* glyph)
{
  std::vector<std::vector<Vec2f_64>> strokes(1);
  std::istringstream path(glyph);
  for (char next = 0; path >> next;)
  {
    if (next == '|')
    {
      strokes.emplace_back();
    }
    else if (next == '(')
    {
      AddArc(path, strokes.back());
    }
    else
    {
      Vec2f_64& point = strokes.back().emplace_back(0);
      path.unget() >> point[0] >> point[1];
    }
  }
  return strokes;
}

} // namespace

Lettering::Lettering(std::string_view utf8)
{
  Float64 pen = 0;
  while (!utf8.empty())
  {
    const auto* const glyph =
      std::ranges::find_if(Glyphs, [&](const auto& entry) { return utf8.starts_with(entry.first); });
    const bool isKnown = glyph != std::end(Glyphs);
    LacksLetters = LacksLetters || !isKnown;
    Float64 width = utf8[0] == ' ' ? Blank : 0;
    for (std::vector<Vec2f_64>& stroke : Trace(isKnown ? glyph->second : Box))
    {
      for (Vec2f_64& point : stroke)
      {
        width = Max(width, point[0]);
        point = (point + Vec2f_64(pen, 0)) / CapitalHeight;
      }
      Strokes.push_back(stroke);
    }
    Width = (pen + width) / CapitalHeight;
    pen += width + Gap;
    do
    {
      utf8.remove_prefix(1);
    } while (!utf8.empty() && (utf8[0] & 0xC0) == 0x80);
  }
}

void Lettering::Draw(
  Image& image, const Vec2f_64& center, Float64 height, const Color& color, const Vec2f_64& along) const
{
  const Vec2f_64 up(along[1], -along[0]);
  for (std::vector<Vec2f_64> stroke : Strokes)
  {
    for (Vec2f_64& point : stroke)
    {
      point = center + height * ((point[0] - Width / 2) * along + (point[1] - 0.5) * up);
    }
    DrawStroke(image, stroke, height * Weight / CapitalHeight, color);
  }
}

} // namespace vtkmlike::cli::render
