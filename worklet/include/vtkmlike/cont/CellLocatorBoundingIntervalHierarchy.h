#pragma once

#include <vtkmlike/cont/CellLocatorGeneral.h>

namespace vtkmlike::cont
{

/// VTK-m's name for a CellLocatorGeneral of any mesh.
class CellLocatorBoundingIntervalHierarchy : public CellLocatorGeneral
{
public:
  CellLocatorBoundingIntervalHierarchy() = default;
  explicit CellLocatorBoundingIntervalHierarchy(IdComponent planes, IdComponent leafSize = 5)
    : NumberOfSplittingPlanes(planes)
    , MaxLeafSize(leafSize)
  {
  }

  /// This and SetMaxLeafSize have no effect, since the locator fits its structure to the mesh.
  void SetNumberOfSplittingPlanes(IdComponent value) { NumberOfSplittingPlanes = value; }
  IdComponent GetNumberOfSplittingPlanes() const { return NumberOfSplittingPlanes; }
  void SetMaxLeafSize(IdComponent value) { MaxLeafSize = value; }
  IdComponent GetMaxLeafSize() const { return MaxLeafSize; }

private:
  IdComponent NumberOfSplittingPlanes = 4;
  IdComponent MaxLeafSize = 5;
};

} // namespace vtkmlike::cont
