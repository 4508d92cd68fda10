#pragma once

#include <vtkmlike/cont/DataSet.h>
#include <vtkmlike/io/ErrorIO.h>

namespace vtkmlike::io
{

/// Reads a picture as a uniform grid with a point for each pixel, from the bottom row up. Its point field has
/// red, green, blue and opacity from 0 to 1, as they are stored: no gamma or colour profile is applied.
class VTKMLIKE_EXPORT ImageReaderBase
{
public:
  /// Red, green, blue and opacity for each pixel.
  using ColorArrayType = cont::ArrayHandle<Vec4f_32>;

  /// Does not open the file yet.
  explicit ImageReaderBase(const std::string& fileName)
    : FileName(fileName)
  {
  }
  virtual ~ImageReaderBase() = default;

  /// Reads the file at each call. Throws ErrorIO.
  const cont::DataSet& ReadDataSet();

  /// The latest result of ReadDataSet. It is empty until the file has been read.
  const cont::DataSet& GetDataSet() const { return DataSet; }

  const std::string& GetPointFieldName() const { return PointFieldName; }
  /// The name of the field of colours. By default, "color".
  void SetPointFieldName(const std::string& name) { PointFieldName = name; }

  const std::string& GetFileName() const { return FileName; }
  void SetFileName(const std::string& fileName) { FileName = fileName; }

protected:
  /// Reads the file, and calls InitializeImageDataSet.
  virtual void Read() = 0;
  /// Makes the data set from the pixels, which start with the bottom row.
  void InitializeImageDataSet(Id width, Id height, const ColorArrayType& pixels);

  std::string FileName;
  std::string PointFieldName = "color";
  cont::DataSet DataSet;
};

} // namespace vtkmlike::io
