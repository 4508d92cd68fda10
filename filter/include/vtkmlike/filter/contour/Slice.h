#pragma once

#include <vtkmlike/ImplicitFunction.h>
#include <vtkmlike/filter/contour/AbstractContour.h>

namespace vtkmlike::filter::contour
{

/// Where an implicit function is zero, or takes the iso values.
class VTKMLIKE_EXPORT Slice : public AbstractContour
{
public:
  /// Starts with the one iso value 0, and without normals.
  Slice()
  {
    SetIsoValue(0);
    SetGenerateNormals(false);
  }

  /// By default, the plane z = 0.
  void SetImplicitFunction(const ImplicitFunctionGeneral& value) { ImplicitFunction = value; }
  const ImplicitFunctionGeneral& GetImplicitFunction() const { return ImplicitFunction; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;

  ImplicitFunctionGeneral ImplicitFunction;
};

} // namespace vtkmlike::filter::contour
