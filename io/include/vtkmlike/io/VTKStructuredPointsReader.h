#pragma once

#include <vtkmlike/io/VTKDataSetReaderBase.h>

namespace vtkmlike::io
{

/// Reads a legacy file of the kind STRUCTURED_POINTS, and refuses any other.
class VTKStructuredPointsReader : public VTKDataSetReaderBase
{
public:
  /// Does not open the file yet.
  explicit VTKStructuredPointsReader(const std::string& fileName)
    : VTKDataSetReaderBase(fileName, "STRUCTURED_POINTS")
  {
  }
};

} // namespace vtkmlike::io
