#pragma once

#include "../Worklets.h"

namespace vtkmlike::filter::internal
{

/// For each flat cell, whether it winds the other way from most cells of its sheet: those that it reaches
/// over edges which just two cells share. In a tie the sheet's first cell decides. A sheet with one side
/// only, such as a Moebius strip, has no such cells. `classes` is from FindHidden.
ArrayHandle<UInt8> FindReversed(const cont::CellSet& cells, const ArrayHandle<UInt8>& classes);

} // namespace vtkmlike::filter::internal
