#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::entity_extraction
{

/// The faces of solid cells that no other cell shares, wound outwards. Faces that have collapsed to a line or
/// a point, as on a polar grid's axis, are left out. A hidden cell has no faces, and covers none.
class VTKMLIKE_EXPORT ExternalFaces : public Filter
{
public:
  /// Whether unused points are dropped. By default they are kept.
  void SetCompactPoints(bool value) { CompactPoints = value; }
  bool GetCompactPoints() const { return CompactPoints; }

  /// Whether cells that are not solid are kept. By default they are.
  void SetPassPolyData(bool value) { PassPolyData = value; }
  bool GetPassPolyData() const { return PassPolyData; }

  bool CanThread() const override { return false; }
  Splitting GetSplitting() const override { return { Splitting::Cells, 1 }; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;

  bool CompactPoints = false;
  bool PassPolyData = true;
};

} // namespace vtkmlike::filter::entity_extraction
