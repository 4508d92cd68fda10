#pragma once

#include <vtkmlike/filter/flow/Streamline.h>

namespace vtkmlike::filter::flow
{

/// Triangles that join each streamline to the next, step for step, so the seeds should lie along a curve.
/// Where one line has ended, they fan out from its end. They have the cell fields of the first of their two
/// lines. Of several partitions, the first gets the whole surface.
class VTKMLIKE_EXPORT StreamSurface : public Streamline
{
private:
  cont::PartitionedDataSet DoExecutePartitions(const cont::PartitionedDataSet& input) override
  {
    return Advect(input, Product::Surface, GetDirection());
  }
};

} // namespace vtkmlike::filter::flow
