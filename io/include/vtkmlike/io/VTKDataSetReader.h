#pragma once

#include <vtkmlike/cont/internal/ProgramHeaders.h>
#include <vtkmlike/io/VTKDataSetReaderBase.h>

namespace vtkmlike::io
{

/// Reads any file that io::ReadDataSet does.
class VTKDataSetReader : public VTKDataSetReaderBase
{
public:
  /// Does not open the file yet.
  explicit VTKDataSetReader(const std::string& fileName)
    : VTKDataSetReaderBase(fileName)
  {
  }
};

} // namespace vtkmlike::io
