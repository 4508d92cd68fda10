#pragma once

#include "Neighbors.h"

namespace vtkmlike::filter::internal
{

/// Gives back the volume that smoothing took. It returns the coordinates `after`, with each point that has
/// more than two neighbours moved along its normal. Each connected piece moves by one distance, such that its
/// flat cells sweep no net volume on their way from `before`. There is at least one cell, and neighbouring
/// cells are wound alike.
UnknownArrayHandle Inflate(const cont::CellSet& cells,
                           const Neighborhoods& around,
                           const UnknownArrayHandle& before,
                           const UnknownArrayHandle& after);

} // namespace vtkmlike::filter::internal
