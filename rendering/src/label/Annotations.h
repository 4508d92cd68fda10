// Legends, axes and scales. Their lengths are in units, of which a picture's shorter side has 1200.
#pragma once

#include "../color/Palette.h"
#include "../draw/Projection.h"
#include "Overlay.h"
#include "Ticks.h"

namespace vtkmlike::rendering::internal
{

inline constexpr Float64 LabelSize = 31;
inline constexpr Float64 TitleSize = 36;
inline constexpr Float64 RuleWidth = 2;
inline constexpr Float64 TickLength = 9;
/// Round the data; in the lower left corner, for the arrows of the axes; at the top, for a caption.
inline constexpr Float64 Margin = 56;
inline constexpr Float64 AxesRoom = 200;
inline constexpr Float64 CaptionRoom = 110;

/// The length of a unit, in pixels.
inline Float64 FindUnit(const Id2& size)
{
  return static_cast<Float64>(Min(size[0], size[1])) / 1200;
}

/// The width of an outline, in pixels.
inline Float64 FindRuleWidth(const Id2& size)
{
  return Max(RuleWidth * FindUnit(size), 1.0);
}

/// A colour bar with a scale, or a list of colours with their names.
class Legend
{
public:
  struct Entry
  {
    Color Shown;
    std::string Name;
  };

  Legend(const std::string& title, const Coloring& bar);
  Legend(const std::string& title, const std::vector<Entry>& entries);

  /// The room that it takes, in units.
  Float64 GetWidth() const;
  /// Draws it with its right edge at `edge`, in pixels.
  void Draw(Overlay& overlay, Float64 edge, const Color& ink) const;

private:
  std::string Title;
  std::optional<Coloring> Bar;
  std::vector<Color> Patches;
  std::vector<Tick> Ticks;
};

/// Draws them side by side, from the right edge of the picture.
void DrawLegends(Overlay& overlay, const std::vector<Legend>& legends, const Color& ink);

/// Three arrows in the lower left corner.
void DrawAxes(Overlay& overlay, const Projection& projection, const Color& ink);

/// Ticks, numbers and a letter along one outer edge of the box for each axis.
void DrawScales(Overlay& overlay, const Projection& projection, const Bounds& box, const Color& ink);

/// What those need to the left of the box and below it, in units.
Vec2f_64 FindScaleRoom(const Bounds& box);

} // namespace vtkmlike::rendering::internal
