#pragma once

#include "Settings.h"

#include <vector>

namespace vtkmlike::cli::render
{

struct Image
{
  Id2 Size{ 0, 0 };
  /// Row by row, from the top left.
  std::vector<Color> Pixels;
};

/// Blends a stroke with round ends over the image. Positions are in pixels from its top left corner.
void DrawStroke(Image& image, const std::vector<Vec2f_64>& points, Float64 width, const Color& color);

/// Keeps an old file's permissions. Throws if the write fails, and then leaves that file as it was.
void WritePng(const Image& image, const std::string& path);

} // namespace vtkmlike::cli::render
