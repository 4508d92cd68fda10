#pragma once

#include <vtkmlike/io/ReadDataSet.h>

#include <iosfwd>

namespace vtkmlike::io
{

/// The base of the readers that have VTK-m's names. They read as io::ReadDataSet does.
class VTKMLIKE_EXPORT VTKDataSetReaderBase
{
public:
  virtual ~VTKDataSetReaderBase() = default;

  /// Reads the file, unless an earlier call has. Throws ErrorIO.
  const cont::DataSet& ReadDataSet();

  /// The result of ReadDataSet. It is empty until the file has been read.
  const cont::DataSet& GetDataSet() const { return Data; }

  /// Prints the file's name and, once it has been read, a legacy file's header and a summary of the data.
  virtual void PrintSummary(std::ostream& out) const;

protected:
  /// Does not open the file yet. With a `kind`, it must be a legacy file that has that word after DATASET.
  explicit VTKDataSetReaderBase(const std::string& fileName, const std::string& kind = {})
    : FileName(fileName)
    , Kind(kind)
  {
  }

private:
  std::string FileName;
  std::string Kind;
  /// A legacy file's header, as the lines that PrintSummary gives.
  std::string Heading;
  cont::DataSet Data;
  bool IsLoaded = false;
};

} // namespace vtkmlike::io
