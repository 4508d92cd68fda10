#pragma once

#include <vtkmlike/ImplicitFunction.h>
#include <vtkmlike/filter/contour/AbstractContour.h>

namespace vtkmlike::filter::contour
{

/// Where an implicit function is zero, or takes the iso values. Planes and boxes are cut exactly. A face of
/// the mesh that lies in the surface is given once, whichever side its cell is on. Normals are the function's
/// own.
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

  /// For the library's use. They let the pieces of a data set agree on which gives a face that they share.
  cont::ArrayHandle<Id> FindOwnFacets(const cont::DataSet& input) const;
  void SetForeignFacets(const cont::ArrayHandle<Id>& keys) { ForeignFacets = keys; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;
  cont::PartitionedDataSet DoExecutePartitions(const cont::PartitionedDataSet& input) override;

  ImplicitFunctionGeneral ImplicitFunction;
  cont::ArrayHandle<Id> ForeignFacets;
};

} // namespace vtkmlike::filter::contour
