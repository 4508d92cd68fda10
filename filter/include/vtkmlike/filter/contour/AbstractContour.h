#pragma once

#include <vtkmlike/filter/ExactNumber.h>
#include <vtkmlike/filter/Filter.h>
#include <vtkmlike/filter/contour/ContourDimension.h>

namespace vtkmlike::filter::internal
{
struct Cut;
struct CutInput;
} // namespace vtkmlike::filter::internal

namespace vtkmlike::filter::contour
{

/// The base of Contour and Slice, which holds the options that they share. Solids give triangles, flat cells
/// give lines, and lines give vertices, all in one result. A hidden cell, or one with NaN at a corner, gives
/// nothing. Triangles wind anticlockwise seen from the higher values.
class VTKMLIKE_EXPORT AbstractContour : public Filter
{
public:
  /// Sets the first value. Values are compared in the field's type.
  void SetIsoValue(const ExactNumber& value) { SetIsoValue(0, value); }
  /// Replaces a value, or appends it after zeros for any gap. Throws ErrorBadValue if `index` is negative.
  void SetIsoValue(Id index, const ExactNumber& value);
  /// Replaces all values. Their surfaces come in this order. Execute throws ErrorFilterExecution if there are
  /// none.
  void SetIsoValues(const std::vector<Float64>& values) { IsoValues.assign(values.begin(), values.end()); }
  /// Drops values from the end, or appends zeros. Throws ErrorBadValue if `count` is negative.
  void SetNumberOfIsoValues(Id count);
  Id GetNumberOfIsoValues() const { return static_cast<Id>(IsoValues.size()); }
  /// Returns one of the iso values. Throws ErrorBadValue if there is no such value.
  Float64 GetIsoValue(Id index = 0) const;

  /// Whether a surface gets unit normals at its points, along the gradient. By default it does.
  void SetGenerateNormals(bool value) { GenerateNormals = value; }
  bool GetGenerateNormals() const { return GenerateNormals; }

  /// Whether those normals are instead the mean of the normals of a point's triangles, which needs no
  /// gradients. By default they are not.
  void SetComputeFastNormals(bool value) { ComputeFastNormals = value; }
  bool GetComputeFastNormals() const { return ComputeFastNormals; }

  /// Whether the normals and the winding face the lower values, as VTK's do. By default they face the higher.
  void SetFlipNormals(bool value) { FlipNormals = value; }
  bool GetFlipNormals() const { return FlipNormals; }

  /// The name of the point field of normals. By default it is "normals", or "normals_2" if the input has a
  /// point field of that name. A name that is set here replaces such a field.
  void SetNormalArrayName(const std::string& value)
  {
    NormalArrayName = value;
    IsNormalNameChosen = true;
  }
  const std::string& GetNormalArrayName() const { return NormalArrayName; }

  /// Whether cells share their points, so that there is one for each crossed edge. By default they do.
  void SetMergeDuplicatePoints(bool value) { MergeDuplicatePoints = value; }
  bool GetMergeDuplicatePoints() const { return MergeDuplicatePoints; }

  /// Whether the point field "edgeIds" gives the two points of the input between which each point lies, as
  /// an Id2 with the lower first. By default it does not. A slice by a box also has points within cells, and
  /// gives -1 for all.
  void SetAddInterpolationEdgeIds(bool value) { AddInterpolationEdgeIds = value; }
  bool GetAddInterpolationEdgeIds() const { return AddInterpolationEdgeIds; }

  /// Which cells are cut. By default, all.
  void SetInputCellDimension(ContourDimension value) { InputCellDimension = value; }
  void SetInputCellDimensionToAuto() { InputCellDimension = ContourDimension::Auto; }
  void SetInputCellDimensionToAll() { InputCellDimension = ContourDimension::All; }
  void SetInputCellDimensionToPolyhedra() { InputCellDimension = ContourDimension::Polyhedra; }
  void SetInputCellDimensionToPolygons() { InputCellDimension = ContourDimension::Polygons; }
  void SetInputCellDimensionToLines() { InputCellDimension = ContourDimension::Lines; }
  ContourDimension GetInputCellDimension() const { return InputCellDimension; }

protected:
  /// Makes the surfaces in a mesh that has only the cells to cut, none of them concave. This member and the
  /// other protected ones are for the library's own use.
  virtual cont::DataSet CutCells(const cont::DataSet& mesh) const = 0;
  cont::DataSet ChooseCells(const cont::DataSet& input) const;
  const std::vector<ExactNumber>& GetExactIsoValues() const { return IsoValues; }
  int FindDimensionsToCut(const cont::DataSet& input) const;
  bool HasNormals(int dimensions) const;
  bool HasFastNormals() const { return GenerateNormals && ComputeFastNormals; }
  /// Cuts the cells at one level. A surface that is to be capped always gets its source cells and edges, and
  /// no coordinates yet.
  internal::Cut Cross(const cont::DataSet& input,
                      const internal::CutInput& level,
                      int dimensions,
                      bool isToBeCapped = false) const;
  /// Makes a data set of a cut. The edges' ids, if they are wanted, are -1 unless `input` has the points that
  /// Execute got.
  cont::DataSet CreateSurface(const cont::DataSet& input, internal::Cut& cut, bool hasOwnPoints = true) const;
  /// Adds the field of normals, flipped if that is asked for. The given ones face the higher values, unless
  /// they are fast normals, which follow the winding.
  void AddNormals(cont::DataSet& surface, const cont::ArrayHandle<Vec3f_32>& normals) const;

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;

  std::vector<ExactNumber> IsoValues;
  bool GenerateNormals = true;
  bool FlipNormals = false;
  std::string NormalArrayName = "normals";
  bool IsNormalNameChosen = false;
  bool MergeDuplicatePoints = true;
  bool ComputeFastNormals = false;
  bool AddInterpolationEdgeIds = false;
  ContourDimension InputCellDimension = ContourDimension::All;
};

} // namespace vtkmlike::filter::contour
