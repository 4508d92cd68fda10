#include "Formats.h"

#include <vtkmlike/io/VTKDataSetWriter.h>

namespace vtkmlike::io
{

namespace internal
{

namespace
{

/// `prefix` is what comes before "vti" and its kin in the extension.
Kind KindByExtension(const std::string& path, const std::string& prefix, const char* choices)
{
  const std::string extension = ExtensionOf(path);
  const int kind = extension.starts_with(prefix)
    ? Find(extension.substr(prefix.size()), { "vti", "vtr", "vts", "vtu", "vtp" })
    : -1;
  if (kind < 0)
  {
    Fail(path, { "the name must end in ", choices, ", which chooses the format." });
  }
  return static_cast<Kind>(kind);
}

Piece ShiftTo(const Id3& first, Piece piece)
{
  piece.Box.First = first;
  piece.Place.Origin = piece.Place.Locate(Id3(0) - first);
  return piece;
}

void WriteLegacyFile(const cont::DataSet& data, const std::string& path, const WriteOptions& options)
{
  const Reporter reporter(options.OnWarning);
  WriteLegacy(FromDataSet(data, ChooseKind(data), path, reporter), options.Type, reporter);
}

} // namespace

void WritePiece(const cont::DataSet& data,
                const std::string& path,
                const Id3& first,
                const WriteOptions& options)
{
  const Kind kind = KindByExtension(path, ".", ".vtk, .vti, .vtr, .vts, .vtu, .vtp, .stl or .ply");
  WriteXml(ShiftTo(first, FromDataSet(data, kind, path, Reporter(options.OnWarning))), options);
}

void WriteIndex(const cont::DataSet& firstPiece,
                const std::string& path,
                const std::vector<IndexEntry>& entries)
{
  const Kind kind = KindByExtension(path, ".p", ".pvti, .pvtr, .pvts, .pvtu or .pvtp");
  if (entries.empty())
  {
    Fail(path, { "an index needs at least one piece." });
  }
  WriteXmlIndex(ShiftTo(entries[0].Box.First, FromDataSet(firstPiece, kind, path, Reporter())), entries);
}

} // namespace internal

void WriteDataSet(const cont::DataSet& data, const std::string& path, const WriteOptions& options)
{
  const std::string extension = internal::ExtensionOf(path);
  if (extension == ".vtk")
  {
    internal::WriteLegacyFile(data, path, options);
  }
  else if (extension == ".stl" || extension == ".ply")
  {
    const internal::Reporter reporter(options.OnWarning);
    const auto write = extension == ".stl" ? internal::WriteStl : internal::WritePly;
    write(internal::FromDataSet(data, internal::Kind::Polygonal, path, reporter), options.Type, reporter);
  }
  else
  {
    internal::WritePiece(data, path, Id3(0), options);
  }
}

void VTKDataSetWriter::WriteDataSet(const cont::DataSet& data) const
{
  internal::WriteLegacyFile(data, FileName, { .Type = Type });
}

} // namespace vtkmlike::io
