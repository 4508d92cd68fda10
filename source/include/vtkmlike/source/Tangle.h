#pragma once

#include <vtkmlike/source/Source.h>

namespace vtkmlike::source
{

/// The point field "tangle" on the unit cube, by default of 16 points a side. It is 2.86 plus a fifth of the
/// sum of t^4 - 5 t^2 over the axes, along each of which t runs from -3 to 3.
class VTKMLIKE_EXPORT Tangle final : public CubeSource
{
  cont::DataSet DoExecute() const override;
};

} // namespace vtkmlike::source
