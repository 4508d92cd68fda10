#include "Formats.h"
#include "model/Roles.h"
#include "stream/OutputFile.h"
#include "xml/Codecs.h"
#include "xml/Document.h"
#include "xml/Names.h"
#include "xml/Payload.h"

#include <algorithm>
#include <bit>
#include <limits>

namespace vtkmlike::io::internal
{

namespace
{

/// An array as it is appended: its lengths, and then its bytes or their compressed blocks.
struct Appendix
{
  std::vector<Id> Lengths;
  Array Raw{};
  std::vector<std::string> Blocks{};
  Id Bytes = 0;
};

Appendix CompressArray(const Array& array, const Codec& codec)
{
  constexpr Id blockBytes = Id{ 1 } << 16;
  const std::string_view bytes = BytesOf(array);
  const Id total = std::ssize(bytes);
  const Id count = (total + blockBytes - 1) / blockBytes;
  Appendix result{ .Lengths = { count, blockBytes, total % blockBytes },
                   .Blocks = std::vector<std::string>(ToSize(count)) };
  RunInParallel("Compressing an array", count,
                [&](Id block)
                {
                  const std::string_view from = bytes.substr(ToSize(block * blockBytes), blockBytes);
                  result.Blocks[ToSize(block)] = codec.Pack(from);
                });
  for (const std::string& block : result.Blocks)
  {
    result.Bytes += result.Lengths.emplace_back(std::ssize(block));
  }
  return result;
}

std::string SpellRanges(const Extent& box)
{
  const Id3 last = box.First + box.Size - Id3(1);
  return Join({ "\"", box.First[0], " ", last[0], " ", box.First[1], " ", last[1], " ", box.First[2], " ",
                last[2], "\"" });
}

/// Writes a piece, or with the prefix "P" the declarations of its arrays in an index.
class XmlWriter
{
public:
  XmlWriter(const Piece& piece, const WriteOptions& options, const std::string& prefix)
    : Data(piece)
    , IsText(options.Type == FileType::ASCII)
    , IsCompressed(options.Compress && !IsText)
    , Packing(CodecOf(options.CompressWith))
    , Prefix(prefix)
    , Out(piece.Source)
  {
  }

  void WritePiece()
  {
    Begin(Data.Box);
    WriteFields("FieldData", Association::WholeDataSet);
    std::vector<CellList> sections;
    Out.Write("<Piece");
    Out.Write(IsGrid(Data.Layout) ? " Extent=" + SpellRanges(Data.Box) : Count("Points", Data.CountPoints()));
    Out.Write(Data.Layout == Kind::Unstructured ? Count("Cells", Data.CountCells()) : "");
    for (const Section section : AllSections)
    {
      if (Data.Layout == Kind::Polygonal)
      {
        Out.Write(Count(ElementOf(section), sections.emplace_back(TakeSection(Data.Cells, section)).Count()));
      }
    }
    Out.Write(">\n");
    WritePointsAndFields();
    if (Data.Layout == Kind::Unstructured)
    {
      WriteCells("Cells", Data.Cells);
    }
    for (std::size_t index = 0; index < sections.size(); ++index)
    {
      WriteCells(ElementOf(AllSections[index]), sections[index]);
    }
    Out.Write("</Piece>\n");
    End();
  }

  void WriteIndex(const std::vector<IndexEntry>& entries)
  {
    std::vector<Extent> boxes(entries.size());
    std::transform(entries.begin(), entries.end(), boxes.begin(),
                   [](const IndexEntry& entry) { return entry.Box; });
    Begin(Enclose(boxes, Data.Source));
    WriteTime();
    WritePointsAndFields();
    for (const IndexEntry& entry : entries)
    {
      Out.Print({ "<Piece", IsGrid(Data.Layout) ? " Extent=" + SpellRanges(entry.Box) : "",
                  " Source=", QuoteXml(entry.Source, Data.Source), "/>\n" });
    }
    End();
  }

private:
  static std::string Count(const char* what, Id count)
  {
    return Join({ " NumberOf", what, "=\"", count, "\"" });
  }

