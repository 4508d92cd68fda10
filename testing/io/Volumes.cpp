#include "Files.h"

#include <vtkmlike/io/BOVDataSetReader.h>
#include <vtkmlike/io/internal/VolumeLayout.h>

namespace testing
{

namespace
{

const std::string NrrdStart =
  "NRRD0004\n# A comment: here\nnote:=a: b\ntype: unsigned short\ndimension: 2\nsizes: 2 2\n";
const std::string MetaStart = "ObjectType = Image\nNDims = 2\nDimSize = 2 2\nElementType = MET_USHORT\n";
const std::string Little = Bytes<UInt16>({ 10, 2, 300, 13 });
const std::string Big = Bytes<UInt16>({ 10, 2, 300, 13 }, true);
const std::string Samples = "point scalars UInt16: 10, 2, 300, 13";

} // namespace

TEST_CASE("A segmentation of Slicer's is marked as labels, unless it holds fractions")
{
  Folder folder;
  const auto isMarked = [&](const std::string& keys)
  {
    const cont::DataSet read =
      folder.Read("a.seg.nrrd", NrrdStart + "encoding: raw\nendian: little\n" + keys + "\n" + Little);
    return read.GetField("scalars").HasRole(cont::Field::Role::Labels);
  };
  CHECK(!isMarked(""));
  CHECK(isMarked("Segment0_LabelValue:=2\n"));
  CHECK(isMarked("Segmentation_SourceRepresentation:=Binary labelmap\n"));
  CHECK(!isMarked("Segment0_ID:=a\nSegmentation_MasterRepresentation:=Fractional labelmap\n"));
}

TEST_CASE("NRRD samples are found in every encoding and place")
{
  const std::string raw = "encoding: raw\nendian: little\n";
  const std::string gzip = "encoding: gz\nendian: big\n";
  const std::pair<std::string, std::string> cases[] = {
    { raw, Little },
    { "ENCODING: Raw\nEndian:  BIG \n", Big },
    { "encoding: text\n", "10 2\n300\t13" },
    { "encoding: hex\nendian: big\n", "000a 0002\n012C000d\n" },
    { gzip, Gzip(Big) },
    { gzip, Gzip(Big.substr(0, 3)) + Gzip(Big.substr(3)) },
    { raw + "byte skip: -1\n", "any header" + Little },
    { raw + "lineskip: 2\nbyteskip: 3\n", "one\ntwo\nabc" + Little },
    { gzip + "byte skip: -1\n", Gzip("any header" + Big) },
    { gzip + "line skip: 1\nbyte skip: 3\n", "one\n" + Gzip("abc" + Big) }
  };
  Folder folder;
  for (const auto& [fields, bytes] : cases)
  {
    INFO(fields);
    const std::string header = NrrdStart + fields;
    CHECK(SpellFields(folder.Read("a.nrrd", (header + "\n").append(bytes))) == Samples);
    CHECK(SpellFields(folder.Read(
            "A.NRRD", Replace("\xEF\xBB\xBF" + header + "\n", "\n", "\r\n").append(bytes))) == Samples);
    folder.Put("data/my 100%.raw", bytes);
    CHECK(SpellFields(folder.Read("a.nhdr", header + "data file: ./data/my 100%.raw")) == Samples);
  }
  CHECK(folder.Warnings.empty());
}

TEST_CASE("MetaImage samples are found in every encoding and place")
{
  const std::pair<std::string, std::string> cases[] = {
    { "", Little },
    { "\nelementbyteordermsb=TRUE\n", Big },
    { "BinaryDataByteOrderMSB = True\nCompressedData = True\n", Zlib(Big) },
    { "BinaryData = False\n", "10 2 300 13\n" },
    { "HeaderSize = -1\n", "any header" + Little }
  };
  Folder folder;
  for (const auto& [fields, bytes] : cases)
  {
    INFO(fields);
    const std::string header = MetaStart + fields + "ElementDataFile = ";
    CHECK(SpellFields(folder.Read("a.mha", (header + "LOCAL\n").append(bytes))) == Samples);
    CHECK(SpellFields(folder.Read("A.MHA", Replace(header + "Local\n", "\n", "\r\n").append(bytes))) ==
          Samples);
    folder.Put("my data.raw", bytes);
    CHECK(SpellFields(folder.Read("a.mhd", header + "my data.raw\n")) == Samples);
  }
  CHECK(folder.Warnings.empty());
  CHECK(SpellFields(folder.Read("a.mha", MetaStart + "ElementDataFile = LOCAL\n" + Little + Little)) ==
        Samples);
  CHECK(folder.Warnings ==
        "a.mha: the 8 bytes after the samples are not read; are the sizes and the type right?\n");
}

TEST_CASE("A volume's slices may have a file each")
{
  Folder folder;
  folder.Put("s 009.raw", "x" + Little.substr(0, 4));
  folder.Put("s 007.raw", "x" + Little.substr(4));
  for (const char* files : { "LIST\ns 009.raw\ns 007.raw\n\n", "s %03d.raw 9 7 -2\n" })
  {
    CHECK(SpellFields(folder.Read(
            "a.nhdr", NrrdStart + "encoding: raw\nendian: little\nbyte skip: 1\ndata file: " + files)) ==
          Samples);
    CHECK(SpellFields(folder.Read("a.mhd", MetaStart + "HeaderSize = 1\nElementDataFile = " + files)) ==
          Samples);
  }
}

TEST_CASE("A volume lies where its header puts it")
{
  Folder folder;
  const auto nrrd = [&](const std::string& fields)
  { return SpellPoints(folder.Read("a.nrrd", NrrdStart + fields + "encoding: ascii\n\n1 2 3 4")); };
  CHECK(nrrd("") == "0 0 0, 1 0 0, 0 1 0, 1 1 0");
  CHECK(nrrd("spacings: -2 nan\naxis mins: 5 NaN\ncenters: node node\n") == "5 0 0, 3 0 0, 5 1 0, 3 1 0");
  CHECK(nrrd("spacings: -2 nan\naxis mins: 5 NaN\n") == "4 0 0, 2 0 0, 4 1 0, 2 1 0");
  CHECK(nrrd("axis mins: 0 0\naxis maxs: 4 4\ncenters: ??? none\n") == "1 1 0, 3 1 0, 1 3 0, 3 3 0");
  CHECK(nrrd("axis mins: 0 0\naxis maxs: 4 4\ncenters: cell node\n") == "1 0 0, 3 0 0, 1 4 0, 3 4 0");
  CHECK(nrrd("space directions: (-0.1,0) (0,3)\nspace origin: (0,2)\n") ==
        "0 2 0, -0.1 2 0, 0 5 0, -0.1 5 0");
  CHECK(nrrd("space directions: (0, 2, 0)(3, 0, 4)\nspace origin: (1,1,1)\n") ==
        "1 1 1, 1 3 1, 4 1 5, 4 3 5");

  const auto meta = [&](const std::string& fields)
  { return SpellPoints(folder.Read("a.mha", MetaStart + fields + "ElementDataFile = LOCAL\n" + Little)); };
  CHECK(meta("Position = 1 2\nElementSize = 3 4\n") == "1 2 0, 4 2 0, 1 6 0, 4 6 0");
  CHECK(meta("Offset = 1 2\nElementSize = 9 9\nElementSpacing = 3 4\nTransformMatrix = 0 1 -1 0\n") ==
        "1 2 0, 1 5 0, -3 2 0, -3 5 0");
}

TEST_CASE("An axis that is not in space gives components")
{
  Folder folder;
  const auto nrrd = [&](const std::string& fields)
  {
    const cont::DataSet data =
      folder.Read("a.nrrd", "NRRD0005\ntype: int8\nencoding: ascii\n" + fields + "\n\n1 2 3 4 5 6");
    return SpellValues(data.GetPointField("scalars").GetData());
  };
  CHECK(nrrd("dimension: 2\nsizes: 3 2\nkinds: RGB-color domain") == "1 2 3, 4 5 6");
  CHECK(nrrd("dimension: 4\nsizes: 3 1 1 2\nspace directions: (1,0,0) (0,1,0) (0,0,1) none") ==
        "1 4, 2 5, 3 6");
  CHECK(nrrd("dimension: 4\nsizes: 2 3 1 1\nspacings: nan 1 1 1") == "1 2, 3 4, 5 6");
  CHECK(nrrd("dimension: 4\nsizes: 1 3 1 2") == "1, 2, 3, 4, 5, 6");
  CHECK(SpellFields(folder.Read("a.mha",
                                Replace(MetaStart, "2 2", "2 1") +
                                  "ElementNumberOfChannels = 2\nElementDataFile = LOCAL\n" + Little)) ==
        "point scalars UInt16: 10 2, 300 13");
}

TEST_CASE("The layout of a volume says where its samples are")
{
  const Folder folder;
  const std::string data = folder.Put("a.raw", "12345" + Big);
  const io::internal::VolumeLayout layout = io::internal::ReadVolumeLayout(folder.Put(
    "a.nhdr", NrrdStart + "encoding: raw\nendian: big\nbyte skip: -1\nspacings: 2 3\ndata file: a.raw\n"));
  REQUIRE(layout.Parts.size() == 1);
  CHECK(layout.Parts[0].Path == data);
  CHECK(layout.Parts[0].Offset == 5);
  CHECK(layout.Points == Id3(2, 2, 1));
  CHECK(layout.Type == cont::internal::ScalarType::UInt16);
  CHECK(layout.Form == io::internal::VolumeLayout::Encoding::Raw);
  CHECK(layout.IsBigEndian);
  CHECK(SpellValues(io::internal::MakeGridPoints(layout.Place, { { 0, 1, 0 }, { 2, 1, 1 } })) ==
        "0 3 0, 2 3 0");
}

TEST_CASE("A brick of values lies on the points or the cells of its box")
{
  Folder folder;
  folder.Put("a b.raw", "ab" + Bytes<Int16>({ 1, 2, 3, 4, 5, 6 }, true));
  const std::string header =
    "# remark\nDATA_FILE: a b.raw\nDATA_SIZE: 3 2 1\nDATA_FORMAT: SHORT\nVARIABLE: \"my v\"\n"
    "DATA_ENDIAN: BIG\nBYTE_OFFSET: 2\nBRICK ORIGIN: 1 2 3\nBRICK_SIZE: 6 4 1\nOTHER: 1\n";
  const auto valuesOf = [](const cont::Field& field)
  { return ToList(field.GetData().AsArrayHandle<ArrayHandle<Int16>>()); };
  io::BOVDataSetReader reader(folder.Put("header", header));
  const cont::DataSet& nodal = reader.ReadDataSet();
  CHECK(valuesOf(nodal.GetPointField("my v")) == List<Int16>{ 1, 2, 3, 4, 5, 6 });
  CHECK(nodal.GetCoordinateSystem("coords").GetBounds() == Bounds(1, 7, 2, 6, 3, 3));

  const cont::DataSet zonal = folder.Read("a.bov", header + "CENTERING: zonal\nTIME: 2.5\n");
  CHECK(valuesOf(zonal.GetCellField("my v")) == List<Int16>{ 1, 2, 3, 4, 5, 6 });
  CHECK(zonal.GetCoordinateSystem().GetBounds() == Bounds(1, 7, 2, 6, 3, 4));
  CHECK(zonal.GetTime() == 2.5);
  CHECK(folder.Read("a.bov", Replace(header, "3 2 1", "3 1 1") + "DATA_COMPONENTS: COMPLEX")
          .GetField("my v")
          .GetData()
          .GetNumberOfComponentsFlat() == 2);

  CHECK_HOLDS(folder.Refusal("a.bov", Replace(header, "3 2 1", "3000 2000 1000")),
              "ends after 6 of 6000000000 values");
  CHECK_HOLDS(folder.Refusal("a.bov", Replace(header, "SHORT", "HALF")),
              "DATA_FORMAT \"HALF\" is not supported");
  CHECK_HOLDS(folder.Refusal("a.bov", Replace(header, "6 4 1", "6 0 1")), "must be above 0");
  CHECK_HOLDS(folder.Refusal("a.bov", Replace(header, "VARIABLE", "NAME")), "ends without \"VARIABLE\"");
  CHECK_HOLDS(folder.Refusal("a.bov", header + "DIVIDE_BRICK: true"), "is not supported");
}

} // namespace testing
