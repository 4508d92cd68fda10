#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::vector_analysis
{

/// The normals of flat cells, by their winding, and at each point the normalised sum of its cells' unit
/// normals. For that sum, cells that wind against most of their connected surface are reversed. Other cells,
/// hidden ones, and points with no flat cell get zero. Both fields have the role Normals.
class VTKMLIKE_EXPORT SurfaceNormals : public Filter
{
public:
  /// Which fields are made. By default, only that of the points.
  void SetGenerateCellNormals(bool value) { GenerateCellNormals = value; }
  bool GetGenerateCellNormals() const { return GenerateCellNormals; }
  void SetGeneratePointNormals(bool value) { GeneratePointNormals = value; }
  bool GetGeneratePointNormals() const { return GeneratePointNormals; }

  /// Whether the cells' normals have length 1, as by default, or twice the cell's area.
  void SetNormalizeCellNormals(bool value) { NormalizeCellNormals = value; }
  bool GetNormalizeCellNormals() const { return NormalizeCellNormals; }

  /// By default a normal points to the side from which its cell winds anticlockwise. This reverses both
  /// fields.
  void SetFlipNormals(bool value) { FlipNormals = value; }
  bool GetFlipNormals() const { return FlipNormals; }

  /// By default both are "Normals".
  void SetCellNormalsName(const std::string& value) { CellNormalsName = value; }
  const std::string& GetCellNormalsName() const { return CellNormalsName; }
  void SetPointNormalsName(const std::string& value) { PointNormalsName = value; }
  const std::string& GetPointNormalsName() const { return PointNormalsName; }

  /// Point normals depend on the winding of a whole connected surface.
  Splitting GetSplitting() const override
  {
    return { GeneratePointNormals ? Splitting::Refused : Splitting::Fields };
  }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;

  bool GenerateCellNormals = false;
  bool GeneratePointNormals = true;
  bool NormalizeCellNormals = true;
  bool FlipNormals = false;
  std::string CellNormalsName = "Normals";
  std::string PointNormalsName = "Normals";
};

} // namespace vtkmlike::filter::vector_analysis
