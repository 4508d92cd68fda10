#pragma once

#include <vtkmlike/cont/DataSet.h>
#include <vtkmlike/cont/internal/ProgramHeaders.h>
#include <vtkmlike/io/ErrorIO.h>

namespace vtkmlike::io
{

/// Writes a flat grid's colours as a picture, whose bottom row is the grid's first. Red, green and blue are
/// clamped to the range from 0 to 1 and rounded down, and NaN is 0. The opacity is left out.
class VTKMLIKE_EXPORT ImageWriterBase
{
public:
  /// Red, green, blue and opacity for each pixel.
  using ColorArrayType = cont::ArrayHandle<Vec4f_32>;

  /// The bits for each of red, green and blue.
  enum class PixelDepth
  {
    PIXEL_8,
    PIXEL_16
  };

  /// Does not open the file yet.
  ImageWriterBase(const std::string& fileName)
    : FileName(fileName)
  {
  }
  virtual ~ImageWriterBase() = default;

  /// Writes the point field `colorField`, or without a name the first one of `Vec4f_32`. Throws ErrorBadValue
  /// if there is none, or the cells are not a structured grid of at most two dimensions. If writing fails it
  /// throws ErrorIO, and leaves any old file as it was.
  virtual void WriteDataSet(const cont::DataSet& data, const std::string& colorField = {});

  PixelDepth GetPixelDepth() const { return Depth; }
  /// The bits for each of red, green and blue. By default, 8.
  void SetPixelDepth(PixelDepth depth) { Depth = depth; }

  const std::string& GetFileName() const { return FileName; }
  void SetFileName(const std::string& fileName) { FileName = fileName; }

protected:
  /// Writes the file. The pixels start with the bottom row.
  virtual void Write(Id width, Id height, const ColorArrayType& pixels) = 0;

  std::string FileName;
  PixelDepth Depth = PixelDepth::PIXEL_8;
};

} // namespace vtkmlike::io
