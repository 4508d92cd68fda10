// Reading and writing PNG and PNM pictures.
#include "Files.h"

#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/cont/ErrorBadValue.h>
#include <vtkmlike/io/ImageReaderPNG.h>
#include <vtkmlike/io/ImageReaderPNM.h>
#include <vtkmlike/io/ImageWriterPNG.h>
#include <vtkmlike/io/ImageWriterPNM.h>
#include <vtkmlike/io/internal/Raster.h>

#include <zlib.h>

namespace testing
{

namespace
{

template <typename Reader>
List<Vec4f_32> ColorsIn(const std::string& path)
{
  Reader reader(path);
  const cont::DataSet& picture = reader.ReadDataSet();
  return ToList(picture.GetPointField("color").GetData().AsArrayHandle<ArrayHandle<Vec4f_32>>());
}

std::string PngChunk(const std::string& body)
{
  const uLong check = crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size());
  return Bytes<UInt32>({ static_cast<UInt32>(body.size() - 4) }, true) + body +
    Bytes<UInt32>({ static_cast<UInt32>(check) }, true);
}

/// `form` is the last five bytes of the IHDR chunk: bit depth, colour type, compression, filter and interlace
/// method.
std::string PngFile(UInt32 width,
                    UInt32 height,
                    const std::string& form,
                    const std::string& rows,
                    const std::string& chunks = "")
{
  return "\x89PNG\r\n\x1a\n" + PngChunk("IHDR" + Bytes<UInt32>({ width, height }, true) + form) + chunks +
    PngChunk("IDAT" + Zlib(rows)) + PngChunk("IEND");
}

} // namespace

TEST_CASE("Every level of a picture comes back from its file, at both depths")
{
  using Depth = io::ImageWriterBase::PixelDepth;
  const Folder folder;
  for (const Id levels : { 256, 65536 })
  {
    const auto level = [&](Id i) { return static_cast<float>(i % levels) / static_cast<float>(levels - 1); };
    const List<Vec4f_32> colors = Tabulate(
      256 * 150, [&](Id i) { return Vec4f_32(level(i), level(levels - 1 + 7 * i), level(i + 30000), 1); });
    cont::DataSet data = cont::DataSetBuilderUniform::Create(Id2(256, 150));
    data.AddPointField("rgba", colors);
    io::ImageWriterPNG png(folder.PathOf("a.png"));
    io::ImageWriterPNM pnm(folder.PathOf("a.ppm"));
    png.SetPixelDepth(levels > 256 ? Depth::PIXEL_16 : Depth::PIXEL_8);
    pnm.SetPixelDepth(png.GetPixelDepth());
    png.WriteDataSet(data);
    pnm.WriteDataSet(data, "rgba");
    CHECK((ColorsIn<io::ImageReaderPNG>(png.GetFileName()) == colors));
    CHECK((ColorsIn<io::ImageReaderPNM>(pnm.GetFileName()) == colors));
  }
}

TEST_CASE("A picture is written from the top row down, with its colours clamped and rounded down")
{
  const Folder folder;
  cont::DataSet data = cont::DataSetBuilderUniform::Create(Id2(2));
  io::ImageWriterPNM writer(folder.PathOf("a.ppm"));
  CHECK_ERROR(ErrorBadValue, "needs a point field of Vec4f_32", writer.WriteDataSet(data));
  data.AddPointField("c",
                     std::vector<Vec4f_32>{
                       { 0.999F, 0.5F, 0.25F, 0.5F }, { -1, Nan32(), 9, 0 }, Vec4f_32(1), Vec4f_32(0.2F) });
  writer.WriteDataSet(data);
  CHECK(folder.Get("a.ppm") == "P6\n2 2\n255\n\xff\xff\xff\x33\x33\x33\xfe\x7f\x3f\0\0\xff"s);
  CHECK_ERROR(ErrorBadValue, "called \"d\"", writer.WriteDataSet(data, "d"));
  CHECK_ERROR(ErrorBadValue, "flat structured grid",
              writer.WriteDataSet(cont::DataSetBuilderUniform::Create(Id3(2))));
}

