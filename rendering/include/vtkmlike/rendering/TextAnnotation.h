#pragma once

#include <vtkmlike/rendering/Color.h>

#include <string>

namespace vtkmlike::rendering
{

/// A line of UTF-8 text for a View. The derived classes say where it goes.
class TextAnnotation
{
public:
  /// Which side of the text comes to its position.
  enum class HorizontalAlignment
  {
    Left,
    HCenter,
    Right
  };
  /// Whether the bottom, the middle or the top of the text comes to its position.
  enum class VerticalAlignment
  {
    Bottom,
    VCenter,
    Top
  };

  virtual ~TextAnnotation() = default;

  void SetText(const std::string& text) { Text = text; }
  const std::string& GetText() const { return Text; }
  /// The text's height, where that of the canvas is 2.
  void SetScale(Float32 scale) { Scale = scale; }
  /// The point of the text, from -1 to 1 each way, that comes to its position. By default the lower left.
  void SetRawAnchor(const Vec2f_32& anchor) { Anchor = anchor; }
  /// As SetRawAnchor, by name.
  void SetAlignment(HorizontalAlignment across, VerticalAlignment up)
  {
    Anchor = Vec2f_32(static_cast<Float32>(across), static_cast<Float32>(up)) - 1.0F;
  }

protected:
  TextAnnotation(const std::string& text, const Color& color, Float32 scale, Float32 angle, bool isInScene)
    : Text(text)
    , Ink(color)
    , Scale(scale)
    , Angle(angle)
    , IsInScene(isInScene)
  {
  }

  Vec3f_64 Position{ 0, 0, 0 };

private:
  friend class View;

  std::string Text;
  Color Ink;
  Float32 Scale;
  Float32 Angle;
  bool IsInScene;
  Vec2f_32 Anchor{ -1, -1 };
};

} // namespace vtkmlike::rendering
