#pragma once

#include <vtkmlike/cont/ArrayHandle.h>

#include <string>

namespace vtkmlike::rendering
{

/// A finished picture. Its pixels stay on the device that drew them until they are read.
struct VTKMLIKE_EXPORT Image
{
  Id2 Size{ 0, 0 };
  /// Red, green, blue and opacity, from the top row down.
  cont::ArrayHandle<Vec4ui_8> Pixels{};

  /// Writes a .png, or a .ppm or .pnm, which has no opacity. Throws io::ErrorIO for another extension or if
  /// that fails, and any old file is then whole.
  void SaveAs(const std::string& path) const;
};

} // namespace vtkmlike::rendering
