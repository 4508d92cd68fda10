#pragma once

#include <vtkmlike/io/VTKDataSetReaderBase.h>

namespace vtkmlike::io
{

/// Reads a legacy file of the kind UNSTRUCTURED_GRID, and refuses any other.
class VTKUnstructuredGridReader : public VTKDataSetReaderBase
{
public:
  /// Does not open the file yet.
  explicit VTKUnstructuredGridReader(const std::string& fileName)
    : VTKDataSetReaderBase(fileName, "UNSTRUCTURED_GRID")
  {
  }
};

} // namespace vtkmlike::io
