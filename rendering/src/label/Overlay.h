#pragma once

#include "../Common.h"

#include <vtkmlike/rendering/Canvas.h>

namespace vtkmlike::rendering::internal
{

/// Labels, which the host draws and the device then lays over a canvas, so that the canvas stays where it is.
/// Places are in pixels from the lower left corner. Only the tiles that are touched take memory.
class Overlay
{
public:
  static constexpr Id TileSide = 16;

  explicit Overlay(const Id2& size)
    : Size(size)
    , Slots(static_cast<std::size_t>(ReduceProduct((size + (TileSide - 1)) / +TileSide)), -1)
  {
  }

  const Id2& GetSize() const { return Size; }

  /// Fills the pixels from `first` up to `end`.
  void Fill(const Id2& first, const Id2& end, const Color& color);
  /// Draws a line through the points, with round joints and ends.
  void Stroke(const std::vector<Vec2f_64>& points, Float64 width, const Color& color);
  /// `height` is the font's size, and `anchor` the point of the text, from -1 to 1 each way, that comes to
  /// `place`. `along` is the direction of writing.
  void Write(const std::string& text,
             const Vec2f_64& place,
             const Vec2f_64& anchor,
             Float64 height,
             const Color& color,
             const Vec2f_64& along = { 1, 0 });

  void LayOver(const Canvas& canvas) const;

private:
  void Cover(const Id2& pixel, const Color& color, Float32 share);

  Id2 Size;
  /// For each tile, its place among those that are used, or -1.
  std::vector<Int32> Slots;
  /// The lower left pixel of each of those, and all its colours times their opacities.
  std::vector<Id2> Corners;
  std::vector<Vec4f_32> Colors;
};

/// Black or white, whichever stands out.
Color ChooseInk(const Color& background);

/// A position on a canvas, from -1 to 1 each way, in pixels.
inline Vec2f_64 ToPixels(const Vec2f_64& place, const Id2& size)
{
  return (place + 1.0) / 2.0 * Vec2f_64(size);
}

} // namespace vtkmlike::rendering::internal
