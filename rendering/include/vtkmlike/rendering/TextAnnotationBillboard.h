#pragma once

#include <vtkmlike/rendering/TextAnnotation.h>

namespace vtkmlike::rendering
{

/// Text where the camera sees a point of the scene. It faces the camera, and nothing hides it.
class TextAnnotationBillboard : public TextAnnotation
{
public:
  /// `scale` is the text's height, where that of the canvas is 2, and `angle` turns it anticlockwise, in
  /// degrees.
  TextAnnotationBillboard(
    const std::string& text, const Color& color, Float32 scale, const Vec3f_64& position, Float32 angle = 0)
    : TextAnnotation(text, color, scale, angle, true)
  {
    SetPosition(position);
  }

  void SetPosition(const Vec3f_64& position) { Position = position; }
};

} // namespace vtkmlike::rendering
