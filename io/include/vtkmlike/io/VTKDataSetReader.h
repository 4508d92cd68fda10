#pragma once

#include <vtkmlike/io/ReadDataSet.h>

namespace vtkmlike::io
{

/// io::ReadDataSet as VTK-m spells it.
class VTKDataSetReader
{
public:
  /// Does not open the file yet.
  explicit VTKDataSetReader(const std::string& fileName)
    : FileName(fileName)
  {
  }

  /// Reads the file, unless an earlier call has. Throws ErrorIO.
  const cont::DataSet& ReadDataSet()
  {
    if (!IsLoaded)
    {
      Data = io::ReadDataSet(FileName);
      IsLoaded = true;
    }
    return Data;
  }

  /// Empty until the file has been read.
  const cont::DataSet& GetDataSet() const { return Data; }

private:
  std::string FileName;
  cont::DataSet Data;
  bool IsLoaded = false;
};

} // namespace vtkmlike::io
