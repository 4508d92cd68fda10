#pragma once

#include <vtkmlike/io/ReadDataSet.h>

#include <optional>

namespace vtkmlike::io
{

/// Reads a "brick of values": a text header, whatever its name, and the raw samples that it names. The result
/// is that of io::ReadDataSet for a .bov file, but its coordinates are called "coords".
class VTKMLIKE_EXPORT BOVDataSetReader
{
public:
  /// Does not open the file yet.
  BOVDataSetReader(const std::string& fileName)
    : FileName(fileName)
  {
  }

  /// Reads the file, unless an earlier call has. Throws ErrorIO.
  const cont::DataSet& ReadDataSet();

private:
  std::string FileName;
  std::optional<cont::DataSet> Data;
};

} // namespace vtkmlike::io
