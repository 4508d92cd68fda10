#pragma once

#include "Rings.h"

namespace vtkmlike::filter::internal
{

struct Coarsened
{
  /// Over only the points that they use.
  MadeCells Triangles;
  UnknownArrayHandle Coordinates;
  /// For each point, one of the input's that was merged into it.
  ArrayHandle<Id> Origins;
};

/// The points that stay where they are.
struct Pins
{
  /// Whether those of all borders do.
  bool AreBorders;
  /// A flag for each point, or an empty array.
  ArrayHandle<UInt8> Points;
};

/// Collapses edges until at most `target` triangles are left, or no collapse is allowed. `triangles` are from
/// ListToReshape. An edge between two with different `regions` is a border; that array may be empty.
Coarsened CollapseEdges(const cont::CellSet& triangles,
                        const UnknownArrayHandle& coordinates,
                        const ArrayHandle<Id>& regions,
                        Id target,
                        const Pins& pins);

} // namespace vtkmlike::filter::internal
