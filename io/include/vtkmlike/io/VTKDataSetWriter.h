#pragma once

#include <vtkmlike/cont/internal/ProgramHeaders.h>
#include <vtkmlike/io/WriteDataSet.h>

namespace vtkmlike::io
{

/// Writes a legacy VTK file, whatever its name ends in.
class VTKMLIKE_EXPORT VTKDataSetWriter
{
public:
  /// Does not touch the file yet.
  VTKDataSetWriter(const std::string& fileName)
    : FileName(fileName)
  {
  }
  VTKDataSetWriter(const char* fileName)
    : FileName(fileName)
  {
  }

  /// Writes the file. If that fails it throws ErrorIO, and leaves any old file as it was.
  void WriteDataSet(const cont::DataSet& data) const;

  FileType GetFileType() const { return Type; }
  /// Text or binary. By default binary, unlike in VTK-m.
  void SetFileType(FileType type) { Type = type; }
  void SetFileTypeToAscii() { Type = FileType::ASCII; }
  void SetFileTypeToBinary() { Type = FileType::BINARY; }

private:
  std::string FileName;
  FileType Type = FileType::BINARY;
};

} // namespace vtkmlike::io
