#pragma once

#include <vtkmlike/cont/CellLocatorGeneral.h>

namespace vtkmlike::cont
{

/// VTK-m's name for a CellLocatorGeneral of any mesh.
class CellLocatorUniformBins : public CellLocatorGeneral
{
public:
  /// It has no effect, since the locator fits its structure to the mesh.
  void SetDims(const Id3& value) { Dims = value; }
  Id3 GetDims() const { return Dims; }

private:
  Id3 Dims = 0;
};

} // namespace vtkmlike::cont
