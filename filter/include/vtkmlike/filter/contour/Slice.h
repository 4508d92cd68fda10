#pragma once

#include <vtkmlike/ImplicitFunction.h>
#include <vtkmlike/filter/contour/AbstractContour.h>

namespace vtkmlike::filter::contour
{

/// Cuts a mesh by an implicit function, and gives the surface where that is zero or takes the iso values.
/// Planes and boxes are cut exactly. A face of the mesh that lies in the surface is given once, whichever
/// side its cell is on. The normals are those of the function.
class VTKMLIKE_EXPORT Slice : public AbstractContour
{
public:
  /// Starts with the one iso value 0.
  Slice() { SetIsoValue(0); }

  /// Whether the point field "sliceScalars" holds the function's values, as floats. By default it does,
  /// unless SetFieldsToPass leaves that name out.
  void SetGenerateScalars(bool value) { GenerateScalars = value; }
  bool GetGenerateScalars() const { return GenerateScalars; }

  /// The shape to cut by. By default, the plane z = 0.
  void SetImplicitFunction(const ImplicitFunctionGeneral& value) { ImplicitFunction = value; }
  const ImplicitFunctionGeneral& GetImplicitFunction() const { return ImplicitFunction; }

  Splitting GetSplitting() const override { return { Splitting::Cells, HasFastNormals() ? 1 : 0 }; }

private:
  cont::DataSet CutCells(const cont::DataSet& mesh) const override;
  cont::PartitionedDataSet DoExecutePartitions(const cont::PartitionedDataSet& input) override;
  cont::ArrayHandle<Id> FindOwnFacets(const cont::DataSet& input) const;

  ImplicitFunctionGeneral ImplicitFunction;
  bool GenerateScalars = true;
  /// The keys of all pieces' facets in the surface, by which they agree on who gives a face that they share.
  cont::ArrayHandle<Id> ForeignFacets;
};

} // namespace vtkmlike::filter::contour
