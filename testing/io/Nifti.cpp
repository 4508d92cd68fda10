#include "NiftiFile.h"

#include <vtkmlike/io/Files.h>

namespace testing
{

TEST_CASE("NIfTI's intents of labels mark the field")
{
  Folder folder;
  for (const double intent : { 0, 1001, 1002, 1003 })
  {
    const NiftiFile file{ .Version = intent == 1003 ? 2 : 1, .Intent = intent };
    const cont::DataSet read = folder.Read("a.nii", file.GetHeader() + Bytes<Int16>({ 0, 2, 3, 300 }));
    CHECK(read.GetField("scalars").HasRole(cont::Field::Role::Labels) == (intent > 1001));
  }
}

TEST_CASE("NIfTI is the same in either version and byte order, in one file or two, and compressed")
{
  NiftiFile file{ .Version = GENERATE(1, 2), .IsBigEndian = GENERATE(false, true) };
  // The first sample looks like the byte order mark of UTF-16.
  const std::string samples = Bytes<Int16>({ -2, 2, 3, 300 }, file.IsBigEndian);
  const std::string want = "0 0 0, 2 0 0, 0 0 4, 2 0 4\n9(0 1 3 2)\npoint scalars Int16: -2, 2, 3, 300";
  Folder folder;
  const std::string single = file.GetHeader() + samples;
  CHECK(Spell(folder.Read("a.nii", single)) == want);
  CHECK(Spell(folder.Read("unnamed", single)) == want);
  CHECK(Spell(folder.Read("a.NII.GZ", Gzip(single))) == want);
  CHECK(Spell(folder.Read("plain.nii.gz", single)) == want);
  file.Offset = 1024;
  std::string extended = file.GetHeader();
  extended.resize(1024, 'x');
  CHECK(Spell(folder.Read("a.nii", extended + samples)) == want);
  CHECK(Spell(folder.Read("a.nii.gz", Gzip(extended) + Gzip(samples))) == want);

  file.IsPair = true;
  file.Offset = 0;
  const char* const pairs[][2] = {
    { "b.hdr", "b.img" }, { "C.HDR", "C.IMG" }, { "d.hdr", "d.img.gz" }, { "b.hdr.gz", "b.img.gz" }
  };
  for (const auto& names : pairs)
  {
    const auto put = [&](const std::string& name, const std::string& bytes)
    { return folder.Put(name, name.ends_with(".gz") ? Gzip(bytes) : bytes); };
    const std::vector<std::string> paths{ put(names[0], file.GetHeader()), put(names[1], samples) };
    CHECK(Spell(folder.Read(names[0])) == want);
    CHECK(Spell(folder.Read(names[1])) == want);
    CHECK(io::ListFiles(paths[0]) == paths);
    CHECK(io::ListFiles(paths[1]).back() == paths[0]);
  }
  CHECK(folder.Warnings.empty());
}

TEST_CASE("NIfTI lies where its sform says, or else its qform")
{
  NiftiFile file{ .Version = GENERATE(1, 2) };
  Folder folder;
  const auto read = [&]
  {
    const cont::DataSet data = folder.Read("a.nii", file.GetHeader() + "12345678");
    return SpellPoints(data) + " " + data.GetGridPlace()->AnatomicalSpace;
  };
  CHECK(read() == "0 0 0, 2 0 0, 0 0 4, 2 0 4 ");
  // Half a turn about z, after the third axis is mirrored.
  file.Qform = { 0, 0, 1, 10, 20, 30 };
  file.Pixdim = { -1, -2, 3, 4 };
  const std::string turned = "10 20 30, 8 20 30, 10 20 26, 8 20 26 right-anterior-superior";
  CHECK(read() == turned);
  file.Sform = { -2, 0, 0, 10, 0, -3, 0, 20, 0, 0, -4, 30 };
  CHECK(read() == turned);
  CHECK(folder.Warnings.empty());
  file.Sform = { 0, 0, 3, 1, 2, 0, 4, 1, 0, 0, 0, 1 };
  CHECK(read() == "1 1 1, 1 3 1, 4 5 1, 4 7 1 right-anterior-superior");
  CHECK_HOLDS(folder.Warnings, "different places; the sform is used.");
}

TEST_CASE("NIfTI's samples are scaled, and its further axes are components")
{
  Folder folder;
  const auto read = [&](const NiftiFile& file, const std::string& samples)
  { return SpellFields(folder.Read("a.nii", file.GetHeader() + samples)).substr(14); };
  const std::string shorts = Bytes<Int16>({ 1, 2, 3, 4 });
  CHECK(read({ .SlopeAndIntercept = { 0.5, -1024 } }, shorts) == "Float32: -1023.5, -1023, -1022.5, -1022");
  for (const double slope : { 0.0, Nan64() })
  {
    CHECK(read({ .SlopeAndIntercept = { slope, 5 } }, shorts) == "Int16: 1, 2, 3, 4");
  }
  CHECK(read({ .Dim = { 1, 1 }, .Datatype = 8, .SlopeAndIntercept = { 1, 2 } },
             Bytes<Int32>({ 16'777'217 })) == "Float64: 16777219");
  CHECK(read({ .Dim = { 1, 2 }, .Datatype = 128, .SlopeAndIntercept = { 2, 0 } }, "\1\2\3\4\5\6") ==
        "UInt8: 1 2 3, 4 5 6");
  CHECK(read({ .Dim = { 1, 1 }, .Datatype = 32, .SlopeAndIntercept = { 2, 0 } }, Bytes<float>({ 1, 2 })) ==
        "Float32: 2 4");
  CHECK(read({ .Dim = { 5, 2, 1, 1, 1, 2 } }, shorts) == "Int16: 1 3, 2 4");
  CHECK(folder.Warnings.empty());
  CHECK(read({ .Dim = { 4, 2, 1, 1, 2 } }, shorts) == "Int16: 1 3, 2 4");
  CHECK(folder.Warnings == "a.nii: the 2 time steps are read as components of one field.\n");
}

} // namespace testing
