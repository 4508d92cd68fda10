// What is done to a canvas's colours after the drawing.
#pragma once

#include "../Common.h"

#include <vtkmlike/rendering/Canvas.h>

namespace vtkmlike::rendering::internal
{

/// A colour as a canvas holds it: red, green and blue times the opacity, and the opacity.
inline Vec4f_32 Premultiply(const Color& color)
{
  const Vec4f_32 valid = Clamp(color.Components, Vec4f_32(0), Vec4f_32(1));
  return Vec4f_32(valid[0], valid[1], valid[2], 1) * valid[3];
}

void PutBackgroundBehind(const Canvas& canvas);

/// Lays squares of colours over the canvas, each with its lower left pixel at one of `corners`. They must not
/// overlap.
void BlendTiles(const Canvas& canvas,
                Id side,
                const ArrayHandle<Id2>& corners,
                const ArrayHandle<Vec4f_32>& colors);

Image ToImage(const Canvas& canvas);

/// Throws ErrorBadValue if the user has resized one of the canvas's buffers.
void RequireWhole(const Canvas& canvas);

} // namespace vtkmlike::rendering::internal
