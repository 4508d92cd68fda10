#include "Common.h"

#include <vtkmlike/io/internal/Conventions.h>
#include <vtkmlike/io/internal/Raster.h>
#include <vtkmlike/rendering/Image.h>

#include <algorithm>

namespace vtkmlike::rendering
{

void Image::SaveAs(const std::string& path) const
{
  const std::string extension = io::internal::ExtensionOf(path);
  if (extension != ".png" && extension != ".ppm" && extension != ".pnm")
  {
    throw io::ErrorIO(path + ": a picture's name must end in .png, .ppm or .pnm.");
  }
  const Id count = Pixels.GetNumberOfValues();
  if (Min(Size[0], Size[1]) < 1 || Max(Size[0], Size[1]) > io::internal::Raster::MostSide ||
      count != ReduceProduct(Size))
  {
    throw io::ErrorIO(path + ": the image has " + std::to_string(count) + " pixels, and the size " +
                      std::to_string(Size[0]) + " x " + std::to_string(Size[1]) + ".");
  }
  const Vec4ui_8* const pixels = Pixels.ReadPortal().GetArray();
  const bool isOpaque =
    std::all_of(pixels, pixels + count, [](const Vec4ui_8& pixel) { return pixel[3] == 255; });
  const io::internal::Raster raster{ reinterpret_cast<const UInt8*>(pixels), Size, 4, !isOpaque };
  const auto write = extension == ".png" ? io::internal::WritePng : io::internal::WritePpm;
  write(path, raster);
}

} // namespace vtkmlike::rendering
