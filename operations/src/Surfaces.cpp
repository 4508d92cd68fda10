// The operations that make a surface, or improve one.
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
           .Examples = { "part.vtu part.stl", "flow.pvd walls.pvd" },
           .Gives = Output::Surface,
           .Estimate = PerCell({ 2 }, { 60, 0.1 }),
           .Run = RunSurface };
}

/// Welded pieces would have their duplicate cells twice, and no point of the whole is a duplicate.
void DropGhosts(Work& work)
{
  if (work.GetPiece().FindField(cont::Field::Role::Ghosts) == nullptr)
  {
    return;
  }
  filter::entity_extraction::GhostCellRemove remove;
  work.Apply(remove);
  cont::DataSet plain = work.GetPiece();
  for (const cont::Field& field : ListFields(plain))
  {
    if (field.HasRole(cont::Field::Role::Ghosts))
    {
      plain.RemoveField(field.GetName(), field.GetAssociation());
    }
  }
  work.Data = work.Data->WithFields(plain);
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
    .Examples = { "pieces.pvtu whole.vtu", "scan.ply welded.ply --tolerance 0.01" },
    .Accepts = { Option(
                   "tolerance", Kind::Real,
                   "Weld points this close (default: a millionth of the diagonal, or less in thin cells)")
                   .Within(0, 1e300)
                   .ShownAs("LENGTH"),
                 Option("merge", Kind::Flag, "Weld nothing").OnByDefault().Excludes({ "tolerance" }),
                 Option("keep-collapsed", Kind::Flag, "Keep the cells that have collapsed") },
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
           .Examples = { "organs.nii.gz organs.vtp", "organs.nii.gz liver.stl --label 5" },
           .Accepts = FieldOptions(Need::Labels) +
             Options{ Option("label", Kind::Numbers, "Only these labels, and not all").Repeated(),
                      Option("background", Kind::Number, "The label that gets no surface").Or("0"),
                      Option("iterations", Kind::Integer, "Of smoothing; with 0 the voxels' steps stay")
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
    .Examples = { "bone.vtp skull.vtp --largest 1", "pores.vtu large.vtu --min-size 0.5" },
    .Accepts = { Option("largest", Kind::Integer, "Keep only this many (default: all)").Within(1, 1e15),
                 Option("by", Kind::Word, "What makes a piece larger").Among({ "cells", "size" }).Or("cells"),
                 Option("min-cells", Kind::Integer, "Drop pieces of fewer cells").Within(0, 1e15).Or("0"),
                 Option("min-size", Kind::Real, "Drop pieces of less volume, or else area or length")
                   .Within(0, 1e300)
                   .Or("0"),
                 Option("join-at-points", Kind::Flag, "Join cells that share a point, not only an edge"),
                 Option("ids", Kind::Flag, "Leave out the cell field of the pieces' numbers").OnByDefault() },
    .NeedsWhole = true,
    .Estimate = PerCell({ 200, 10 }, { 200, 1 }),
    .Run = RunComponents
  };
}

void RunDecimate(Work& work, const Arguments& given)
{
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
           .Examples = { "skull.vtp skull.stl --triangles 20000", "terrain.ply coarse.ply --fraction 0.25" },
           .Accepts = { Option("triangles", Kind::Integer, "The most that stay")
                          .Within(1, 1e15)
                          .Excludes({ "fraction" }),
                        Option("fraction", Kind::Real, "The part of them that stays").Within(0, 1).Or("0.1"),
                        Option("keep-borders", Kind::Flag,
                               "Keep every point of the boundary, and between labels"),
                        Option("border-field", Kind::Field,
                               "A cell field whose changes are borders, as those of labels are") },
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
