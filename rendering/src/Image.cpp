#include "Common.h"

#include <vtkmlike/cont/ErrorBadAllocation.h>
#include <vtkmlike/cont/internal/algorithm/Map.h>
#include <vtkmlike/io/ErrorIO.h>
#include <vtkmlike/io/internal/WriteFile.h>
#include <vtkmlike/rendering/Image.h>

#include <zlib.h>

#include <algorithm>
#include <filesystem>

namespace vtkmlike::rendering
{
namespace
{

using namespace std::string_literals;

/// The pixels on the host, and how many of their four bytes a file gets.
struct Raster
{
  const Vec4ui_8* Pixels;
  Id2 Size;
  IdComponent Channels;
};

std::string ToBigEndian(UInt64 number)
{
  return { static_cast<char>(number >> 24), static_cast<char>(number >> 16), static_cast<char>(number >> 8),
           static_cast<char>(number) };
}

std::string MakeChunk(const char* kind, const std::string& data)
{
  const std::string body = kind + data;
  return ToBigEndian(data.size()) + body +
    ToBigEndian(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

/// Some rows of a PNG file, deflated apart from the others.
struct Strip
{
  std::string Chunk;
  uLong Checksum = 0;
  Id Bytes = 0;
};

Strip PackStrip(const Raster& image, Id first, Id end)
{
  // PNG's filter 2: each byte less the one above it.
  std::vector<Bytef> rows(static_cast<std::size_t>((end - first) * (1 + image.Size[0] * image.Channels)));
  Bytef* next = rows.data();
  for (Id y = first; y < end; ++y)
  {
    *next++ = y > 0 ? 2 : 0;
    const Vec4ui_8* const row = image.Pixels + y * image.Size[0];
    for (Id x = 0; x < image.Size[0]; ++x)
    {
      for (IdComponent channel = 0; channel < image.Channels; ++channel)
      {
        *next++ = static_cast<Bytef>(row[x][channel] - (y > 0 ? row[x - image.Size[0]][channel] : 0));
      }
    }
  }
  // Looking only for runs is several times as fast as the usual search, and packs nearly as well.
  z_stream stream{};
  std::string packed(compressBound(rows.size()) + rows.size() / 8 + 64, 0);
  if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, -MAX_WBITS, 8, Z_RLE) != Z_OK)
  {
    throw cont::ErrorBadAllocation("There is not enough memory to compress a picture.");
  }
  stream.next_in = rows.data();
  stream.avail_in = static_cast<uInt>(rows.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, end == image.Size[1] ? Z_FINISH : Z_SYNC_FLUSH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return { MakeChunk("IDAT", packed), adler32_z(1, rows.data(), rows.size()), std::ssize(rows) };
}

/// libpng deflates on one thread, which takes longer than all the drawing. Here each strip has its own; they
/// do not depend on the number of threads.
std::string EncodePng(const Raster& image)
{
  const Id height = Max((Id{ 1 } << 15) / image.Size[0], Id{ 1 });
  std::vector<Strip> strips(static_cast<std::size_t>((image.Size[1] + height - 1) / height));
  cont::internal::Step launch(cont::internal::GetHostDevice(), "Encoding a PNG file");
  launch.RunTiles(std::ssize(strips),
                  [&](Id strip)
                  {
                    strips[static_cast<std::size_t>(strip)] =
                      PackStrip(image, strip * height, Min((strip + 1) * height, image.Size[1]));
                  });

  const std::string form = image.Channels == 4 ? "\x08\x06\0\0\0"s : "\x08\x02\0\0\0"s;
  std::string file = "\x89PNG\r\n\x1a\n" +
    MakeChunk("IHDR",
              ToBigEndian(static_cast<UInt64>(image.Size[0])) +
                ToBigEndian(static_cast<UInt64>(image.Size[1])) + form) +
    MakeChunk("sRGB", "\0"s) + MakeChunk("IDAT", "\x78\x01");
  uLong checksum = 1;
  for (const Strip& strip : strips)
  {
    file += strip.Chunk;
    checksum = adler32_combine(checksum, strip.Checksum, strip.Bytes);
  }
  return file.append(MakeChunk("IDAT", ToBigEndian(checksum))).append(MakeChunk("IEND", ""));
}

std::string EncodePpm(const Raster& image)
{
  std::string file = "P6\n" + std::to_string(image.Size[0]) + " " + std::to_string(image.Size[1]) + "\n255\n";
  for (Id index = 0; index < ReduceProduct(image.Size); ++index)
  {
    file.append(reinterpret_cast<const char*>(image.Pixels + index), 3);
  }
  return file;
}

} // namespace

void Image::SaveAs(const std::string& path) const
{
  std::string extension = std::filesystem::path(path).extension().string();
  std::ranges::transform(extension, extension.begin(),
                         [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); });
  if (extension != ".png" && extension != ".ppm" && extension != ".pnm")
  {
    throw io::ErrorIO(path + ": a picture's name must end in .png, .ppm or .pnm.");
  }
  const Id count = Pixels.GetNumberOfValues();
  if (Min(Size[0], Size[1]) < 1 || Max(Size[0], Size[1]) > (1 << 24) || count != ReduceProduct(Size))
  {
    throw io::ErrorIO(path + ": the image has " + std::to_string(count) + " pixels, and the size " +
                      std::to_string(Size[0]) + " x " + std::to_string(Size[1]) + ".");
  }
  const Vec4ui_8* const pixels = Pixels.ReadPortal().GetArray();
  const bool isOpaque =
    std::all_of(pixels, pixels + count, [](const Vec4ui_8& pixel) { return pixel[3] == 255; });
  const Raster raster{ pixels, Size, isOpaque ? 3 : 4 };
  io::internal::WriteFile(path, extension == ".png" ? EncodePng(raster) : EncodePpm(raster));
}

} // namespace vtkmlike::rendering
