// A font of strokes, for ASCII and a few signs of units.
#pragma once

#include "Image.h"

namespace vtkmlike::cli::render
{

/// One line of text. Its sizes are in heights of a capital letter.
class Lettering
{
public:
  /// A letter that the font lacks becomes an empty box.
  explicit Lettering(std::string_view utf8);

  Float64 GetWidth() const { return Width; }
  bool IsComplete() const { return !LacksLetters; }

  /// Draws it around `center`, with capitals `height` pixels high, and running along a unit vector.
  void Draw(Image& image,
            const Vec2f_64& center,
            Float64 height,
            const Color& color,
            const Vec2f_64& along = { 1, 0 }) const;

private:
  std::vector<std::vector<Vec2f_64>> Strokes;
  Float64 Width = 0;
  bool LacksLetters = false;
};

} // namespace vtkmlike::cli::render
