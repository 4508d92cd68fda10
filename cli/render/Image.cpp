#include "Image.h"

#include <vtkmlike/VectorAnalysis.h>
#include <vtkmlike/io/internal/WriteFile.h>

#include <png.h>

#include <map>
#include <stdexcept>

namespace vtkmlike::cli::render
{

void DrawStroke(Image& image, const std::vector<Vec2f_64>& points, Float64 width, const Color& color)
{
  // A pixel is blended once, so that the joints are no darker than the rest.
  std::map<Id, Float64> covered;
  const Float64 reach = width / 2 + 0.5;
  for (std::size_t i = 0; i < points.size(); ++i)
  {
    const Vec2f_64 a = points[i > 0 ? i - 1 : 0];
    const Vec2f_64 b = points[i];
    const Id2 first = Max(Id2(Floor(Min(a, b) - reach)), Id2(0));
    const Id2 end = Min(Id2(Ceil(Max(a, b) + reach)), image.Size);
    for (Id y = first[1]; y < end[1]; ++y)
    {
      for (Id x = first[0]; x < end[0]; ++x)
      {
        const Vec2f_64 offset = Vec2f_64(Id2(x, y)) + 0.5 - a;
        const Float64 along = a == b ? 0 : Clamp(ProjectedDistance(offset, b - a), 0.0, 1.0);
        if (const Float64 share = reach - Magnitude(offset - along * (b - a)); share > 0)
        {
          Float64& most = covered[y * image.Size[0] + x];
          most = Max(most, Min(share, 1.0));
        }
      }
    }
  }
  for (const auto& [index, share] : covered)
  {
    Color& pixel = image.Pixels[static_cast<std::size_t>(index)];
    pixel = Round(Lerp(Vec3f_64(pixel), Vec3f_64(color), share));
  }
}

void WritePng(const Image& image, const std::string& path)
{
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = static_cast<png_uint_32>(image.Size[0]);
  png.height = static_cast<png_uint_32>(image.Size[1]);
  png.format = PNG_FORMAT_RGB;

  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string bytes(size, 0);
  if (png_image_write_to_memory(&png, bytes.data(), &size, 0, image.Pixels.data(), 0, nullptr) == 0)
  {
    throw std::runtime_error(path + ": " + png.message + ".");
  }
  io::internal::WriteFile(path, { bytes.data(), size });
}

} // namespace vtkmlike::cli::render
