#include "Formats.h"
#include "Limits.h"
#include "volume/Header.h"

#include <algorithm>

#include <unistd.h>

namespace vtkmlike::io::internal
{

namespace
{

void ReadMetaGeometry(const Header& header, VolumeLayout& layout)
{
  constexpr Id mostAxes = 10;
  const Id rank = header.GetInteger("NDims", {}, 1, mostAxes);
  const std::vector<Id> sizes = header.GetSizes("DimSize", rank);
  const auto kept = static_cast<IdComponent>(std::min(rank, Id{ 3 }));
  if (std::any_of(sizes.begin() + kept, sizes.end(), [](Id size) { return size > 1; }))
  {
    header.Fail("DimSize", { "is not supported: a volume has at most three axes." });
  }
  // Headers often have the numbers of axes that the image lacks, such as a slice's thickness or a time step.
  const Id spare = mostAxes - rank;
  const std::vector<Float64> origin = header.GetReals("Offset|Position|Origin", rank, spare);
  const std::vector<Float64> spacing =
    header.GetReals(header.Find("ElementSpacing") ? "ElementSpacing" : "ElementSize", rank, spare);
  // Unlike VTK's matrix, this one gives each axis's direction in turn.
  const char* const matrixKeys = "TransformMatrix|Rotation|Orientation";
  const std::size_t entries = SplitNumbers(header.Find(matrixKeys).value_or("")).size();
  const Id order = std::max(rank, Id{ entries == 9 ? 3 : 0 });
  const std::vector<Float64> matrix = header.GetReals(matrixKeys, order * order);
  // The orientation describes the indices' axes. The space is always ITK's.
  if (header.Find("AnatomicalOrientation").value_or("").find_first_of("RLAPSI") == 0)
  {
    layout.AnatomicalSpace = "left-posterior-superior";
  }
  for (IdComponent axis = 0; axis < kept; ++axis)
  {
    layout.Points[axis] = sizes[ToSize(axis)];
    layout.Place.Origin[axis] = origin.empty() ? 0 : origin[ToSize(axis)];
    layout.Place.Spacing[axis] = spacing.empty() ? 1 : spacing[ToSize(axis)];
    if (!matrix.empty())
    {
      std::copy_n(matrix.begin() + axis * order, kept, &layout.Place.Directions[axis][0]);
    }
  }
}

/// Users compress data files with gzip and leave the header as it is. Adds ".gz" to the paths that need it,
/// and returns whether they all have it then.
bool FindZipped(std::vector<std::string>& paths, const Header& header)
{
  std::size_t zipped = 0;
  for (std::string& path : paths)
  {
    path += access(path.c_str(), F_OK) != 0 && access((path + ".gz").c_str(), F_OK) == 0 ? ".gz" : "";
    zipped += ExtensionOf(path) == ".gz" ? 1U : 0U;
  }
  if (zipped > 0 && zipped < paths.size())
  {
    header.Fail("ElementDataFile", { "names files of which only some are compressed with gzip." });
  }
  return zipped > 0;
}

} // namespace

VolumeLayout ReadMetaImageHeader(InputFile& file, Id start)
{
  using Encoding = VolumeLayout::Encoding;
  const char* const dataKey = "ElementDataFile";
  Header header(file, start);
  while (const std::optional<std::string> line = header.NextLine())
  {
    const bool isBlank = line->empty() || line->starts_with('#') || line->starts_with("//");
    if (!isBlank && Matches(header.Add(*line, "=:"), dataKey))
    {
      break;
    }
  }
  const auto isTrue = [&](const char* names, int fallback) {
    return header.Choose(names, fallback, { "False|F|0", "True|T|1" }) == 1;
  };

  VolumeLayout layout;
  header.Choose("ObjectType", 0, { "Image" });
  ReadMetaGeometry(header, layout);
  // MET_LONG has four bytes on every machine.
  layout.Type = static_cast<ScalarType>(header.Choose(
    "ElementType", {},
    { "MET_CHAR|MET_CHAR_ARRAY|MET_ASCII_CHAR", "MET_UCHAR|MET_UCHAR_ARRAY", "MET_SHORT|MET_SHORT_ARRAY",
      "MET_USHORT|MET_USHORT_ARRAY", "MET_INT|MET_INT_ARRAY|MET_LONG|MET_LONG_ARRAY",
      "MET_UINT|MET_UINT_ARRAY|MET_ULONG|MET_ULONG_ARRAY", "MET_LONG_LONG|MET_LONG_LONG_ARRAY",
      "MET_ULONG_LONG|MET_ULONG_LONG_ARRAY", "MET_FLOAT|MET_FLOAT_ARRAY", "MET_DOUBLE|MET_DOUBLE_ARRAY" }));
  layout.Components =
    static_cast<IdComponent>(header.GetInteger("ElementNumberOfChannels", 1, 1, limits::Components));
  layout.IsBigEndian = isTrue("BinaryDataByteOrderMSB|ElementByteOrderMSB", 0);
  layout.Form = isTrue("CompressedData", 0) ? Encoding::Deflated
                                            : (isTrue("BinaryData", 1) ? Encoding::Raw : Encoding::Text);

  // The header's size counts from the start of the file, also where that is this one.
  const bool isAttached = Matches(header.Get(dataKey), "LOCAL");
  Skips skips{ .Bytes = header.GetInteger("HeaderSize", 0, -1, limits::Count) };
  std::vector<std::string> paths = isAttached ? std::vector(1, file.GetPath()) : header.ListFiles(dataKey);
  if (!isAttached && FindZipped(paths, header) && layout.Form == Encoding::Raw)
  {
    layout.Form = Encoding::Deflated;
    layout.InflatedSkip = std::exchange(skips.Bytes, 0);
  }
  skips.Bytes = layout.Form == Encoding::Raw ? skips.Bytes : std::max(skips.Bytes, Id{ 0 });
  skips.Start = isAttached && skips.Bytes <= 0 ? header.Tell() : 0;
  LocateParts(layout, paths, skips, file);
  return layout;
}

} // namespace vtkmlike::io::internal
