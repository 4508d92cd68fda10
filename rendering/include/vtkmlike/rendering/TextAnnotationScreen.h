#pragma once

#include <vtkmlike/rendering/TextAnnotation.h>

namespace vtkmlike::rendering
{

/// Text at a place on the canvas, from -1 to 1 each way, turned anticlockwise by `angle` degrees.
class TextAnnotationScreen : public TextAnnotation
{
public:
  TextAnnotationScreen(
    const std::string& text, const Color& color, Float32 scale, const Vec2f_32& position, Float32 angle = 0)
    : TextAnnotation(text, color, scale, angle, false)
  {
    SetPosition(position);
  }

  void SetPosition(const Vec2f_32& position) { Position = Vec3f_64(position[0], position[1], 0); }
};

} // namespace vtkmlike::rendering