TEST_CASE("A raster of four samples a pixel is written with its opacity or without")
{
  const Folder folder;
  const std::string path = folder.PathOf("a.png");
  const UInt8 bytes[] = { 255, 0, 51, 51, 0, 255, 0, 0 };
  io::internal::WritePng(path, { bytes, { 1, 2 }, 4, true });
  CHECK(ColorsIn<io::ImageReaderPNG>(path) == List<Vec4f_32>{ { 0, 1, 0, 0 }, { 1, 0, 0.2F, 0.2F } });
  io::internal::WritePng(path, { bytes, { 1, 2 }, 4, false });
  CHECK(ColorsIn<io::ImageReaderPNG>(path) == List<Vec4f_32>{ { 0, 1, 0, 1 }, { 1, 0, 0.2F, 1 } });
  io::internal::WritePpm(path, { bytes, { 1, 2 }, 4, true });
  CHECK(folder.Get("a.png") == "P6\n1 2\n255\n\xff\0\x33\0\xff\0"s);
}

TEST_CASE("Grey, palettes, opacity, interlacing and comments are read, from the bottom row up")
{
  const Folder folder;
  const auto png = [&](const std::string& bytes)
  { return ColorsIn<io::ImageReaderPNG>(folder.Put("a.png", bytes)); };
  const Vec4f_32 black(0, 0, 0, 1);
  const Vec4f_32 white(1);
  CHECK(png(PngFile(2, 2, "\1\0\0\0\0"s, "\0\x80\0\0"s)) == List<Vec4f_32>{ black, black, white, black });
  CHECK(png(PngFile(2, 2, "\x08\0\0\0\1"s, "\0\xff\0\0\0\0\xff"s)) ==
        List<Vec4f_32>{ black, white, white, black });
  CHECK(png(PngFile(1, 1, "\x08\4\0\0\0"s, "\0\xff\x33"s)) == List<Vec4f_32>{ { 1, 1, 1, 0.2F } });
  CHECK(png(PngFile(2, 1, "\x08\3\0\0\0"s, "\0\1\0"s,
                    PngChunk("PLTE\xff\0\0\0\0\xff"s) + PngChunk("tRNS\x33"))) ==
        List<Vec4f_32>{ { 0, 0, 1, 1 }, { 1, 0, 0, 0.2F } });
  CHECK(ColorsIn<io::ImageReaderPNM>(folder.Put("a.pgm", "P5 # a remark\n1 2\n#\n20\n\n\x14")) ==
        List<Vec4f_32>{ white, { 0.5F, 0.5F, 0.5F, 1 } });
}

TEST_CASE("A picture that is cut short, corrupt or far larger than its file is refused")
{
  const Folder folder;
  const auto png = [&](const std::string& bytes)
  { return folder.ErrorOf([&] { ColorsIn<io::ImageReaderPNG>(folder.Put("a.png", bytes)); }); };
  const auto pnm = [&](const std::string& bytes)
  { return folder.ErrorOf([&] { ColorsIn<io::ImageReaderPNM>(folder.Put("a.ppm", bytes)); }); };
  const std::string good = PngFile(1, 1, "\x08\2\0\0\0"s, "\0abc"s);
  for (std::size_t size = 0; size < good.size(); ++size)
  {
    CHECK_HOLDS(png(good.substr(0, size)), "the file ends too soon");
  }
  CHECK_HOLDS(png(Replace(good, "\x08\2", "\x10\2")), "CRC error");
  CHECK_HOLDS(png("P6 1 1 255 abc"), "Not a PNG file");
  CHECK_HOLDS(png(PngFile(1 << 20, 1 << 20, "\x08\2\0\0\0"s, "")),
              "too short for its 1048576 x 1048576 pixels");
  const std::string plain = "P6\n1 1\n255\nabc";
  for (std::size_t size = 0; size < plain.size(); ++size)
  {
    CHECK_HOLDS(pnm(plain.substr(0, size)), "a.ppm");
  }
  CHECK_HOLDS(pnm("P6 9000000 9000000 255 abc"), "the pixels end after 3 of 243000000000000 bytes");
  CHECK_HOLDS(pnm("P6 1 -1 255 abc"), "expected a height from 1");
  CHECK_HOLDS(pnm(good), "not a binary PPM");
}

} // namespace testing
