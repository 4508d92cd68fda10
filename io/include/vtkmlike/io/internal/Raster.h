// The files of pictures, for the image writers and for rendering.
#pragma once

#include <vtkmlike/Types.h>
#include <vtkmlike/io/ErrorIO.h>

namespace vtkmlike::io::internal
{

/// Pixels on the host, from the top row down. Each has red, green, blue and perhaps opacity.
struct Raster
{
  /// The most pixels along either side.
  static constexpr Id MostSide = Id{ 1 } << 24;

  const UInt8* Bytes;
  Id2 Size;
  /// How many samples a pixel has, and whether a PNG file gets the fourth.
  IdComponent Channels;
  bool KeepsOpacity = false;
  /// 1 or 2, of which the higher comes first.
  IdComponent SampleBytes = 1;
};

/// Both replace a file as the other writers do. If that fails they throw ErrorIO, and leave the old file as
/// it was.
VTKMLIKE_EXPORT void WritePng(const std::string& path, const Raster& image);
VTKMLIKE_EXPORT void WritePpm(const std::string& path, const Raster& image);

} // namespace vtkmlike::io::internal
