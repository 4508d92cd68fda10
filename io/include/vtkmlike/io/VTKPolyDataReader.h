#pragma once

#include <vtkmlike/io/VTKDataSetReaderBase.h>

namespace vtkmlike::io
{

/// Reads a legacy file of the kind POLYDATA, and refuses any other.
class VTKPolyDataReader : public VTKDataSetReaderBase
{
public:
  /// Does not open the file yet.
  explicit VTKPolyDataReader(const std::string& fileName)
    : VTKDataSetReaderBase(fileName, "POLYDATA")
  {
  }
};

} // namespace vtkmlike::io
