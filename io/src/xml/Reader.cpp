// Tells an index from a file of pieces, and follows an index to its files.
#include "Formats.h"
#include "model/Marks.h"
#include "xml/Names.h"
#include "xml/PieceReader.h"

#include <set>

namespace vtkmlike::io::internal
{

namespace
{

struct FileKind
{
  Kind Layout;
  bool IsIndex;
};

FileKind KindOf(const Document& xml)
{
  const std::string_view type = xml.GetText(xml.GetRoot(), "type");
  for (const Kind kind :
       { Kind::Image, Kind::Rectilinear, Kind::Curvilinear, Kind::Unstructured, Kind::Polygonal })
  {
    if (IsAmong(type, Join({ ElementOf(kind), "|P", ElementOf(kind) })))
    {
      return { kind, !Matches(type, ElementOf(kind)) };
    }
  }
  if (IsAmong(type, "Collection|vtkMultiBlockDataSet"))
  {
    xml.Fail(xml.GetRoot(),
             { "a file of the type ", Quote(type), " needs a name that ends in ",
               Matches(type, "Collection") ? ".pvd." : ".vtm." });
  }
  xml.Fail(xml.GetRoot(), { "files of the type ", Quote(type), " are not supported." });
}

/// Inline arrays are read twice, once with the elements and once for their values.
Document Load(InputFile& file, Id start)
{
  file.Expect(2 * file.GetSize());
  Document xml(file, start);
  file.Expect(file.GetSize());
  return xml;
}

const Element& BodyOfIndex(const Document& xml)
{
  const FileKind kind = KindOf(xml);
  if (!kind.IsIndex)
  {
    xml.Fail(xml.GetRoot(), { "this is not an index of pieces." });
  }
  return xml.GetChild(xml.GetRoot(), Join({ "P", ElementOf(kind.Layout) }));
}

/// Throws ErrorIO unless `box`, which is round the pieces of an index, is its whole grid.
void RequireWholeExtent(const Document& xml, const Extent& box)
{
  if (const Element& body = BodyOfIndex(xml); box != ReadXmlExtent(xml, body, "WholeExtent"))
  {
    xml.Fail(body, { "the pieces do not add up to the WholeExtent." });
  }
}

std::vector<IndexEntry> ListEntries(const Document& xml)
{
  std::vector<IndexEntry> entries;
  std::set<std::string> sources;
  const bool isGrid = IsGrid(KindOf(xml).Layout);
  for (const Element* piece : BodyOfIndex(xml).FindAll("Piece"))
  {
    // A piece that has no data may have no file.
    const IndexEntry entry{ std::string(piece->Attribute("Source").value_or("")),
                            isGrid ? ReadXmlExtent(xml, *piece, "Extent") : Extent{} };
    if (!entry.Source.empty() && !sources.insert(entry.Source).second)
    {
      xml.Fail(*piece, { "the piece ", Quote(entry.Source), " is listed twice." });
    }
    entries.push_back(entry);
  }
  return entries;
}

/// A grid's file may have more than the index takes from it, or count its indices from elsewhere.
void FitInto(const Extent& wanted, Piece& piece, const std::string& index)
{
  const Id3 margin = wanted.First - piece.Box.First;
  if (piece.Box.Size == wanted.Size)
  {
    piece.Box = wanted;
  }
  else if (Min(Min(margin, piece.Box.Size - wanted.Size - margin), Id3(0)) != Id3(0))
  {
    Fail(piece.Source, { "its extent does not hold the one that ", index, " gives it." });
  }
  piece.Share = wanted;
}

Piece ReadEntry(const Document& index, Kind kind, const IndexEntry& entry)
{
  InputFile file(index.GetFile().Resolve(entry.Source), index.GetFile().GetReporter());
  const Document xml = Load(file, FindStart(file));
  if (const FileKind found = KindOf(xml); found.IsIndex || found.Layout != kind)
  {
    xml.Fail(xml.GetRoot(),
             { "a piece of ", index.GetFile().GetPath(), " must be of the type ", ElementOf(kind), "." });
  }
  Piece piece = Merge(ReadXmlPieces(xml, kind), file.GetPath(), file.GetReporter());
  if (IsGrid(kind))
  {
    FitInto(entry.Box, piece, index.GetFile().GetPath());
  }
  return piece;
}

Piece ReadIndexed(const Document& xml, const std::optional<PieceRange>& range)
{
  InputFile& file = xml.GetFile();
  const Kind kind = KindOf(xml).Layout;
  const Element& body = BodyOfIndex(xml);
  const std::vector<IndexEntry> entries = ListEntries(xml);
  const auto [begin, end] = range.value_or(PieceRange{ 0, std::ssize(entries) });
  if (begin < 0 || begin > end || end > std::ssize(entries))
  {
    xml.Fail(body,
             { "there are no pieces from ", begin, " up to ", end, " among ", static_cast<Id>(entries.size()),
               "." });
  }

  // The index's own fields come first, so that they win over the pieces' copies.
  std::vector<Piece> pieces{ MakeEmptyPiece(kind, file.GetPath()) };
  ReadXmlFieldData(xml, body, pieces[0]);
  for (Id at = begin; at < end; ++at)
  {
    const IndexEntry& entry = entries[ToSize(at)];
    file.GetReporter().BeginPart(at - begin, end - begin);
    if (!entry.Source.empty() && (!IsGrid(kind) || entry.Box != Extent{}))
    {
      pieces.push_back(ReadEntry(xml, kind, entry));
    }
  }
  Piece whole = Merge(std::move(pieces), file.GetPath(), file.GetReporter());
  ReadXmlPlace(xml, body, whole);
  ReadXmlDeclarations(body, whole);
  if (IsGrid(kind) && !range)
  {
    RequireWholeExtent(xml, whole.Box);
  }
  return whole;
}

} // namespace

Piece ReadXml(InputFile& file, Id start, const std::optional<PieceRange>& range)
{
  // The progress of an index is that of its pieces.
  const Document xml =
    ExtensionOf(file.GetPath()).starts_with(".p") ? Document(file, start) : Load(file, start);
  const FileKind kind = KindOf(xml);
  return kind.IsIndex || range ? ReadIndexed(xml, range)
                               : Merge(ReadXmlPieces(xml, kind.Layout), file.GetPath(), file.GetReporter());
}

bool IsXmlIndex(InputFile& file, Id start)
{
  return KindOf(Document(file, start, Document::Depth::Root)).IsIndex;
}

std::vector<IndexEntry> ReadXmlIndex(InputFile& file, Id start)
{
  const Document xml(file, start);
  std::vector<IndexEntry> entries = ListEntries(xml);
  std::vector<Extent> boxes;
  for (const IndexEntry& entry : entries)
  {
    if (!entry.Source.empty())
    {
      boxes.push_back(entry.Box);
    }
  }
  if (IsGrid(KindOf(xml).Layout))
  {
    RequireWholeExtent(xml, Enclose(boxes, file.GetPath()));
  }
  return entries;
}

} // namespace vtkmlike::io::internal
