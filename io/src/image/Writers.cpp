#include "Arrays.h"
#include "stream/Text.h"

#include <vtkmlike/cont/ErrorBadValue.h>
#include <vtkmlike/io/ImageWriterPNG.h>
#include <vtkmlike/io/ImageWriterPNM.h>
#include <vtkmlike/io/internal/Raster.h>

namespace vtkmlike::io
{

namespace internal
{

namespace
{

/// `samples` gets the raster's bytes.
Raster ToRaster(const Id2& size,
                const ImageWriterBase::ColorArrayType& colors,
                ImageWriterBase::PixelDepth depth,
                const cont::ArrayHandle<UInt8>& samples)
{
  const IdComponent bytes = depth == ImageWriterBase::PixelDepth::PIXEL_16 ? 2 : 1;
  const Float32 most = bytes == 2 ? 65535 : 255;
  const Vec4f_32* const from = DataOf(colors);
  UInt8* const first = Allocate(samples, ReduceProduct(size) * 3 * bytes);
  const auto convertRow = [&](Id y)
  {
    UInt8* next = first + (size[1] - 1 - y) * size[0] * 3 * bytes;
    for (Id index = 0; index < 3 * size[0]; ++index)
    {
      const Float32 value = from[y * size[0] + index / 3][static_cast<IdComponent>(index % 3)];
      const auto sample = static_cast<UInt32>(value > 0 ? Min(value, 1.0F) * most : 0);
      for (IdComponent byte = bytes - 1; byte >= 0; --byte)
      {
        *next++ = static_cast<UInt8>(sample >> 8 * byte);
      }
    }
  };
  RunInParallel("Converting a picture", size[1], convertRow);
  return { first, size, 3, false, bytes };
}

} // namespace

} // namespace internal

void ImageWriterBase::WriteDataSet(const cont::DataSet& data, const std::string& colorField)
{
  data.CheckSizes();
  const cont::CellSet& cells = data.GetCellSet();
  const cont::internal::CellData& grid = cells.GetData();
  if (grid.Rank < 1 || grid.Rank > 2 || grid.IsSelected || grid.PointCount == 0 ||
      Max(grid.Points[0], grid.Points[1]) > internal::Raster::MostSide)
  {
    throw cont::ErrorBadValue(
      FileName + ": a picture needs a flat structured grid, with 1 to 2^24 points along each side.");
  }
  for (IdComponent index = 0; index < data.GetNumberOfFields(); ++index)
  {
    const cont::Field& field = data.GetField(index);
    if (field.IsPointField() && (colorField.empty() || field.GetName() == colorField) &&
        field.GetData().IsBaseComponentType<Float32>() && field.GetData().GetNumberOfComponentsFlat() == 4)
    {
      const internal::Array colors = internal::Store(field.GetData(), internal::ScalarType::Float32);
      return Write(grid.Points[0], grid.PointCount / grid.Points[0], colors.AsArrayHandle<ColorArrayType>());
    }
  }
  throw cont::ErrorBadValue(
    internal::Join({ FileName, ": a picture needs a point field of Vec4f_32",
                     colorField.empty() ? "" : " called " + internal::Quote(colorField),
                     ". The fields are: ", data.DescribeFields(), "." }));
}

void ImageWriterPNG::Write(Id width, Id height, const ColorArrayType& pixels)
{
  const cont::ArrayHandle<UInt8> samples;
  internal::WritePng(FileName, internal::ToRaster({ width, height }, pixels, Depth, samples));
}

void ImageWriterPNM::Write(Id width, Id height, const ColorArrayType& pixels)
{
  const cont::ArrayHandle<UInt8> samples;
  internal::WritePpm(FileName, internal::ToRaster({ width, height }, pixels, Depth, samples));
}

} // namespace vtkmlike::io