  void Begin(const Extent& whole)
  {
    const std::string type = Prefix + ElementOf(Data.Layout);
    Out.Print({ "<?xml version=\"1.0\"?>\n<VTKFile type=\"", type, R"(" version="1.0" byte_order=")",
                std::endian::native == std::endian::big ? "BigEndian" : "LittleEndian",
                R"(" header_type="UInt64")",
                IsCompressed ? Join({ " compressor=\"", Packing.Name, "\"" }) : "", ">\n<", type,
                IsGrid(Data.Layout) ? " WholeExtent=" + SpellRanges(whole) : "",
                Prefix.empty() ? "" : " GhostLevel=\"0\"" });
    if (const Placement& place = Data.Place; Data.Layout == Kind::Image)
    {
      Out.Print({ " Origin=\"", place.Origin, "\" Spacing=\"", place.Spacing, "\" Direction=\"",
                  place.GetRow(0), " ", place.GetRow(1), " ", place.GetRow(2), "\"" });
    }
    // These two are our own. VTK would take a larger WholeExtent to promise pieces that the file lacks.
    if (IsGrid(Data.Layout) && Data.Whole && *Data.Whole != whole && Overlap(*Data.Whole, whole) == whole)
    {
      Out.Write(" PartOf=" + SpellRanges(*Data.Whole));
    }
    Out.Print({ Data.Space.empty() ? "" : " AnatomicalSpace=" + QuoteXml(Data.Space, Data.Source), ">\n" });
  }

  /// A viewer takes the time of an index from the index itself.
  void WriteTime()
  {
    for (const cont::Field& field : Data.GetFields(Association::WholeDataSet))
    {
      if (const Array& time = field.GetData(); field.GetName() == cont::DataSet::TimeName &&
          time.GetNumberOfValues() * time.GetNumberOfComponentsFlat() == 1)
      {
        Out.Print({ "<FieldData>\n<DataArray type=\"", NameOf(TypeOf(time)), "\" Name=\"", field.GetName(),
                    "\"", Count("Tuples", 1), " format=\"ascii\">\n" });
        Out.PrintArray(time);
        Out.Write("</DataArray>\n</FieldData>\n");
      }
    }
  }

  void End()
  {
    Out.Print({ "</", Prefix, ElementOf(Data.Layout), ">\n",
                Appended.empty() ? "" : "<AppendedData encoding=\"raw\">\n_" });
    for (const Appendix& array : Appended)
    {
      Out.Write({ reinterpret_cast<const char*>(array.Lengths.data()), array.Lengths.size() * sizeof(Id) });
      Out.Write(IsCompressed ? "" : BytesOf(array.Raw));
      for (const std::string& block : array.Blocks)
      {
        Out.Write(block);
      }
    }
    Out.Print({ Appended.empty() ? "" : "\n</AppendedData>\n", "</VTKFile>\n" });
    Out.Commit();
  }

  void WriteArray(const std::string& name, const Array& array, const std::string& attributes = "")
  {
    Out.Print({ "<", Prefix, "DataArray type=\"", NameOf(TypeOf(array)),
                "\" Name=", QuoteXml(name, Data.Source),
                Count("Components", array.GetNumberOfComponentsFlat()), attributes });
    if (!Prefix.empty())
    {
      return Out.Write("/>\n");
    }
    const Id bytes = std::ssize(BytesOf(array));
    // VTK reads "-inf" in an XML file as "inf", and has no other spelling for it.
    if (IsText && HasReal(array, [](Float64 real) { return real < std::numeric_limits<Float64>::lowest(); }))
    {
      const std::string all =
        Join({ std::string_view(reinterpret_cast<const char*>(&bytes), sizeof(bytes)), BytesOf(array) });
      return Out.Print({ " format=\"binary\">\n", EncodeBase64(all), "\n</DataArray>\n" });
    }
    if (IsText)
    {
      Out.Write(" format=\"ascii\">\n");
      Out.PrintArray(array);
      return Out.Write("</DataArray>\n");
    }
    Out.Print({ R"( format="appended" offset=")", Offset, "\"/>\n" });
    const Appendix& added = Appended.emplace_back(IsCompressed ? CompressArray(array, Packing)
                                                               : Appendix{ { bytes }, array, {}, bytes });
    Offset += static_cast<Id>(added.Lengths.size() * sizeof(Id)) + added.Bytes;
  }

