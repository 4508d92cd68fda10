#pragma once

#include "Neighbors.h"

namespace vtkmlike::filter::internal
{

/// The coordinates `after`, with each point that has more than two neighbours moved along its normal by one
/// distance for all, such that the flat cells sweep no net volume on their way from `before`.
UnknownArrayHandle Inflate(const cont::CellSet& cells,
                           const Neighborhoods& around,
                           const UnknownArrayHandle& before,
                           const UnknownArrayHandle& after);

} // namespace vtkmlike::filter::internal
