// Where the nodes of VTK's curved cells lie in them.
#pragma once

#include "cut/Part.h"

#include <optional>

namespace vtkmlike::io::internal::cut
{

/// The places of the nodes of one type and degree of cell.
struct Layout
{
  /// The linear shape whose corners are the first nodes.
  UInt8 Shape;
  /// How many steps the edges take along each of the cell's axes.
  Id3 Degrees;
  /// A step's length. It is more than 1 where nodes lie between the steps, so that all places are whole.
  Id Step;
  /// Each node's parametric coordinates, which run from 0 to `Degrees` times `Step`.
  std::vector<Id3> Places;
};

/// Whether the type's degree may differ between its axes.
bool TakesDegrees(UInt8 type);

/// Nothing if a cell of this type cannot have so many nodes. Without `degrees`, all axes have the same.
/// Before VTK 9, the last two edges of a Lagrange hexahedron came in the other order.
std::optional<Layout> FindLayout(UInt8 type, Id count, const std::optional<Id3>& degrees, bool isBeforeVtk9);

} // namespace vtkmlike::io::internal::cut
