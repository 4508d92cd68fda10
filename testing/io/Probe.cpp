// Lets scripts use the library.
//   io_probe FILE                  prints the counts, bounds and fields, one a line
//   io_probe FILE (FORM OUT)...    writes each OUT as binary, ascii, zlib, lz4 or lzma; for "pieces", two
//                                  copies under an index
#include "Describe.h"

#include <vtkmlike/io/internal/Pieces.h>

#include <cstdio>

namespace
{

using namespace vtkmlike;

void PrintFacts(const cont::DataSet& data)
{
  const Bounds box = data.GetCoordinateSystem().GetBounds();
  std::printf("%lld %lld\n%.17g %.17g %.17g %.17g %.17g %.17g\n", data.GetNumberOfPoints(),
              data.GetNumberOfCells(), box.X.Min, box.X.Max, box.Y.Min, box.Y.Max, box.Z.Min, box.Z.Max);
  for (Id index = 0; index < data.GetNumberOfFields(); ++index)
  {
    const cont::Field& field = data.GetField(index);
    const IdComponent components = field.GetData().GetNumberOfComponentsFlat();
    const cont::ArrayHandle<Float64> flat;
    cont::UnknownArrayHandle grouped(flat, components);
    cont::ArrayCopy(field.GetData(), grouped);
    Range range;
    Float64 sum = 0;
    const auto values = flat.ReadPortal();
    for (Id at = 0; at < values.GetNumberOfValues(); ++at)
    {
      range.Include(values.Get(at));
      sum += values.Get(at);
    }
    std::printf("%s %d %.17g %.17g %.17g %s\n", testing::OwnerOf(field).c_str(), components, range.Min,
                range.Max, sum, field.GetName().c_str());
  }
}

/// The second copy of a grid continues the first along z, so the input must repeat itself there.
void WriteTwice(const cont::DataSet& data, const std::string& index)
{
  const std::string extension = index.substr(index.size() - 3);
  const Id3 size = data.GetCellSet().GetData().Points;
  std::vector<io::internal::IndexEntry> entries;
  for (const Id piece : { 0, 1 })
  {
    entries.push_back(
      { "a&b " + std::to_string(piece) + "." + extension, { { 2, 0, piece * (size[2] - 1) }, size } });
    io::internal::WritePiece(data, index.substr(0, index.rfind('/') + 1) + entries.back().Source,
                             entries.back().Box.First);
  }
  io::internal::WriteIndex(data, index, entries);
}

} // namespace

int main(int argc, char* argv[])
try
{
  const cont::DataSet data = io::ReadDataSet(argc > 1 ? argv[1] : "");
  if (argc == 2)
  {
    PrintFacts(data);
  }
  for (int at = 2; at + 1 < argc; at += 2)
  {
    const std::string form = argv[at];
    const io::FileType type = form == "ascii" ? io::FileType::ASCII : io::FileType::BINARY;
    io::WriteOptions options{ type, form == "zlib" || form.starts_with("lz") };
    if (form.starts_with("lz"))
    {
      options.CompressWith = form == "lz4" ? io::Compressor::LZ4 : io::Compressor::LZMA;
    }
    form == "pieces" ? WriteTwice(data, argv[at + 1]) : io::WriteDataSet(data, argv[at + 1], options);
  }
  return 0;
}
catch (const io::ErrorIO& error)
{
  std::fprintf(stderr, "%s\n", error.what());
  return 3;
}
