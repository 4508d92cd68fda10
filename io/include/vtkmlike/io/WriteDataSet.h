#pragma once

#include <vtkmlike/cont/DataSet.h>
#include <vtkmlike/io/ErrorIO.h>

#include <functional>

namespace vtkmlike::io
{

/// How numbers are written. In VTK's formats, both kinds keep every value exactly.
enum class FileType
{
  ASCII,
  BINARY
};

/// How the arrays of an XML file are compressed. LZ4 is the fastest, and LZMA gives the smallest files.
enum class Compressor
{
  ZLIB,
  LZ4,
  LZMA
};

/// The form of a written file, and how the write reports to its caller.
struct WriteOptions
{
  /// Text or binary. By default, binary.
  FileType Type = FileType::BINARY;
  /// Whether the arrays of a binary XML file are compressed. By default they are not. The other formats have
  /// no compression, and ignore it.
  bool Compress = false;
  /// Called with a message about whatever the format holds badly or not at all. Without it, warnings go to
  /// the standard error stream.
  std::function<void(const std::string& message)> OnWarning{};
  /// The compressor that `Compress` uses. By default, zlib.
  Compressor CompressWith = Compressor::ZLIB;
};

/// Writes the format that the extension names: .vtk, .vti, .vtr, .vts, .vtu, .vtp, .stl or .ply. Throws
/// ErrorIO if that cannot hold the data or the write fails, and then leaves any old file as it was.
VTKMLIKE_EXPORT void WriteDataSet(const cont::DataSet& data,
                                  const std::string& path,
                                  const WriteOptions& options = {});

} // namespace vtkmlike::io
