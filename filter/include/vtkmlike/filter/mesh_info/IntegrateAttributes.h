#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::mesh_info
{

/// Integrates the point and cell fields that are to pass, over the cells of the highest dimension that there
/// is in any partition or rank. Duplicate and hidden cells are left out, and so are labels, ids, and fields
/// that a partition with such cells lacks. A point field varies by the cells' shape functions, and its
/// integral is exact. A flat cell that is warped is measured along its mean normal. A solid that is inside
/// out counts as negative, as in CellMeasures.
///
/// The result is one vertex at the cells' centroid, whose point and cell fields of doubles are the integrals,
/// under the same names. Its first cell field is the total "Volume", "Area" or "Length"; or if there are only
/// vertices or no cells, their "Count", and the integrals are then sums. An integral whose name is taken gets
/// `_2`. If the total is 0, the vertex is at the origin.
class VTKMLIKE_EXPORT IntegrateAttributes : public Reduction
{
public:
  /// Whether each integral is divided by that total, which gives the field's mean. By default it is not.
  void SetComputeMeans(bool divides) { ComputeMeans = divides; }
  bool GetComputeMeans() const { return ComputeMeans; }

private:
  cont::PartitionedDataSet DoExecutePartitions(const cont::PartitionedDataSet& input) override;

  bool ComputeMeans = false;
};

} // namespace vtkmlike::filter::mesh_info
