// What is drawn over the scene. `unit` is a 1200th of the picture's shorter side.
#pragma once

#include "Camera.h"
#include "Font.h"

namespace vtkmlike::cli::render
{

/// A colour bar at the right edge, with round values and a title.
class Legend
{
public:
  Legend(const std::vector<Color>& palette, const Range& values, const std::string& title, Float64 unit);

  /// In pixels, with its margin.
  Float64 GetWidth() const;
  void Draw(Image& image, const Color& ink) const;

private:
  struct Tick
  {
    /// From 0 at the bottom to 1 at the top.
    Float64 Place;
    Lettering Label;
  };

  std::vector<Color> Palette;
  std::vector<Tick> Ticks;
  Lettering Title;
  Float64 Unit;
};

/// How far the axes reach from the left edge, in units.
inline constexpr Float64 AxesWidth = 200;

/// Shows the directions of x, y and z in the lower left corner.
void DrawAxes(Image& image, const Camera& camera, const Color& ink, Float64 unit);

} // namespace vtkmlike::cli::render
