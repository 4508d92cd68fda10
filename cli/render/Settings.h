#pragma once

#include <vtkmlike/Range.h>

#include <optional>
#include <string>

namespace vtkmlike::cli::render
{

/// Red, green and blue in sRGB.
using Color = Vec3ui_8;

/// How a picture should look.
struct Settings
{
  Id2 Size{ 1600, 1200 };
  /// From the data towards the eye. Without it, flat data are seen face on and others obliquely.
  std::optional<Vec3f_64> View;
  std::optional<Vec3f_64> Up;
  Float64 Zoom = 1;
  /// In pixels. Without it, in proportion to the picture.
  std::optional<Float64> LineWidth;

  Color Background{ 255, 255, 255 };
  Color Plain{ 132, 172, 214 };
  std::string ColorMap = "sequential";
  /// The values at the ends of the colour map. If it is empty, those of what is drawn.
  Range Colored;

  std::optional<std::string> Title;
  bool NoLegend = false;
  bool NoAxes = false;
};

} // namespace vtkmlike::cli::render
