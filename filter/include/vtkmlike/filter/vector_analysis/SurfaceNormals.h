#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::vector_analysis
{

/// The normals of flat cells, and at each point the normalised sum of its cells' normals. Other cells, hidden
/// ones, and points with no flat cell get zero. Both fields have the role Normals. After
/// SetUseCoordinateSystemAsField(false), the active field takes the place of the coordinates.
///
/// A *sheet* is a set of flat cells that are joined by edges which just two of them share.
class VTKMLIKE_EXPORT SurfaceNormals : public Filter
{
public:
  SurfaceNormals()
  {
    SetUseCoordinateSystemAsField(true);
    SetDefaultOutputFieldName("Normals");
  }

  /// Whether the result has the cells' normals. Off by default.
  void SetGenerateCellNormals(bool value) { GenerateCellNormals = value; }
  bool GetGenerateCellNormals() const { return GenerateCellNormals; }
  /// Whether the result has the points' normals. On by default.
  void SetGeneratePointNormals(bool value) { GeneratePointNormals = value; }
  bool GetGeneratePointNormals() const { return GeneratePointNormals; }

  /// Whether the cells' normals have length 1, as by default, or twice the cell's area. That length
  /// is their weight in the sums at the points.
  void SetNormalizeCellNormals(bool value) { NormalizeCellNormals = value; }
  bool GetNormalizeCellNormals() const { return NormalizeCellNormals; }

  /// Whether the result's cells are rewound so that all of a sheet face one way, as by default they are. That
  /// is the way of most of its cells, or of its first in a tie. A sheet with one side, such as a Moebius
  /// strip, stays as it is. If only point normals are made, it looks for such cells only where the normals
  /// round a point disagree, and so can miss one that is folded flat onto its neighbours.
  void SetConsistency(bool value) { Consistency = value; }
  bool GetConsistency() const { return Consistency; }

  /// Whether each sheet's normals face away from the space that it encloses, and with SetConsistency its
  /// cells too. By default they need not. An open sheet faces the way that it bulges, and a flat one as most
  /// of its cells do.
  void SetAutoOrientNormals(bool value) { AutoOrientNormals = value; }
  bool GetAutoOrientNormals() const { return AutoOrientNormals; }

  /// Whether both fields are reversed. By default they are not, so a normal points to the side from which its
  /// cell winds anticlockwise. With SetAutoOrientNormals, the cells then face inwards too.
  void SetFlipNormals(bool value) { FlipNormals = value; }
  bool GetFlipNormals() const { return FlipNormals; }

  /// The name of the cells' normals. By default it is the output field's name if there are no point normals,
  /// and otherwise "Normals". A name that is set replaces a field that has it.
  void SetCellNormalsName(const std::string& value) { CellNormalsName = value; }
  std::string GetCellNormalsName() const
  {
    return CellNormalsName.value_or(GeneratePointNormals ? "Normals" : GetOutputFieldName());
  }
  /// The name of the points' normals. By default it is the output field's name, which starts as "Normals". A
  /// name that is set replaces a field that has it.
  void SetPointNormalsName(const std::string& value) { PointNormalsName = value; }
  std::string GetPointNormalsName() const { return PointNormalsName.value_or(GetOutputFieldName()); }

  /// Rewinding and orienting do not run on several ranks, since a sheet may reach over any number of pieces.
  Splitting GetSplitting() const override
  {
    return { Consistency || AutoOrientNormals ? Splitting::Refused : Splitting::Fields,
             GeneratePointNormals ? 1 : 0 };
  }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;

  bool GenerateCellNormals = false;
  bool GeneratePointNormals = true;
  bool NormalizeCellNormals = true;
  bool FlipNormals = false;
  bool Consistency = true;
  bool AutoOrientNormals = false;
  std::optional<std::string> CellNormalsName;
  std::optional<std::string> PointNormalsName;
};

} // namespace vtkmlike::filter::vector_analysis
