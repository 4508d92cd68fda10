// What a legacy file of ours says where other readers do not look, since it has no keyword that they all
// know.
#pragma once

#include <string_view>

namespace vtkmlike::io::internal
{

/// In the title: an image's first index, which ITK would not read from EXTENT, and a scan's anatomical space.
inline constexpr std::string_view FirstIndexNote = "; first index ";
inline constexpr std::string_view SpaceNote = "; anatomical space ";

/// The name of a FIELD of colours. VTK by default skips COLOR_SCALARS that are not the active scalars.
inline constexpr std::string_view FieldOfColors = "ColorData";

/// The name of a FIELD of labels, and of the lookup table of SCALARS that are labels. No such table follows.
inline constexpr std::string_view NameOfLabels = "LabelData";

} // namespace vtkmlike::io::internal
