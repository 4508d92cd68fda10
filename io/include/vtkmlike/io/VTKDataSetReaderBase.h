#pragma once

#include <vtkmlike/io/ReadDataSet.h>

#include <iosfwd>

namespace vtkmlike::io
{

/// io::ReadDataSet as VTK-m spells it.
class VTKMLIKE_EXPORT VTKDataSetReaderBase
{
public:
  virtual ~VTKDataSetReaderBase() = default;

  /// Reads the file, unless an earlier call has. Throws ErrorIO.
  const cont::DataSet& ReadDataSet();

  /// Empty until the file has been read.
  const cont::DataSet& GetDataSet() const { return Data; }

  /// The file's name and, once it has been read, a legacy file's header and the data.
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
  /// The lines that PrintSummary gives for it.
  std::string Heading;
  cont::DataSet Data;
  bool IsLoaded = false;
};

} // namespace vtkmlike::io
