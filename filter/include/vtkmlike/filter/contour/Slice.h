#pragma once

#include <vtkmlike/ImplicitFunction.h>
#include <vtkmlike/filter/contour/AbstractContour.h>

namespace vtkmlike::filter::contour
{

/// Where an implicit function is zero, or takes the iso values.
class VTKMLIKE_EXPORT Slice : public AbstractContour
{
public:
  Slice()
  {
    SetIsoValue(0);
    SetGenerateNormals(false);
  }

  void SetImplicitFunction(const ImplicitFunctionGeneral& value) { ImplicitFunction = value; }
  const ImplicitFunctionGeneral& GetImplicitFunction() const { return ImplicitFunction; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;

  ImplicitFunctionGeneral ImplicitFunction;
};

} // namespace vtkmlike::filter::contour
