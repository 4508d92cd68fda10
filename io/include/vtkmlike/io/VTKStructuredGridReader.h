#pragma once

#include <vtkmlike/io/VTKDataSetReaderBase.h>

namespace vtkmlike::io
{

/// Reads a legacy file of the kind STRUCTURED_GRID, and refuses any other.
class VTKStructuredGridReader : public VTKDataSetReaderBase
{
public:
  /// Does not open the file yet.
  explicit VTKStructuredGridReader(const std::string& fileName)
    : VTKDataSetReaderBase(fileName, "STRUCTURED_GRID")
  {
  }
};

} // namespace vtkmlike::io
