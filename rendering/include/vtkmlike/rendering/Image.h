#pragma once

#include <vtkmlike/cont/ArrayHandle.h>

#include <string>

namespace vtkmlike::rendering
{

/// A finished picture. Its pixels stay on the device that drew them until they are read.
struct VTKMLIKE_EXPORT Image
{
  /// The width and the height, in pixels.
  Id2 Size{ 0, 0 };
  /// Red, green, blue and opacity, from the top row down.
  cont::ArrayHandle<Vec4ui_8> Pixels{};

  /// Writes a .png file, or a .ppm or .pnm file, which has no opacity. For another extension, or if writing
  /// fails, it throws io::ErrorIO and leaves any old file as it was.
  void SaveAs(const std::string& path) const;
};

} // namespace vtkmlike::rendering
