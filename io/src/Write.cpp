#include "Formats.h"
#include "model/Marks.h"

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

/// A grid's first point gets the index `first`, by default the one that it has in its place.
Piece ToXmlPiece(const cont::DataSet& data,
                 Kind kind,
                 const std::string& path,
                 const std::optional<Id3>& first,
                 const Reporter& reporter)
{
  Piece piece = FromDataSet(data, kind, path, reporter);
  const std::optional<cont::GridPlace>& place = data.GetGridPlace();
  piece.Box.First = first.value_or(piece.Shift);
  const bool isInPlace = place && Extent{ place->Start, place->Points } == piece.Box;
  if (isInPlace && place->Image)
  {
    piece.Place = *place->Image;
  }
  else
  {
    piece.Place.Origin = piece.Place.Locate(Id3(0) - piece.Box.First);
  }
  piece.Whole = isInPlace ? piece.Whole : std::nullopt;
  return piece;
}

void WriteXmlFile(const cont::DataSet& data,
                  const std::string& path,
                  const std::optional<Id3>& first,
                  const WriteOptions& options)
{
  const Kind kind = KindByExtension(path, ".", ".vtk, .vti, .vtr, .vts, .vtu, .vtp, .stl or .ply");
  WriteXml(ToXmlPiece(data, kind, path, first, Reporter(options.OnWarning)), options);
}

void WriteSurface(const cont::DataSet& data, const std::string& path, const WriteOptions& options)
{
  const Reporter reporter(options.OnWarning);
  Piece mesh = FromDataSet(data, Kind::Unstructured, path, reporter);
  DropMarked(mesh, reporter);
  MakePolygonal(mesh);
  (ExtensionOf(path) == ".stl" ? WriteStl : WritePly)(mesh, options.Type, reporter);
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
  WriteXmlFile(data, path, first, options);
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
  // The pieces have given any warnings.
  WriteXmlIndex(ToXmlPiece(firstPiece, kind, path, entries[0].Box.First, Reporter([](const std::string&) {})),
                entries);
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
    internal::WriteSurface(data, path, options);
  }
  else
  {
    internal::WriteXmlFile(data, path, std::nullopt, options);
  }
}

void VTKDataSetWriter::WriteDataSet(const cont::DataSet& data) const
{
  internal::WriteLegacyFile(data, FileName, { .Type = Type });
}

} // namespace vtkmlike::io
