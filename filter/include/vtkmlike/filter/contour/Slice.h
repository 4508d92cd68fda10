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

  Splitting GetSplitting() const override { return { Splitting::Cells }; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;
  cont::PartitionedDataSet DoExecutePartitions(const cont::PartitionedDataSet& input) override;
  cont::ArrayHandle<Id> FindOwnFacets(const cont::DataSet& input) const;

  ImplicitFunctionGeneral ImplicitFunction;
  /// The keys of all pieces' facets in the surface, by which they agree on who gives a face that they share.
  cont::ArrayHandle<Id> ForeignFacets;
};

} // namespace vtkmlike::filter::contour
