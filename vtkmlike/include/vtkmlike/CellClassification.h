#pragma once

#include <vtkmlike/Types.h>

namespace vtkmlike
{

/// The bits of a cell's ghost mark, which says whether the cell is a duplicate or hidden. They are those of
/// VTK's array "vtkGhostType". Other bits are kept, and mean nothing here.
struct CellClassification
{
  static constexpr UInt8 Normal = 0;
  /// A duplicate of a cell that another piece owns.
  static constexpr UInt8 Ghost = 1;
  /// For the caller's own use, as in GhostCellRemove.
  static constexpr UInt8 Invalid = 2;
  /// Covered by finer cells, and so hidden.
  static constexpr UInt8 Blanked = 8;
  /// Not part of the data, so filters give nothing for it.
  static constexpr UInt8 Hidden = 32;
};

/// The bits of a point's ghost mark.
struct PointClassification
{
  static constexpr UInt8 Normal = 0;
  /// A duplicate of a point that another piece owns.
  static constexpr UInt8 Ghost = 1;
  /// Not part of the data. It also hides each cell that uses it.
  static constexpr UInt8 Hidden = 2;
};

} // namespace vtkmlike
