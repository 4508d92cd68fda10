#include "Formats.h"
#include "Limits.h"
#include "stream/Cursor.h"

#include <vtkmlike/io/ImageReaderPNG.h>
#include <vtkmlike/io/ImageReaderPNM.h>
#include <vtkmlike/io/internal/Raster.h>

#include <png.h>

#include <cstdio>

namespace vtkmlike::io
{

namespace internal
{

namespace
{

/// Grey, grey and opacity, or red, green, blue and perhaps opacity. `most` stands for 1.
ImageReaderBase::ColorArrayType ToColors(const Raster& image, Id most)
{
  const ImageReaderBase::ColorArrayType colors;
  Vec4f_32* const first = Allocate(colors, ReduceProduct(image.Size));
  const Id pixelBytes = image.Channels * image.SampleBytes;
  const auto convertRow = [&](Id y)
  {
    const UInt8* pixel = image.Bytes + (image.Size[1] - 1 - y) * image.Size[0] * pixelBytes;
    const auto get = [&](IdComponent channel)
    {
      const Id sample =
        image.SampleBytes == 1 ? pixel[channel] : pixel[2 * channel] << 8 | pixel[2 * channel + 1];
      return static_cast<Float32>(Min(sample, most)) / static_cast<Float32>(most);
    };
    const IdComponent step = image.Channels > 2 ? 1 : 0;
    for (Id x = 0; x < image.Size[0]; ++x, pixel += pixelBytes)
    {
      first[y * image.Size[0] + x] = { get(0), get(step), get(2 * step),
                                       image.Channels % 2 == 0 ? get(image.Channels - 1) : 1 };
    }
  };
  RunInParallel("Converting a picture", image.Size[1], convertRow);
  return colors;
}

/// libpng, on a file's bytes.
class PngDecoder
{
public:
  explicit PngDecoder(InputFile& file)
    : File(file)
    , Bytes(ToSize(file.GetSize()), '\0')
  {
    file.Read(0, file.GetSize(), Bytes.data());
    Png = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, OnError, [](png_structp, png_const_charp) {});
    Info = png_create_info_struct(Png);
  }
  PngDecoder(const PngDecoder&) = delete;
  PngDecoder& operator=(const PngDecoder&) = delete;
  ~PngDecoder() { png_destroy_read_struct(&Png, &Info, nullptr); }

