#pragma once

#include <vtkmlike/cont/CellLocatorGeneral.h>

namespace vtkmlike::cont
{

/// VTK-m's name for a CellLocatorGeneral of any mesh.
class CellLocatorTwoLevel : public CellLocatorGeneral
{
public:
  /// This and SetDensityL2 have no effect, since the locator fits its structure to the mesh.
  void SetDensityL1(FloatDefault value) { DensityL1 = value; }
  FloatDefault GetDensityL1() const { return DensityL1; }
  void SetDensityL2(FloatDefault value) { DensityL2 = value; }
  FloatDefault GetDensityL2() const { return DensityL2; }

private:
  FloatDefault DensityL1 = 32;
  FloatDefault DensityL2 = 2;
};

} // namespace vtkmlike::cont
