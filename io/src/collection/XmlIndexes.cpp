// ParaView's .pvd files, and VTK's files of blocks.
#include "Formats.h"
#include "collection/Indexes.h"
#include "xml/PieceReader.h"

#include <cmath>

namespace vtkmlike::io::internal
{

namespace
{

/// The element that the file's type names, which must be one of `types`.
const Element& BodyOfCollection(const Document& xml, std::string_view types, const char* what)
{
  const std::string_view type = xml.GetText(xml.GetRoot(), "type");
  if (!IsAmong(type, types))
  {
    xml.Fail(xml.GetRoot(), { "the file's name is that of ", what, ", but its type is ", Quote(type), "." });
  }
  return xml.GetChild(xml.GetRoot(), type);
}

SeriesEntry ParsePvdEntry(const Document& xml, const Element& element)
{
  SeriesEntry entry{ .File = std::string(element.Attribute("file").value_or("")), .HasTime = false };
  if (Trim(entry.File).empty())
  {
    xml.Fail(element, { "the DataSet names no file." });
  }
  if (const std::string_view text = Trim(element.Attribute("timestep").value_or("")); !text.empty())
  {
    const std::optional<Float64> time = Parse<Float64>(text);
    if (!time || !std::isfinite(*time))
    {
      xml.Fail(element, { "timestep must be a finite number, not ", Quote(text), "." });
    }
    entry.Time = *time;
    entry.HasTime = true;
  }
  for (const auto& attribute : element.Attributes)
  {
    if (!IsAmong(attribute.first, "file|timestep"))
    {
      entry.Attributes.push_back(attribute);
    }
  }
  return entry;
}

std::vector<SeriesEntry> ParsePvd(InputFile& file)
{
  const Document xml(file, FindStart(file));
  std::vector<SeriesEntry> entries;
  for (const Element* element : BodyOfCollection(xml, "Collection", "a series").FindAll("DataSet"))
  {
    entries.push_back(ParsePvdEntry(xml, *element));
    RequireFewEntries(entries.size(), file.GetPath());
    if (entries.back().HasTime != entries[0].HasTime)
    {
      xml.Fail(*element, { "only some DataSets have a timestep. Give one to each, or to none." });
    }
  }
  return entries;
}

std::string SpellPvdEntry(const SeriesEntry& entry, const std::string& path)
{
  std::string text = Join({ "    <DataSet timestep=\"", entry.Time, "\"" });
  for (const auto& [name, value] : entry.Attributes)
  {
    text += Join({ " ", name, "=", QuoteXml(value, path) });
  }
  return Join({ text, " file=", QuoteXml(entry.File, path), "/>" });
}

/// `names` are those of the group and of the groups that hold it.
void CollectBlocks(const Document& xml,
                   const Element& group,
                   std::vector<std::string>& names,
                   std::vector<Block>& blocks)
{
  const InputFile& file = xml.GetFile();
  Id position = 0;
  for (const Element* element : group.FindAll("DataSet|Block|Piece|Partitions"))
  {
    const std::string_view name = element->Attribute("name").value_or("");
    const Id index = xml.GetInteger(*element, "index", position++);
    names.push_back(name.empty() ? Join({ index }) : std::string(name));
    RequireShortNames(names, file.GetPath());
    if (const std::string_view source = element->Attribute("file").value_or(""); !Trim(source).empty())
    {
      blocks.push_back({ names, file.Resolve(source) });
      RequireFewEntries(blocks.size(), file.GetPath());
    }
    CollectBlocks(xml, *element, names, blocks);
    names.pop_back();
  }
}

} // namespace

const SeriesSyntax PvdSyntax{
  .Parse = ParsePvd,
  .Spell = SpellPvdEntry,
  .Head = "<?xml version=\"1.0\"?>\n<VTKFile type=\"Collection\" version=\"0.1\">\n  <Collection>\n",
  .Separator = "\n",
  .Tail = "\n  </Collection>\n</VTKFile>\n",
  .HasParts = true
};

BlockIndex ReadBlockIndex(InputFile& file)
{
  const Document xml(file, FindStart(file));
  const Element& body = BodyOfCollection(xml,
                                         "vtkMultiBlockDataSet|vtkMultiPieceDataSet|vtkMultiGroupDataSet|"
                                         "vtkPartitionedDataSet|vtkPartitionedDataSetCollection",
                                         "a file of blocks");
  BlockIndex index;
  std::vector<std::string> names;
  CollectBlocks(xml, body, names, index.Blocks);
  Piece own = MakeEmptyPiece(Kind::Unstructured, file.GetPath());
  ReadXmlFieldData(xml, xml.GetRoot(), own);
  ReadXmlFieldData(xml, body, own);
  // That gives each field a name of its own.
  const cont::DataSet named = ToDataSet(own, file.GetReporter());
  for (Id at = 0; at < named.GetNumberOfFields(); ++at)
  {
    if (named.GetField(at).IsWholeDataSetField())
    {
      index.Fields.push_back(named.GetField(at));
    }
  }
  return index;
}

} // namespace vtkmlike::io::internal
