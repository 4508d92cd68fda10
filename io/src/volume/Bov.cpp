// VisIt's "brick of values".
#include "Formats.h"
#include "Limits.h"
#include "volume/Header.h"

namespace vtkmlike::io::internal
{

VolumeLayout ReadBovHeader(InputFile& file, Id start)
{
  Header header(file, start);
  while (const std::optional<std::string> line = header.NextLine())
  {
    if (!line->empty() && !line->starts_with('#'))
    {
      header.Add(*line, ":");
    }
  }
  const auto getText = [&](const char* names)
  {
    const std::string text = header.Get(names);
    return text.size() > 2 && text.starts_with('"') && text.ends_with('"') ? text.substr(1, text.size() - 2)
                                                                           : text;
  };

  VolumeLayout layout;
  constexpr ScalarType types[] = { ScalarType::UInt8, ScalarType::Int16, ScalarType::Int32,
                                   ScalarType::Float32, ScalarType::Float64 };
  layout.Type =
    types[header.Choose("DATA_FORMAT|DATA FORMAT", {},
                        { "BYTE|CHAR", "SHORT|SHORTS", "INT|INTS", "FLOAT|FLOATS", "DOUBLE|DOUBLES" })];
  const char* const components = "DATA_COMPONENTS|DATA COMPONENTS";
  layout.Components = Matches(header.Find(components).value_or(""), "COMPLEX")
    ? 2
    : static_cast<IdComponent>(header.GetInteger(components, 1, 1, limits::Components));
  layout.IsBigEndian = header.Choose("DATA_ENDIAN|DATA ENDIAN", 0, { "LITTLE", "BIG" }) == 1;
  layout.IsInCells = header.Choose("CENTERING", 0, { "nodal|node", "zonal|zone" }) == 1;
  layout.Name = getText("VARIABLE");
  header.Choose("DIVIDE_BRICK|DIVIDE BRICK", 0, { "false" });
  if (const std::vector<Float64> time = header.GetReals("TIME", 1); !time.empty())
  {
    layout.Time = time[0];
  }

  const char* const brick = "BRICK_SIZE|BRICK SIZE";
  const std::vector<Id> sizes = header.GetSizes("DATA_SIZE|DATA SIZE", 3);
  const std::vector<Float64> origin = header.GetReals("BRICK_ORIGIN|BRICK ORIGIN", 3);
  const std::vector<Float64> lengths = header.GetReals(brick, 3);
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    layout.Points[axis] = sizes[ToSize(axis)];
    layout.Place.Origin[axis] = origin.empty() ? 0 : origin[ToSize(axis)];
    const Id cells = layout.Points[axis] - (layout.IsInCells ? 0 : 1);
    layout.Place.Spacing[axis] =
      lengths.empty() || cells == 0 ? 1 : lengths[ToSize(axis)] / static_cast<Float64>(cells);
    if (!(layout.Place.Spacing[axis] > 0))
    {
      header.Fail(brick, { "must be above 0 along each axis that has cells." });
    }
  }
  const std::vector<std::string> paths{ file.Resolve(getText("DATA_FILE|DATA FILE")) };
  LocateParts(layout, paths, { .Bytes = header.GetInteger("BYTE_OFFSET|BYTE OFFSET", 0, 0, limits::Count) },
              file);
  return layout;
}

} // namespace vtkmlike::io::internal
