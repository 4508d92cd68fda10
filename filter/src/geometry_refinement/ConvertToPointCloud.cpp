#include "../Vertices.h"
#include <vtkmlike/filter/geometry_refinement/ConvertToPointCloud.h>

namespace vtkmlike::filter::geometry_refinement
{

using namespace filter::internal;

DataSet ConvertToPointCloud::DoExecute(const DataSet& input)
{
  const Id points = input.GetNumberOfPoints();
  return MakeVertices(CreateResult(input), points, CountUp(points),
                      AssociateFieldsWithCells ? VertexFields::AtCells : VertexFields::AtAllPoints);
}

} // namespace vtkmlike::filter::geometry_refinement
