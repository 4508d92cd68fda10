#include "Spaces.h"

#include <vtkmlike/VectorAnalysis.h>
#include <vtkmlike/cont/ErrorBadValue.h>

#include <cctype>

namespace vtkmlike::cont
{
namespace
{

using Preset = ColorTable::Preset;

/// A path through evenly spaced stops.
struct PresetRule
{
  enum Kind
  {
    /// The stops are lightness, chroma and hue, each of which changes evenly between them.
    Polar,
    /// They are red, green and blue, up to 255.
    Bytes
  };

  Preset Number;
  const char* Name;
  Kind Stops;
  std::vector<Vec3f_64> Path;
};

const std::vector<PresetRule>& ListRules()
{
  constexpr auto polar = PresetRule::Polar;
  constexpr auto bytes = PresetRule::Bytes;
  // Lightness changes evenly through most, or from both ends to the middle, so that they also read in grey.
  // clang-format off
  static const std::vector<PresetRule> rules{
    { Preset::Viridis, "Viridis", polar,
      { { .29, .14, 318 }, { .445, .1, 266 }, { .6, .1, 190 }, { .755, .17, 144 }, { .91, .19, 102 } } },
    { Preset::Inferno, "Inferno", polar,
      { { .12, .03, 280 }, { .335, .15, 315 }, { .55, .18, 372 }, { .765, .17, 422 }, { .98, .11, 470 } } },
    { Preset::Plasma, "Plasma", polar,
      { { .3, .19, 268 }, { .46, .22, 312 }, { .62, .17, 363 }, { .78, .15, 418 }, { .94, .2, 472 } } },
    { Preset::CoolToWarm, "Cool to Warm", polar,
      { { .48, .18, 270 }, { .72, .13, 265 }, { .9, 0, 250 }, { .9, 0, 50 }, { .72, .13, 40 }, { .48, .19, 22 } } },
    { Preset::CoolToWarmExtended, "Cool to Warm Extended", polar,
      { { .22, .14, 268 }, { .6, .15, 245 }, { .96, 0, 210 }, { .96, 0, 75 }, { .6, .18, 35 }, { .28, .1, 5 } } },
    { Preset::BlueToOrange, "Blue to Orange", polar,
      { { .25, .14, 275 }, { .65, .13, 240 }, { .97, 0, 210 }, { .97, 0, 90 }, { .68, .16, 55 }, { .33, .12, 25 } } },
    { Preset::GrayToRed, "Gray to Red", polar,
      { { .22, 0, 0 }, { .62, 0, 0 }, { .99, 0, 0 }, { .99, 0, 55 }, { .66, .15, 33 }, { .33, .13, 15 } } },
    { Preset::Green, "Green", polar, { { .22, .04, 190 }, { .6, .16, 146 }, { .98, .04, 115 } } },
    { Preset::BlueGreenOrange, "Blue - Green - Orange", polar,
      { { .92, .05, 210 }, { .62, .14, 250 }, { .35, .08, 200 }, { .62, .15, 135 }, { .9, .13, 100 },
        { .68, .17, 55 }, { .42, .15, 28 } } },
    { Preset::YellowGrayBlue, "Yellow - Gray - Blue", polar,
      { { .92, .17, 100 }, { .74, .1, 85 }, { .56, 0, 80 }, { .56, 0, 250 }, { .74, .1, 240 }, { .92, .06, 210 } } },
    { Preset::RainbowUniform, "Rainbow Uniform", polar,
      { { .48, .19, 265 }, { .68, .13, 205 }, { .78, .19, 145 }, { .88, .18, 100 }, { .7, .19, 50 }, { .48, .19, 20 } } },
    { Preset::RainbowDesaturated, "Rainbow Desaturated", polar,
      { { .42, .12, 275 }, { .72, .09, 210 }, { .62, .11, 145 }, { .88, .12, 105 }, { .66, .13, 50 }, { .48, .12, 22 } } },
    { Preset::BlackBodyRadiation, "Black-Body Radiation", bytes,
      { { 0, 0, 0 }, { 255, 0, 0 }, { 255, 255, 0 }, { 255, 255, 255 } } },
    { Preset::BlackBlueWhite, "Black - Blue - White", bytes,
      { { 0, 0, 0 }, { 0, 0, 128 }, { 0, 128, 255 }, { 255, 255, 255 } } },
    { Preset::ColdAndHot, "Cold and Hot", bytes,
      { { 0, 255, 255 }, { 0, 0, 255 }, { 64, 0, 64 }, { 255, 0, 0 }, { 255, 255, 0 } } },
    { Preset::Jet, "Jet", bytes,
      { { 0, 0, 128 }, { 0, 0, 255 }, { 0, 128, 255 }, { 0, 255, 255 }, { 128, 255, 128 }, { 255, 255, 0 },
        { 255, 128, 0 }, { 255, 0, 0 }, { 128, 0, 0 } } },
    { Preset::XRay, "X Ray", bytes, { { 255, 255, 255 }, { 0, 0, 0 } } },
    { Preset::Gray, "Gray", bytes, { { 0, 0, 0 }, { 255, 255, 255 } } },
    { Preset::Sequential, "Sequential", bytes,
      { { 48, 22, 104 }, { 48, 70, 154 }, { 28, 118, 168 }, { 24, 158, 158 }, { 84, 192, 126 }, { 172, 216, 88 },
        { 252, 234, 84 } } },
    { Preset::Diverging, "Diverging", bytes,
      { { 30, 66, 150 }, { 80, 130, 200 }, { 162, 192, 228 }, { 240, 238, 234 }, { 238, 174, 146 },
        { 208, 98, 74 }, { 148, 22, 36 } } },
    { Preset::Heat, "Heat", bytes,
      { { 16, 8, 28 }, { 84, 18, 76 }, { 158, 32, 70 }, { 216, 76, 40 }, { 244, 140, 28 }, { 252, 200, 78 },
        { 255, 248, 196 } } }
  };
  // clang-format on
  return rules;
}

std::string KeepLetters(const std::string& name)
{
  std::string letters;
  for (const char letter : name)
  {
    if (letter != ' ' && letter != '-' && letter != '_')
    {
      letters.push_back(static_cast<char>(std::tolower(static_cast<unsigned char>(letter))));
    }
  }
  return letters;
}

/// Two greys in a row are one stop, which is entered by one hue and left by another.
std::vector<Vec3f_64> FollowPath(const PresetRule& rule)
{
  std::vector<Vec3f_64> colors;
  const int steps = rule.Stops == PresetRule::Polar ? 8 : 1;
  const auto add = [&](const Vec3f_64& stop) {
    colors.push_back(rule.Stops == PresetRule::Polar ? rendering::internal::FromOklch(stop) : stop / 255.0);
  };
  add(rule.Path[0]);
  for (std::size_t i = 1; i < rule.Path.size(); ++i)
  {
    const Vec3f_64& from = rule.Path[i - 1];
    const Vec3f_64& to = rule.Path[i];
    const bool isOneStop = rule.Stops == PresetRule::Polar && from[0] == to[0] && from[1] + to[1] == 0;
    for (int step = 1; step <= steps && !isOneStop; ++step)
    {
      add(Lerp(from, to, static_cast<Float64>(step) / steps));
    }
  }
  return colors;
}

} // namespace

ColorTable::ColorTable(Preset preset)
{
  if (!LoadPreset(preset))
  {
    throw ErrorBadValue("There is no colour table of the number " + std::to_string(static_cast<int>(preset)) +
                        ".");
  }
}

ColorTable::ColorTable(const std::string& name)
{
  if (!LoadPreset(name))
  {
    std::string names;
    for (const std::string& known : GetPresets())
    {
      names.append(names.empty() ? "" : ", ").append(known);
    }
    throw ErrorBadValue("There is no colour table \"" + name + "\". There are " + names + ".");
  }
}

std::set<std::string> ColorTable::GetPresets()
{
  std::set<std::string> names;
  names.emplace("Default");
  for (const PresetRule& rule : ListRules())
  {
    names.emplace(rule.Name);
  }
  return names;
}

bool ColorTable::LoadPreset(Preset preset)
{
  for (const PresetRule& rule : ListRules())
  {
    if (rule.Number == (preset == Preset::Default ? Preset::Viridis : preset))
    {
      Clear();
      Shared->Name = rule.Name;
      Shared->Space = ColorSpace::RGB;
      const std::vector<Vec3f_64> colors = FollowPath(rule);
      for (std::size_t i = 0; i < colors.size(); ++i)
      {
        AddPoint(static_cast<Float64>(i) / static_cast<Float64>(colors.size() - 1), colors[i]);
      }
      AddSegmentAlpha(0, 1, 1, 1);
      Shared->HasOpacity = false;
      return true;
    }
  }
  return false;
}

bool ColorTable::LoadPreset(const std::string& name)
{
  for (const PresetRule& rule : ListRules())
  {
    if (KeepLetters(rule.Name) == KeepLetters(name))
    {
      return LoadPreset(rule.Number);
    }
  }
  return KeepLetters(name) == "default" && LoadPreset(Preset::Default);
}

} // namespace vtkmlike::cont
