// The cases of the filters that change a mesh.
#include "Table.h"

#include <vtkmlike/filter/clean_grid/CleanGrid.h>
#include <vtkmlike/filter/geometry_refinement/ConvertToPointCloud.h>
#include <vtkmlike/filter/geometry_refinement/Shrink.h>
#include <vtkmlike/filter/geometry_refinement/SplitSharpEdges.h>
#include <vtkmlike/filter/geometry_refinement/Tetrahedralize.h>
#include <vtkmlike/filter/geometry_refinement/Triangulate.h>
#include <vtkmlike/filter/geometry_refinement/Tube.h>
#include <vtkmlike/filter/geometry_refinement/VertexClustering.h>
#include <vtkmlike/filter/multi_block/MergeDataSets.h>
#include <vtkmlike/filter/resampling/Probe.h>

namespace differential
{

void AddMeshChanges(Table& table)
{
  ADD(clean_grid, CleanGrid, "grid solids mixed", {},
      {
        DO(f.SetCompactPointFields(false)),
        DO(f.SetMergePoints(false)),
        DO(f.SetRemoveDegenerateCells(false)),
        DO(f.SetFastMerge(false)),
      });
  ADD(clean_grid, CleanGrid, "cracked", {},
      {
        DO(f.SetMergePoints(false)),
        DO(f.SetTolerance(0.01)),
        DO(f.SetTolerance(0.01), f.SetFastMerge(false)),
        DO(f.SetTolerance(0.01), f.SetFastMerge(false), f.SetToleranceIsAbsolute(true)),
        DO(f.SetRemoveDegenerateCells(false)),
      });
  ADD(geometry_refinement, ConvertToPointCloud, "grid solids", {},
      { DO(f.SetAssociateFieldsWithCells(true)) });
  ADD(geometry_refinement, Shrink, Meshes, {}, { DO(f.SetShrinkFactor(0.8F)), DO(f.SetShrinkFactor(2)) });
  ADD(geometry_refinement, SplitSharpEdges, "triangles surface", DO(f.SetActiveField("facing")),
      {
        DO(f.SetFeatureAngle(10)),
        DO(f.SetFeatureAngle(0)),
      });
  ADD(geometry_refinement, Tetrahedralize, "grid tetrahedra solids mixed image", {});
  ADD(geometry_refinement, Triangulate, "image triangles surface mixed grid", {});
  ADD(geometry_refinement, Tube, "paths", DO(f.SetRadius(0.02F)),
      {
        DO(f.SetNumberOfSides(3)),
        DO(f.SetCapping(true)),
      });
  ADD(geometry_refinement, VertexClustering, "triangles", {}, { DO(f.SetNumberOfDivisions(Id3(3, 3, 1))) });
  ADD(multi_block, MergeDataSets, "blocks unlike grid", {}, { DO(f.SetInvalidValue(-7)) });
  ADD(resampling, Probe, Volumes, DO(f.SetGeometry(MakeInput("probes", 2).GetPartition(0))),
      {
        DO(f.SetInvalidValue(-7)),
        DO(f.SetGeometry(std::vector<Vec3f>{ Vec3f(0.3F), Vec3f(0.6F), Vec3f(2) })),
      });
}

} // namespace differential
