#pragma once

#include <vtkmlike/cont/UnknownCellSet.h>

namespace vtkmlike::cont
{

/// Lists of kinds of cell set, for CastAndCallForTypes.
using CellSetListStructured1D = List<CellSetStructured<1>>;
using CellSetListStructured2D = List<CellSetStructured<2>>;
using CellSetListStructured3D = List<CellSetStructured<3>>;
using CellSetListStructured = List<CellSetStructured<2>, CellSetStructured<3>>;
using CellSetListExplicitDefault = List<CellSetExplicit<>>;
using CellSetListUnstructured = List<CellSetExplicit<>, CellSetSingleType<>>;
using CellSetListCommon = ListAppend<CellSetListStructured, CellSetListUnstructured>;

} // namespace vtkmlike::cont
