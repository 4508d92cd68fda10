#pragma once

#include <vtkmlike/cont/UnknownCellSet.h>

namespace vtkmlike::cont
{

/// Lists of kinds of cell set, for UnknownCellSet::CastAndCallForTypes. This one has structured cells of one
/// dimension.
using CellSetListStructured1D = List<CellSetStructured<1>>;

/// Structured cells of two dimensions.
using CellSetListStructured2D = List<CellSetStructured<2>>;

/// Structured cells of three dimensions.
using CellSetListStructured3D = List<CellSetStructured<3>>;

/// Structured cells of two or three dimensions.
using CellSetListStructured = List<CellSetStructured<2>, CellSetStructured<3>>;

/// CellSetExplicit alone.
using CellSetListExplicitDefault = List<CellSetExplicit<>>;

/// CellSetExplicit and CellSetSingleType.
using CellSetListUnstructured = List<CellSetExplicit<>, CellSetSingleType<>>;

/// The kinds that CastAndCall tries.
using CellSetListCommon = ListAppend<CellSetListStructured, CellSetListUnstructured>;

} // namespace vtkmlike::cont
