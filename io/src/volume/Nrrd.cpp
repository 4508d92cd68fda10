#include "Formats.h"
#include "Limits.h"
#include "volume/Header.h"

#include <vtkmlike/VectorAnalysis.h>

#include <algorithm>
#include <cmath>

namespace vtkmlike::io::internal
{

namespace
{

using Vectors = std::vector<std::optional<Vec3f_64>>;

/// Reads up to the blank line, or to the line after which files are listed. Returns whether the file is a
/// segmentation of 3D Slicer's, other than one of fractions.
bool ReadNrrdFields(Header& header)
{
  bool hasSegments = false;
  bool hasFractions = false;
  header.NextLine();
  while (const std::optional<std::string> line = header.NextLine())
  {
    const std::size_t colon = line->find(':');
    if (line->empty())
    {
      break;
    }
    const bool isUsersOwn = colon != std::string::npos && line->compare(colon, 2, ":=") == 0;
    if (isUsersOwn)
    {
      const std::string key = line->substr(0, colon);
      hasSegments = hasSegments || key.starts_with("Segment0_") || key.starts_with("Segmentation_");
      hasFractions = hasFractions ||
        (IsAmong(key, "Segmentation_SourceRepresentation|Segmentation_MasterRepresentation") &&
         line->find("Fractional", colon) != std::string::npos);
    }
    if (!line->starts_with('#') && !isUsersOwn && Matches(header.Add(*line, ":"), "datafile") &&
        IsList(line->substr(colon + 1)))
    {
      break;
    }
  }
  return hasSegments && !hasFractions;
}

/// Vectors such as "(1,0,0)", with nothing for "none". Empty if the field is missing.
Vectors GetVectors(const Header& header, const char* name, Id count)
{
  const std::optional<std::string> value = header.Find(name);
  Vectors vectors;
  for (std::string_view text = value ? *value : std::string_view(); !text.empty(); text = Trim(text))
  {
    if (MatchesStart(text, "none"))
    {
      vectors.emplace_back();
      text.remove_prefix(4);
      continue;
    }
    const std::size_t close = text.find(')');
    std::string inside(text.substr(1, close - 1));
    const auto size = ToSize(1 + std::count(inside.begin(), inside.end(), ','));
    std::replace(inside.begin(), inside.end(), ',', ' ');
    Float64 numbers[4] = {};
    if (text[0] != '(' || close == std::string_view::npos || size > 4 || !ParseAll(inside, size, numbers))
    {
      header.Fail(name, { "must be vectors such as (1,0,0), or none." });
    }
    // An axis that runs only through time does not run through space.
    const Vec3f_64 vector(numbers[0], numbers[1], numbers[2]);
    const bool isNone = std::isnan(numbers[0]) || (vector == Vec3f_64(0) && numbers[3] != 0);
    vectors.push_back(isNone ? std::nullopt : std::optional(vector));
    text.remove_prefix(close + 1);
  }
  if (value && std::ssize(vectors) != count)
  {
    header.Fail(name, { "must be ", count, " vectors." });
  }
  return vectors;
}

/// One word for each axis.
std::vector<std::string> GetWords(const Header& header, const char* name, Id count)
{
  const std::string value = header.Find(name).value_or("");
  const std::vector<std::string_view> words = SplitWords(value);
  if (!words.empty() && std::ssize(words) != count)
  {
    header.Fail(name, { "must be ", count, " words." });
  }
  return words.empty() ? std::vector<std::string>(ToSize(count), "none")
                       : std::vector<std::string>(words.begin(), words.end());
}

/// What the header says of one axis. A number that it leaves out is NaN.
struct NrrdAxis
{
  Id Size;
  bool IsSpatial;
  std::optional<Vec3f_64> Step;
  Float64 Spacing;
  Float64 Min;
  Float64 Max;
  bool IsCellCentred;
};

std::vector<NrrdAxis> ReadNrrdAxes(const Header& header)
{
  const Id rank = header.GetInteger("dimension", {}, 1, 16);
  const std::vector<Id> sizes = header.GetSizes("sizes", rank);
  const Vectors steps = GetVectors(header, "space directions", rank);
  const std::vector<std::string> kinds = GetWords(header, "kinds", rank);
  const std::vector<std::string> centres = GetWords(header, "centers|centerings", rank);
  const auto real = [&](const char* name, std::size_t axis)
  {
    const std::vector<Float64> values = header.GetReals(name, rank);
    return values.empty() ? std::nan("") : values[axis];
  };
  std::vector<NrrdAxis> axes;
  for (std::size_t i = 0; i < sizes.size(); ++i)
  {
    const Float64 spacing = real("spacings", i);
    const bool isUnspaced = rank > 3 && header.Find("spacings") && std::isnan(spacing);
    const bool isSpatial = steps.empty() ? IsAmong(kinds[i], "domain|space") ||
        (Matches(kinds[i], "time") && rank <= 3) || (IsAmong(kinds[i], "none|???") && !isUnspaced)
                                         : steps[i].has_value();
    // Where the header does not say, Teem and ITK take the samples for cells.
    axes.push_back({ sizes[i], isSpatial, steps.empty() ? std::nullopt : steps[i], spacing,
                     real("axis mins", i), real("axis maxs", i), !Matches(centres[i], "node") });
  }
  return axes;
}

void PlaceAxis(const NrrdAxis& axis, IdComponent index, Placement& place)
{
  if (axis.Step)
  {
    const Vec3f_64& step = *axis.Step;
    const Float64 length = std::hypot(step[0], step[1], step[2]);
    place.Spacing[index] = length;
    place.Directions[index] = length > 0 ? step / length : place.Directions[index];
    return;
  }
  const Float64 fromRange =
    (axis.Max - axis.Min) / static_cast<Float64>(axis.Size - (axis.IsCellCentred ? 0 : 1));
  place.Spacing[index] =
    !std::isnan(axis.Spacing) ? axis.Spacing : (std::isfinite(fromRange) ? fromRange : 1);
  place.Origin[index] =
    std::isnan(axis.Min) ? 0 : axis.Min + (axis.IsCellCentred ? place.Spacing[index] / 2 : 0);
}

void ArrangeAxes(const Header& header, VolumeLayout& layout)
{
  const std::vector<NrrdAxis> axes = ReadNrrdAxes(header);
  Id spare = std::count_if(axes.begin(), axes.end(), [](const NrrdAxis& axis) { return axis.IsSpatial; }) - 3;
  IdComponent rank = 0;
  Id components = 1;
  for (const NrrdAxis& axis : axes)
  {
    if (axis.Size == 1 && (!axis.IsSpatial || (spare > 0 && (rank == 3 || &axis == axes.data()))))
    {
      spare -= axis.IsSpatial ? 1 : 0;
    }
    else if (axis.IsSpatial && rank < 3)
    {
      layout.Points[rank] = axis.Size;
      PlaceAxis(axis, rank++, layout.Place);
    }
    else if (!axis.IsSpatial && (components == 1 || layout.ComponentRun == ReduceProduct(layout.Points)))
    {
      components *= axis.Size;
      layout.ComponentRun = ReduceProduct(layout.Points);
    }
    else
    {
      header.Fail("sizes",
                  { "is not supported: a volume has at most three axes in space, and its other axes, which "
                    "\"kinds\" or \"space directions\" must mark, lie side by side." });
    }
  }
  if (components > limits::Components)
  {
    header.Fail("sizes", { "gives more components than the limit of ", limits::Components, "." });
  }
  layout.Components = static_cast<IdComponent>(components);
  if (const Vectors origin = GetVectors(header, "space origin", 1); !origin.empty() && origin[0])
  {
    layout.Place.Origin = *origin[0];
  }
  if (Vec3f_64* const ways = layout.Place.Directions; rank == 2 && (ways[0][2] != 0 || ways[1][2] != 0))
  {
    ways[2] = Cross(ways[0], ways[1]);
  }
}

/// Empty if the header names none, or one that is not anatomical.
std::string ReadAnatomicalSpace(const Header& header)
{
  const char* const names[] = { "right-anterior-superior", "left-anterior-superior",
                                "left-posterior-superior" };
  std::string given = header.Find("space").value_or("");
  std::erase_if(given, [](char letter) { return letter == '-' || IsSpace(letter); });
  const int space = Find(given,
                         { "RAS|RAST|rightAnteriorSuperior|rightAnteriorSuperiorTime",
                           "LAS|LAST|leftAnteriorSuperior|leftAnteriorSuperiorTime",
                           "LPS|LPST|leftPosteriorSuperior|leftPosteriorSuperiorTime" });
  return space >= 0 ? names[space] : "";
}

} // namespace

VolumeLayout ReadNrrdHeader(InputFile& file, Id start)
{
  using Encoding = VolumeLayout::Encoding;
  Header header(file, start);
  VolumeLayout layout;
  layout.HasLabels = ReadNrrdFields(header);
  layout.Type = static_cast<ScalarType>(
    header.Choose("type", {},
                  { "int8|int8_t|signedchar", "uint8|uint8_t|uchar|unsignedchar",
                    "int16|int16_t|short|shortint|signedshort|signedshortint",
                    "uint16|uint16_t|ushort|unsignedshort|unsignedshortint", "int32|int32_t|int|signedint",
                    "uint32|uint32_t|uint|unsignedint",
                    "int64|int64_t|longlong|longlongint|signedlonglong|signedlonglongint",
                    "uint64|uint64_t|ulonglong|unsignedlonglong|unsignedlonglongint", "float", "double" }));
  layout.Form =
    static_cast<Encoding>(header.Choose("encoding", {}, { "raw", "ascii|text|txt", "hex", "gzip|gz" }));
  layout.IsBigEndian = SizeOf(layout.Type) > 1 && layout.Form != Encoding::Text &&
    header.Choose("endian", {}, { "little", "big" }) == 1;
  ArrangeAxes(header, layout);
  layout.AnatomicalSpace = ReadAnatomicalSpace(header);

  const bool isAttached = !header.Find("data file");
  const bool canCountBack = layout.Form == Encoding::Raw || layout.Form == Encoding::Deflated;
  Skips skips{ isAttached ? header.Tell() : 0, header.GetInteger("line skip", 0, 0, limits::Count),
               header.GetInteger("byte skip", 0, canCountBack ? -1 : 0, limits::Count) };
  if (layout.Form == Encoding::Deflated)
  {
    layout.InflatedSkip = std::exchange(skips.Bytes, 0);
  }
  LocateParts(layout, isAttached ? std::vector(1, file.GetPath()) : header.ListFiles("data file"), skips,
              file);
  return layout;
}

} // namespace vtkmlike::io::internal
