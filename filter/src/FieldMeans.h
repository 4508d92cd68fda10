// The means of a field over incident elements, in the field's own type. An element with none gets 0. Labels
// are never blended: of those, the lowest is taken.
#pragma once

#include "Worklets.h"

namespace vtkmlike::filter::internal
{

UnknownArrayHandle AverageInCells(const cont::Field& field, const cont::CellSet& cells);

/// Hidden cells are left out. `classes` is from FindHidden.
UnknownArrayHandle AverageAtPoints(const cont::Field& field,
                                   const cont::CellSet& cells,
                                   const ArrayHandle<UInt8>& classes);

/// Group g has the values at `members[offsets[g]]` up to `members[offsets[g + 1]]`.
UnknownArrayHandle AverageInGroups(const cont::Field& field,
                                   const ArrayHandle<Id>& offsets,
                                   const ArrayHandle<Id>& members);

} // namespace vtkmlike::filter::internal