  std::string NameRoles(Association association) const
  {
    std::string attributes;
    for (const auto& [role, attribute] : AttributeRoles)
    {
      if (const cont::Field* const field = Data.FindField(role, association))
      {
        attributes += Join({ " ", attribute, "=", QuoteXml(field->GetName(), Data.Source) });
      }
    }
    return attributes;
  }

  /// The attributes of a field's array, beyond those that every array has.
  std::string Describe(const cont::Field& field) const
  {
    std::string attributes = field.IsWholeDataSetField() ? Count("Tuples", field.GetNumberOfValues()) : "";
    const std::vector<std::string>& names = field.GetComponentNames();
    for (Id index = 0; index < std::min<Id>(std::ssize(names), field.GetData().GetNumberOfComponentsFlat());
         ++index)
    {
      if (const std::string& name = names[ToSize(index)]; !name.empty())
      {
        attributes += Join({ " ComponentName", index, "=", QuoteXml(name, Data.Source) });
      }
    }
    // VTK's filters take ids only in its own type for them. "Colors" and "Labels" are our own attributes.
    const bool areIds = (field.HasRole(Role::GlobalIds) || field.HasRole(Role::PedigreeIds)) &&
      TypeOf(field.GetData()) == ScalarType::Int64;
    return attributes + (areIds ? " IdType=\"1\"" : "") +
      (field.HasRole(Role::Colors) ? " Colors=\"1\"" : "") +
      (field.HasRole(Role::Labels) ? " Labels=\"1\"" : "");
  }

  void WriteFields(const char* element, Association association)
  {
    const std::vector<cont::Field> fields = Data.GetFields(association);
    if (fields.empty())
    {
      return;
    }
    Out.Print({ "<", Prefix, element, NameRoles(association), ">\n" });
    for (const cont::Field& field : fields)
    {
      WriteArray(field.GetName(), field.GetData(), Describe(field));
    }
    Out.Print({ "</", Prefix, element, ">\n" });
  }

  void WritePointsAndFields()
  {
    WriteFields("PointData", Association::Points);
    WriteFields("CellData", Association::Cells);
    if (Data.Layout == Kind::Rectilinear)
    {
      Out.Print({ "<", Prefix, "Coordinates>\n" });
      WriteArray("x", Data.Axes[0]);
      WriteArray("y", Data.Axes[1]);
      WriteArray("z", Data.Axes[2]);
      Out.Print({ "</", Prefix, "Coordinates>\n" });
    }
    else if (Data.Layout != Kind::Image)
    {
      Out.Print({ "<", Prefix, "Points>\n" });
      WriteArray("Points", Data.Points);
      Out.Print({ "</", Prefix, "Points>\n" });
    }
  }

  void WriteCells(const char* element, const CellList& cells)
  {
    Ids ends;
    const Id largest = std::max(Data.CountPoints(), cells.Connectivity.GetNumberOfValues());
    CopyIds(DataOf(cells.Offsets) + 1, cells.Count(), Allocate(ends, cells.Count(), largest));
    Out.Print({ "<", element, ">\n" });
    WriteArray("connectivity", Store(AsArray(cells.Connectivity), TypeOf(AsArray(ends))));
    WriteArray("offsets", AsArray(ends));
    if (Data.Layout == Kind::Unstructured)
    {
      WriteArray("types", cells.Types);
    }
    Out.Print({ "</", element, ">\n" });
  }

  const Piece& Data;
  bool IsText;
  bool IsCompressed;
  const Codec& Packing;
  std::string Prefix;
  OutputFile Out;
  std::vector<Appendix> Appended;
  Id Offset = 0;
};

} // namespace

void WriteXml(const Piece& piece, const WriteOptions& options)
{
  XmlWriter(piece, options, "").WritePiece();
}

void WriteXmlIndex(const Piece& first, const std::vector<IndexEntry>& entries)
{
  XmlWriter(first, {}, "P").WriteIndex(entries);
}

} // namespace vtkmlike::io::internal
