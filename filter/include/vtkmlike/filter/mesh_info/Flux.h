#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::mesh_info
{

/// The flux of a point or cell field of three components through the flat cells of all partitions and ranks.
/// It is positive towards the side from which a cell's points run anticlockwise, and exact for a field that
/// varies by the cells' shape functions. Duplicate and hidden cells are left out. Input with solids, or with
/// only lines and vertices, is refused. So is a surface in which two neighbouring cells are wound against
/// each other, even in different partitions or ranks. SurfaceNormals mends that, once they are merged.
///
/// The result has two one-value fields of doubles: "Flux", and the surface's "Area".
class VTKMLIKE_EXPORT Flux : public Reduction
{
private:
  cont::PartitionedDataSet DoExecutePartitions(const cont::PartitionedDataSet& input) override;
};

} // namespace vtkmlike::filter::mesh_info
