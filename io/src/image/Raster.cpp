#include <vtkmlike/io/internal/Raster.h>

#include "Arrays.h"
#include "stream/OutputFile.h"

#include <vtkmlike/cont/ErrorBadAllocation.h>

#define ZLIB_CONST
#include <zlib.h>

namespace vtkmlike::io::internal
{

namespace
{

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
struct PackedStrip
{
  std::string Chunk;
  uLong Checksum = 0;
  Id Bytes = 0;
};

PackedStrip PackStrip(const Raster& image, Id first, Id end)
{
  const Id stored = image.Channels * image.SampleBytes;
  const Id kept = (image.KeepsOpacity ? 4 : 3) * image.SampleBytes;
  const Id width = image.Size[0];
  std::vector<Bytef> rows(ToSize((end - first) * (1 + width * kept)));
  Bytef* next = rows.data();
  for (Id y = first; y < end; ++y)
  {
    // PNG's filter 2: each byte less the one above it.
    *next++ = y > 0 ? 2 : 0;
    const UInt8* pixel = image.Bytes + y * width * stored;
    for (Id x = 0; x < width; ++x, pixel += stored)
    {
      for (Id byte = 0; byte < kept; ++byte)
      {
        *next++ = static_cast<Bytef>(pixel[byte] - (y > 0 ? pixel[byte - width * stored] : 0));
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

} // namespace

// libpng deflates on one thread, which takes longer than drawing a picture. Here each strip has its own; they
// do not depend on the number of threads.
void WritePng(const std::string& path, const Raster& image)
{
  using namespace std::string_literals;
  const Id height = Max((Id{ 1 } << 15) / image.Size[0], Id{ 1 });
  std::vector<PackedStrip> strips(ToSize((image.Size[1] + height - 1) / height));
  RunInParallel("Encoding a PNG file", std::ssize(strips),
                [&](Id strip) {
                  strips[ToSize(strip)] =
                    PackStrip(image, strip * height, Min((strip + 1) * height, image.Size[1]));
                });

  const std::string form =
    static_cast<char>(8 * image.SampleBytes) + (image.KeepsOpacity ? "\x06\0\0\0"s : "\x02\0\0\0"s);
  OutputFile file(path);
  file.Write("\x89PNG\r\n\x1a\n" +
             MakeChunk("IHDR",
                       ToBigEndian(static_cast<UInt64>(image.Size[0])) +
                         ToBigEndian(static_cast<UInt64>(image.Size[1])) + form) +
             MakeChunk("sRGB", "\0"s) + MakeChunk("IDAT", "\x78\x01"));
  uLong checksum = 1;
  for (const PackedStrip& strip : strips)
  {
    file.Write(strip.Chunk);
    checksum = adler32_combine(checksum, strip.Checksum, strip.Bytes);
  }
  file.Write(MakeChunk("IDAT", ToBigEndian(checksum)) + MakeChunk("IEND", ""));
  file.Commit();
}

void WritePpm(const std::string& path, const Raster& image)
{
  std::string bytes =
    Join({ "P6\n", image.Size[0], " ", image.Size[1], image.SampleBytes == 2 ? "\n65535\n" : "\n255\n" });
  for (Id index = 0; index < ReduceProduct(image.Size); ++index)
  {
    bytes.append(reinterpret_cast<const char*>(image.Bytes) + index * image.Channels * image.SampleBytes,
                 ToSize(3 * image.SampleBytes));
  }
  OutputFile file(path);
  file.Write(bytes);
  file.Commit();
}

} // namespace vtkmlike::io::internal
