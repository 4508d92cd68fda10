#include "Formats.h"
#include "stream/OutputFile.h"

#include <cmath>

namespace vtkmlike::io::internal
{

namespace
{

class LegacyWriter
{
public:
  LegacyWriter(const Piece& piece, FileType type)
    : Data(piece)
    , IsText(type == FileType::ASCII)
    , Out(piece.Source)
  {
  }

  void Write()
  {
    const char* const kinds[] = { "STRUCTURED_POINTS", "RECTILINEAR_GRID", "STRUCTURED_GRID",
                                  "UNSTRUCTURED_GRID", "POLYDATA" };
    Out.Print({ "# vtk DataFile Version 5.1\nWritten by vtkmlike\n", IsText ? "ASCII" : "BINARY",
                "\nDATASET ", kinds[static_cast<int>(Data.Layout)], "\n" });
    WriteFields(Association::WholeDataSet, "");
    WritePoints();
    WriteCells();
    WriteFields(Association::Points, Join({ "POINT_DATA ", Data.CountPoints(), "\n" }));
    WriteFields(Association::Cells, Join({ "CELL_DATA ", Data.CountCells(), "\n" }));
    Out.Commit();
  }

private:
  static const char* TypeName(const Array& array)
  {
    const char* const names[] = {
      "signed_char",  "unsigned_char", "short",         "unsigned_short", "int",
      "unsigned_int", "vtktypeint64",  "vtktypeuint64", "float",          "double"
    };
    return names[static_cast<int>(TypeOf(array))];
  }

  void WriteArray(Phrases heading, const Array& array)
  {
    Out.Print({ Join(heading), "\n" });
    IsText ? Out.PrintArray(array) : Out.WriteBinary(TypeOf(array), BytesOf(array), true);
    Out.Write("\n");
  }

  void WriteCounted(const std::string& keyword, const Array& array)
  {
    WriteArray({ keyword, " ", array.GetNumberOfValues(), " ", TypeName(array) }, array);
  }

  void WritePoints()
  {
    if (IsGrid(Data.Layout))
    {
      Out.Print({ "DIMENSIONS ", Data.Box.Size[0], " ", Data.Box.Size[1], " ", Data.Box.Size[2], "\n" });
    }
    switch (Data.Layout)
    {
      case Kind::Image:
        return Out.Print({ "ORIGIN ", Data.Place.Origin, "\nSPACING ", Data.Place.Spacing, "\n" });
      case Kind::Rectilinear:
        WriteCounted("X_COORDINATES", Data.Axes[0]);
        WriteCounted("Y_COORDINATES", Data.Axes[1]);
        return WriteCounted("Z_COORDINATES", Data.Axes[2]);
      default:
        return WriteCounted("POINTS", Data.Points);
    }
  }

  void WriteList(const char* keyword, const CellList& cells)
  {
    if (cells.Count() > 0)
    {
      Out.Print({ keyword, " ", cells.Count() + 1, " ", cells.Connectivity.GetNumberOfValues(), "\n" });
      WriteArray({ "OFFSETS vtktypeint64" }, cells.Offsets);
      WriteArray({ "CONNECTIVITY vtktypeint64" }, cells.Connectivity);
    }
  }

  void WriteCells()
  {
    if (Data.Layout == Kind::Unstructured)
    {
      WriteList("CELLS", Data.Cells);
      WriteArray({ "CELL_TYPES ", Data.CountCells() }, Store(Data.Cells.Types, ScalarType::Int32));
    }
    else if (Data.Layout == Kind::Polygonal)
    {
      WriteList("VERTICES", TakeSection(Data.Cells, Section::Vertices));
      WriteList("LINES", TakeSection(Data.Cells, Section::Lines));
      WriteList("POLYGONS", TakeSection(Data.Cells, Section::Polygons));
    }
  }

  std::string Encode(const std::string& name) const
  {
    // VTK takes these for keywords where a name should be.
    std::string word =
      PercentEncode(name, MatchesStart(name, "METADATA") || MatchesStart(name, "NULL_ARRAY"));
    if (word.size() > 255)
    {
      Fail(Data.Source,
           { "the name ", Quote(name),
             " is longer than the 255 characters that VTK reads from a legacy file. Write an XML file." });
    }
    return word;
  }

  /// VTK by default reads only the first SCALARS, but every array of a FIELD.
  void WriteFields(Association association, const std::string& heading)
  {
    std::vector<cont::Field> fields = Data.GetFields(association);
    Out.Write(fields.empty() ? "" : heading);
    if (!fields.empty() && !heading.empty() && fields[0].GetData().GetNumberOfComponentsFlat() == 1)
    {
      const Array& values = fields[0].GetData();
      WriteArray(
        { "SCALARS ", Encode(fields[0].GetName()), " ", TypeName(values), " 1\nLOOKUP_TABLE default" },
        values);
      fields.erase(fields.begin());
    }
    Out.Write(fields.empty() ? "" : Join({ "FIELD FieldData ", static_cast<Id>(fields.size()), "\n" }));
    for (const cont::Field& field : fields)
    {
      const Array& values = field.GetData();
      WriteCounted(Join({ Encode(field.GetName()), " ", values.GetNumberOfComponentsFlat() }), values);
    }
  }

  const Piece& Data;
  bool IsText;
  OutputFile Out;
};

} // namespace

void WriteLegacy(const Piece& piece, FileType type, const Reporter& reporter)
{
  for (const cont::Field& field : piece.Fields)
  {
    if (type == FileType::ASCII &&
        HasReal(field.GetData(), [](Float64 real) { return !std::isfinite(real); }))
    {
      reporter.Warn(piece.Source,
                    { "the field ", Quote(field.GetName()),
                      " holds nan or inf, which VTK before 9.7 reads only from binary or XML files." });
    }
  }
  LegacyWriter(piece, type).Write();
}

} // namespace vtkmlike::io::internal
