// The operations that make a surface, or improve one.
#include "Shared.h"
#include "Table.h"

#include <vtkmlike/filter/clean_grid/CleanGrid.h>
#include <vtkmlike/filter/connected_components/KeepComponents.h>
#include <vtkmlike/filter/contour/SurfaceNets.h>
#include <vtkmlike/filter/entity_extraction/ExternalFaces.h>
#include <vtkmlike/filter/entity_extraction/GhostCellRemove.h>
#include <vtkmlike/filter/geometry_refinement/Decimate.h>

namespace vtkmlike::operations
{
namespace
{

void RunSurface(Work& work, const Arguments&)
{
  filter::entity_extraction::ExternalFaces faces;
  faces.SetCompactPoints(true);
  work.Extract(faces);
}

Operation DescribeSurface()
{
  return { .Name = "surface",
           .Summary = "Find the outer faces of a mesh's solids",
           .Details = "The faces are wound outwards. Cells that are not solids stay as they are. Use it "
                      "before writing a volume to .vtp, .stl or .ply.",
           .Examples = { "part.vtu part.stl", "flow.pvd walls.pvd" },
           .Gives = Output::Surface,
           .Estimate = PerCell({ 2 }, { 60, 0.1 }),
           .Run = RunSurface };
}

/// Drops the ghost cells and all ghost marks. Once pieces are welded, a duplicate cell would lie on its
/// original, and a point that is marked as a duplicate would be the only one at its place.
void DropGhosts(Work& work)
{
  if (work.GetPiece().FindField(cont::Field::Role::Ghosts) == nullptr)
  {
    return;
  }
  filter::entity_extraction::GhostCellRemove remove;
  work.Apply(remove);
  RemoveFields(work, cont::Field::Role::Ghosts);
}

void RunClean(Work& work, const Arguments& given)
{
  filter::clean_grid::CleanGrid clean;
  clean.SetMergePoints(given.GetFlag("merge"));
  clean.SetRemoveDegenerateCells(!given.GetFlag("keep-collapsed"));
  if (given.Has("tolerance"))
  {
    clean.SetTolerance(given.GetReal("tolerance"));
    clean.SetToleranceIsAbsolute(true);
  }
  clean.SetFastMerge(false);
  const Id points = work.Data->CountPoints();
  const Id cells = work.Data->CountCells();
  // Without any cells, it is a cloud of points and none is unused.
  clean.SetCompactPointFields(cells > 0);
  if (given.GetFlag("merge") && cells > 0)
  {
    DropGhosts(work);
  }
  work.Apply(clean);
  work.Notes.Add("removed_points", points - work.Data->CountPoints());
  work.Notes.Add("removed_cells", cells - work.Data->CountCells());
}

Operation DescribeClean()
{
  return {
    .Name = "clean",
    .Summary = "Weld pieces and repeated points, and drop what is unused or has collapsed",
    .Details = "Ghost cells are dropped too, unless nothing is welded. It reports 'removed_points' and "
               "'removed_cells'.",
    .Examples = { "pieces.pvtu whole.vtu", "scan.ply welded.ply --tolerance 0.01" },
    .Accepts = { Option(
                   "tolerance", Kind::Real,
                   "Weld points this close (default: a millionth of the diagonal, or less in thin cells)")
                   .Within(0, 1e300)
                   .ShownAs("LENGTH"),
                 Option("merge", Kind::Flag, "Weld no points").OnByDefault().Excludes({ "tolerance" }),
                 Option("keep-collapsed", Kind::Flag, "Keep the cells that have collapsed") },
    .RunsOnRanksIf = "--no-merge is given",
    .Estimate = PerCell({ 300, 10 }, { 300, 1 }),
    .Run = RunClean
  };
}

void RunLabels(Work& work, const Arguments& given)
{
  using filter::contour::SurfaceNets;
  SurfaceNets nets;
  work.Activate(nets, Need::Labels);
  nets.SetLabels(given.GetNumbers("label"));
  nets.SetBackgroundLabel(given.GetNumbers("background")[0]);
  nets.SetSmoothing(given.GetInteger("iterations") > 0);
  nets.SetNumberOfIterations(given.GetInteger("iterations"));
  nets.SetOutputMeshType(given.GetFlag("quads") ? SurfaceNets::MeshType::Quads
                                                : SurfaceNets::MeshType::Triangles);
  work.Extract(nets);
}

Operation DescribeLabels()
{
  return { .Name = "labels",
           .Summary = "Find the closed surfaces of a label map's regions",
           .Details = "The input is a structured volume whose field gives each voxel a label. Neighbouring "
                      "regions share their common faces, and the cell field 'BoundaryLabels' has the labels "
                      "on the two sides of each face. For a solid to print, choose one label.",
           .Examples = { "organs.nii.gz organs.vtp", "organs.nii.gz liver.stl --label 5" },
           .Accepts = FieldOptions(Need::Labels) +
             Options{
               Option("label", Kind::Numbers, "The labels to make surfaces of (default: all)").Repeated(),
               Option("background", Kind::Number, "The label that gets no surface").Or("0"),
               Option("iterations", Kind::Integer,
                      "The iterations of smoothing; with 0 the faces are the voxels' own")
                 .Within(0, 10000)
                 .Or("8"),
               Option("quads", Kind::Flag, "Give quadrilaterals, not triangles") },
           .Gives = Output::Surface,
           .Estimate = PerCell({ 20, 1 }, { 20, 1 }),
           .Run = RunLabels };
}

void RunComponents(Work& work, const Arguments& given)
{
  using filter::connected_components::ComponentSize;
  filter::connected_components::KeepComponents keep;
  if (given.Has("largest"))
  {
    keep.SetLargest(given.GetInteger("largest"));
  }
  keep.SetRankBy(given.GetText("by") == "cells" ? ComponentSize::Cells : ComponentSize::Measure);
  keep.SetMinimumCells(given.GetInteger("min-cells"));
  keep.SetMinimumMeasure(given.GetReal("min-size"));
  keep.SetJoinAtPoints(given.GetFlag("join-at-points"));
  keep.SetAddComponentIds(given.GetFlag("ids"));
  if (given.GetFlag("ids"))
  {
    keep.SetOutputFieldName(work.NameNewField("component", cont::Field::Association::Cells));
  }
  work.Apply(keep);
  work.Notes.Add("found", keep.GetNumberFound());
  work.Notes.Add("kept", keep.GetNumberKept());
  if (keep.GetNumberKept() == 0)
  {
    work.Notes.Warn(keep.GetNumberFound() > 0 ? "The result is empty, since no piece is large enough."
                                              : "The input has no cells to work on.");
  }
}

Operation DescribeComponents()
{
  return {
    .Name = "components",
    .Summary = "Number a mesh's connected pieces, and keep the large ones",
    .Details = "The cell field 'component' numbers the pieces, starting with the largest. It reports how "
               "many were 'found' and 'kept'.",
    .Examples = { "bone.vtp skull.vtp --largest 1", "pores.vtu large.vtu --min-size 0.5" },
    .Accepts = { Option("largest", Kind::Integer, "Keep only this many of the largest pieces (default: all)")
                   .Within(1, 1e15),
                 Option("by", Kind::Word,
                        "Rank the pieces by their number of cells, or by their volume, area or length")
                   .Among({ "cells", "size" })
                   .Or("cells"),
                 Option("min-cells", Kind::Integer, "Drop pieces of fewer cells").Within(0, 1e15).Or("0"),
                 Option("min-size", Kind::Real, "Drop pieces of less volume, or else area or length")
                   .Within(0, 1e300)
                   .Or("0"),
                 Option("join-at-points", Kind::Flag, "Join cells that share a point, not only an edge"),
                 Option("ids", Kind::Flag, "Leave out the cell field 'component'").OnByDefault() },
    .NeedsWhole = true,
    .Estimate = PerCell({ 200, 10 }, { 200, 1 }),
    .Run = RunComponents
  };
}

void RunDecimate(Work& work, const Arguments& given)
{
  RefuseSolids(work, "decimate");
  filter::geometry_refinement::Decimate decimate;
  decimate.SetTargetFraction(given.GetReal("fraction"));
  if (given.Has("triangles"))
  {
    decimate.SetTargetCount(given.GetInteger("triangles"));
  }
  decimate.SetKeepBorderPoints(given.GetFlag("keep-borders"));
  decimate.SetBorderField(given.GetText("border-field"));
  work.Extract(decimate);
  if (!decimate.GetReachedTarget())
  {
    work.Notes.Warn("The target is not reached: with fewer than " + std::to_string(work.Data->CountCells()) +
                    " triangles the surface would change its topology, lose a border or fold.");
  }
}

Operation DescribeDecimate()
{
  return { .Name = "decimate",
           .Summary = "Make a surface of fewer triangles",
           .Details = "It collapses the edges that change the shape least. The topology stays, so a closed "
                      "manifold is still one; if that keeps it from reaching its target, it warns.",
           .Examples = { "skull.vtp skull.stl --triangles 20000", "terrain.ply coarse.ply --fraction 0.25" },
           .Accepts = { Option("triangles", Kind::Integer, "The greatest number of triangles to keep")
                          .Within(1, 1e15)
                          .Excludes({ "fraction" }),
                        Option("fraction", Kind::Real, "The fraction of the triangles to keep")
                          .Within(0, 1)
                          .Or("0.1"),
                        Option("keep-borders", Kind::Flag,
                               "Keep every point on the boundary and on the borders between labels"),
                        Option("border-field", Kind::Field,
                               "A cell field whose changes are borders, as those of labels are") },
           .Gives = Output::Surface,
           .NeedsWhole = true,
           .Estimate = PerCell({ 4000, 1 }, { 2000, 0.1 }),
           .Run = RunDecimate };
}

} // namespace

void DescribeSurfaces(Table& table)
{
  for (const auto describe :
       { DescribeLabels, DescribeSurface, DescribeClean, DescribeComponents, DescribeDecimate })
  {
    table.push_back(describe());
  }
}

} // namespace vtkmlike::operations