  /// `samples` gets the raster's bytes.
  Raster Decode(const cont::ArrayHandle<UInt8>& samples)
  {
    if (Info == nullptr)
    {
      throw std::bad_alloc();
    }
    Call(
      [&]
      {
        png_set_read_fn(Png, this, OnRead);
        png_set_user_limits(Png, Raster::MostSide, Raster::MostSide);
        // Text and colour profiles are not inflated.
        png_set_keep_unknown_chunks(Png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
        png_read_info(Png, Info);
      });
    const Id2 size(png_get_image_width(Png, Info), png_get_image_height(Png, Info));
    if (static_cast<Id>(png_get_rowbytes(Png, Info)) * size[1] / limits::Inflation > File.GetSize())
    {
      Fail(File.GetPath(), { "the file is too short for its ", size[0], " x ", size[1], " pixels." });
    }
    int passes = 1;
    Call(
      [&]
      {
        png_set_expand(Png);
        passes = png_set_interlace_handling(Png);
        png_read_update_info(Png, Info);
      });
    const auto rowBytes = static_cast<Id>(png_get_rowbytes(Png, Info));
    UInt8* const first = Allocate(samples, rowBytes * size[1]);
    Call(
      [&]
      {
        for (Id row = 0; row < passes * size[1]; ++row)
        {
          png_read_row(Png, first + row % size[1] * rowBytes, nullptr);
        }
        png_read_end(Png, nullptr);
      });
    return { first, size, png_get_channels(Png, Info), true, png_get_bit_depth(Png, Info) / 8 };
  }

private:
  /// libpng leaves `calls` by a long jump if it fails, so they must hold nothing that has a destructor.
  void Call(cont::internal::FunctionRef<> calls)
  {
    if (setjmp(png_jmpbuf(Png)) != 0)
    {
      Fail(File.NameByte(static_cast<Id>(Taken)), { "it cannot be read as PNG: ", +Problem, "." });
    }
    calls();
  }

  static void OnError(png_structp png, png_const_charp message)
  {
    PngDecoder& self = *static_cast<PngDecoder*>(png_get_error_ptr(png));
    std::snprintf(self.Problem, sizeof(self.Problem), "%s", message);
    png_longjmp(png, 1);
  }

  static void OnRead(png_structp png, png_bytep to, std::size_t count)
  {
    PngDecoder& self = *static_cast<PngDecoder*>(png_get_io_ptr(png));
    if (count > self.Bytes.size() - self.Taken)
    {
      png_error(png, "the file ends too soon");
    }
    self.Taken += self.Bytes.copy(reinterpret_cast<char*>(to), count, self.Taken);
  }

  InputFile& File;
  std::string Bytes;
  std::size_t Taken = 0;
  char Problem[256]{};
  png_structp Png = nullptr;
  png_infop Info = nullptr;
};

/// One from 1 to `most`, after any white space and comments.
Id ReadPnmNumber(Cursor& in, const char* what, Id most)
{
  while (in.SkipSpace() && in.Peek()[0] == '#')
  {
    in.Line();
  }
  const std::string_view text = in.Peek(32);
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  const Id number = Parse<Id>(digits).value_or(0);
  if (number < 1 || number > most)
  {
    in.Fail({ "expected ", what, " from 1 to ", most, ", but found ", Quote(text.substr(0, text.find('\n'))),
              "." });
  }
  in.Skip(std::ssize(digits));
  return number;
}

} // namespace

} // namespace internal

const cont::DataSet& ImageReaderBase::ReadDataSet()
{
  internal::ExplainMemory(FileName, [&] { Read(); });
  return DataSet;
}

void ImageReaderBase::InitializeImageDataSet(Id width, Id height, const ColorArrayType& pixels)
{
  cont::CellSetStructured<2> cells;
  cells.SetPointDimensions({ width, height });
  cont::DataSet data;
  data.SetCellSet(cells);
  data.AddPointField(PointFieldName, pixels);
  data.AddCoordinateSystem(data.MakeUnusedName("coords", cont::Field::Association::Points),
                           cont::ArrayHandleUniformPointCoordinates(Id3(width, height, 1)));
  DataSet = data;
}

void ImageReaderPNG::Read()
{
  internal::Reporter reporter;
  internal::InputFile file(FileName, reporter);
  const cont::ArrayHandle<UInt8> samples;
  const internal::Raster image = internal::PngDecoder(file).Decode(samples);
  InitializeImageDataSet(image.Size[0], image.Size[1],
                         internal::ToColors(image, image.SampleBytes == 1 ? 255 : 65535));
}

void ImageReaderPNM::Read()
{
  using namespace internal;
  Reporter reporter;
  InputFile file(FileName, reporter);
  Cursor in(file, { 0, file.GetSize() });
  const std::string magic(in.Peek(2).substr(0, 2));
  if (magic != "P6" && magic != "P5")
  {
    in.Fail({ "the file begins with ", Quote(magic), ", so it is not a binary PPM (P6) or PGM (P5)." });
  }
  in.Skip(2);
  const Id width = ReadPnmNumber(in, "a width", Raster::MostSide);
  const Id height = ReadPnmNumber(in, "a height", Raster::MostSide);
  const Id most = ReadPnmNumber(in, "the greatest sample", 65535);
  // One byte of white space ends the header.
  in.Skip(in.Peek().empty() ? 0 : 1);
  Raster image{ nullptr, { width, height }, magic == "P6" ? 3 : 1, false, most > 255 ? 2 : 1 };
  const Id bytes = width * height * image.Channels * image.SampleBytes;
  if (in.GetBytesLeft() < bytes)
  {
    Fail(file.NameByte(file.GetSize()),
         { "the pixels end after ", in.GetBytesLeft(), " of ", bytes, " bytes." });
  }
  const cont::ArrayHandle<UInt8> samples;
  UInt8* const first = Allocate(samples, bytes);
  in.Read(bytes, reinterpret_cast<char*>(first));
  image.Bytes = first;
  InitializeImageDataSet(width, height, ToColors(image, most));
}

} // namespace vtkmlike::io
