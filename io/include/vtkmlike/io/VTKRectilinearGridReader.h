#pragma once

#include <vtkmlike/io/VTKDataSetReaderBase.h>

namespace vtkmlike::io
{

/// Reads a legacy file of the kind RECTILINEAR_GRID, and refuses any other.
class VTKRectilinearGridReader : public VTKDataSetReaderBase
{
public:
  /// Does not open the file yet.
  explicit VTKRectilinearGridReader(const std::string& fileName)
    : VTKDataSetReaderBase(fileName, "RECTILINEAR_GRID")
  {
  }
};

} // namespace vtkmlike::io
