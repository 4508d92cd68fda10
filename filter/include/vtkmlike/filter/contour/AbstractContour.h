#pragma once

#include <vtkmlike/filter/ExactNumber.h>
#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::internal
{
struct Cut;
struct CutInput;
} // namespace vtkmlike::filter::internal

namespace vtkmlike::filter::contour
{

/// What Contour and Slice share. Solids give triangles, flat cells lines, and lines vertices, all in one
/// result. A hidden cell, or one with NaN at a corner, gives nothing. Triangles wind anticlockwise seen from
/// the higher values.
class VTKMLIKE_EXPORT AbstractContour : public Filter
{
public:
  /// Sets the first value. Values are compared in the field's type.
  void SetIsoValue(const ExactNumber& value) { SetIsoValue(0, value); }
  /// Replaces a value, or appends one. Throws ErrorBadValue if `index` is negative or would leave a gap.
  void SetIsoValue(Id index, const ExactNumber& value);
  /// Replaces all values. Their surfaces come in this order. Execute throws ErrorFilterExecution if there are
  /// none.
  void SetIsoValues(const std::vector<Float64>& values) { IsoValues.assign(values.begin(), values.end()); }
  /// Drops values from the end, or appends zeros. Throws ErrorBadValue if `count` is negative.
  void SetNumberOfIsoValues(Id count);
  Id GetNumberOfIsoValues() const { return static_cast<Id>(IsoValues.size()); }
  /// Throws ErrorBadValue if there is no such value.
  Float64 GetIsoValue(Id index = 0) const;

  /// Whether a surface gets unit normals at its points, along the gradient. By default a Contour does, and a
  /// Slice does not.
  void SetGenerateNormals(bool value) { GenerateNormals = value; }
  bool GetGenerateNormals() const { return GenerateNormals; }

  /// Whether the normals and the winding face the lower values, as VTK's do. By default they face the higher.
  void SetFlipNormals(bool value) { FlipNormals = value; }
  bool GetFlipNormals() const { return FlipNormals; }

  /// By default "normals", or "normals_2" if the input has a point field of that name. A name that is set
  /// here replaces such a field.
  void SetNormalArrayName(const std::string& value)
  {
    NormalArrayName = value;
    IsNormalNameChosen = true;
  }
  const std::string& GetNormalArrayName() const { return NormalArrayName; }

  /// Whether cells share their points, so that there is one for each crossed edge. By default they do.
  void SetMergeDuplicatePoints(bool value) { MergeDuplicatePoints = value; }
  bool GetMergeDuplicatePoints() const { return MergeDuplicatePoints; }

protected:
  /// For the library's use: the steps that make the surface of one value.
  const std::vector<ExactNumber>& GetExactIsoValues() const { return IsoValues; }
  int FindDimensionsToCut(const cont::DataSet& input) const;
  bool HasNormals(int dimensions) const;
  internal::Cut Cross(const cont::DataSet& input, const internal::CutInput& level, int dimensions) const;
  cont::DataSet CreateSurface(const cont::DataSet& input, internal::Cut& cut) const;
  void AddNormals(cont::DataSet& surface, const cont::ArrayHandle<Vec3f_32>& normals) const;

private:
  std::vector<ExactNumber> IsoValues;
  bool GenerateNormals = true;
  bool FlipNormals = false;
  std::string NormalArrayName = "normals";
  bool IsNormalNameChosen = false;
  bool MergeDuplicatePoints = true;
};

} // namespace vtkmlike::filter::contour
