#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::contour
{

/// What Contour and Slice share. In a mesh of mixed dimensions, only the cells of the highest are cut: solids
/// give triangles, flat cells lines, and lines vertices. Triangles wind anticlockwise seen from the higher
/// values.
class VTKMLIKE_EXPORT AbstractContour : public Filter
{
public:
  /// Sets the first value.
  void SetIsoValue(Float64 value) { SetIsoValue(0, value); }
  /// Replaces a value, or appends one. Throws ErrorBadValue if `index` is negative or would leave a gap.
  void SetIsoValue(Id index, Float64 value);
  /// Replaces all values. Their surfaces come in this order. Execute throws ErrorFilterExecution if there are
  /// none.
  void SetIsoValues(const std::vector<Float64>& values) { IsoValues = values; }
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

  /// By default, "normals". They replace any point field of that name.
  void SetNormalArrayName(const std::string& value) { NormalArrayName = value; }
  const std::string& GetNormalArrayName() const { return NormalArrayName; }

  /// Whether cells share their points, so that there is one for each crossed edge. By default they do.
  void SetMergeDuplicatePoints(bool value) { MergeDuplicatePoints = value; }
  bool GetMergeDuplicatePoints() const { return MergeDuplicatePoints; }

protected:
  /// For the library's use.
  cont::DataSet Extract(cont::internal::Launch& launch,
                        const cont::DataSet& input,
                        const exec::internal::AnyScalars& values);

private:
  std::vector<Float64> IsoValues;
  bool GenerateNormals = true;
  bool FlipNormals = false;
  std::string NormalArrayName = "normals";
  bool MergeDuplicatePoints = true;
};

} // namespace vtkmlike::filter::contour
