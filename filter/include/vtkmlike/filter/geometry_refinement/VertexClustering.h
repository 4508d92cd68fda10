#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::geometry_refinement
{

/// Makes a surface coarser. Its bounds are cut into equal bins, and the points in each bin become the one of
/// them whose id is the median, with its fields. Of the triangles, which start at their lowest point, those
/// go that have collapsed or repeat an earlier one. Points that are hidden or not finite go too, with their
/// cells.
///
/// Other flat cells are cut into triangles first, and Execute throws ErrorFilterExecution if a cell is not
/// flat. Each partition has its own bins, so it does not run on several ranks.
class VTKMLIKE_EXPORT VertexClustering : public Filter
{
public:
  /// The bins along each axis. By default, 256. Empty ones cost nothing. Execute throws ErrorFilterExecution
  /// unless each is from 1 to 2^20.
  void SetNumberOfDivisions(const Id3& divisions) { NumberOfDivisions = divisions; }
  const Id3& GetNumberOfDivisions() const { return NumberOfDivisions; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;

  Id3 NumberOfDivisions{ 256, 256, 256 };
};

} // namespace vtkmlike::filter::geometry_refinement
