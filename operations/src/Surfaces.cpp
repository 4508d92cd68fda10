// The operations that make a surface, or improve one.
#include "Table.h"

#include <vtkmlike/filter/clean_grid/CleanGrid.h>
#include <vtkmlike/filter/entity_extraction/ExternalFaces.h>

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
  work.Extract(clean);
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

} // namespace

void DescribeSurfaces(Table& table)
{
  table.push_back(DescribeSurface());
  table.push_back(DescribeClean());
}

} // namespace vtkmlike::operations
