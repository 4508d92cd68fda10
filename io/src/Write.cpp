#include "Formats.h"
#include "model/Marks.h"

#include <vtkmlike/io/FileFormats.h>
#include <vtkmlike/io/VTKDataSetWriter.h>

namespace vtkmlike::io
{

namespace internal
{

namespace
{

const FileFormat& RequireFormat(const std::string& path, bool isIndex)
{
  const unsigned traits = isIndex ? FileFormat::Index : FileFormat::Written;
  const unsigned without = isIndex ? 0U : FileFormat::Index;
  const FileFormat* const format = FindFileFormat(path, traits, without);
  if (format == nullptr)
  {
    Fail(path, { "the name must end in ", ListExtensions(traits, without), ", which chooses the format." });
  }
  return *format;
}

/// The kind of data that an XML format holds. The last letter of its extension tells.
Kind KindOfFormat(const FileFormat& format)
{
  return static_cast<Kind>(std::string_view("irsup").find(std::string_view(format.Extension).back()));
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
  const Kind kind = KindOfFormat(RequireFormat(path, false));
  WriteXml(ToXmlPiece(data, kind, path, first, Reporter(options.OnWarning)), options);
}

void WriteSurface(const cont::DataSet& data, const std::string& path, const WriteOptions& options)
{
  const Reporter reporter(options.OnWarning);
  Piece mesh = FromDataSet(data, Kind::Unstructured, path, reporter);
  DropMarked(mesh, reporter);
  MakePolygonal(mesh);
  const auto write = RequireFormat(path, false).Of == FileFormat::Family::Stl ? WriteStl : WritePly;
  write(mesh, options.Type, reporter);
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
  const Kind kind = KindOfFormat(RequireFormat(path, true));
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
  const FileFormat::Family family = internal::RequireFormat(path, false).Of;
  if (family == FileFormat::Family::Legacy)
  {
    internal::WriteLegacyFile(data, path, options);
  }
  else if (family != FileFormat::Family::Xml)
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
