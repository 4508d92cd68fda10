// Any filter runs on ranks as it declares, or is refused.
#include "DataSets.h"
#include "SharedFolder.h"

#include <vtkmlike/cont/Ghosts.h>
#include <vtkmlike/filter/clean_grid/CleanGrid.h>
#include <vtkmlike/filter/contour/ClipWithField.h>
#include <vtkmlike/filter/contour/ClipWithImplicitFunction.h>
#include <vtkmlike/filter/density_estimate/OtsuValue.h>
#include <vtkmlike/filter/entity_extraction/ExternalFaces.h>
#include <vtkmlike/filter/entity_extraction/ExtractStructured.h>
#include <vtkmlike/filter/entity_extraction/GhostCellRemove.h>
#include <vtkmlike/filter/field_conversion/CellAverage.h>
#include <vtkmlike/filter/geometry_refinement/Tetrahedralize.h>
#include <vtkmlike/filter/mesh_info/CellMeasures.h>
#include <vtkmlike/filter/resampling/Probe.h>
#include <vtkmlike/filter/vector_analysis/SurfaceNormals.h>
#include <vtkmlike/filter/vector_analysis/VectorComponent.h>
#include <vtkmlike/io/internal/Pieces.h>
#include <vtkmlike/mpi/Filters.h>

namespace testing
{

namespace
{

using filter::Splitting;

/// A user's filter, which averages "f" to the cells and back to the points, some times over.
class RepeatedBlur : public filter::Filter
{
public:
  RepeatedBlur(Id rounds, Splitting declared)
    : Rounds(rounds)
    , Declared(declared)
  {
  }

  Splitting GetSplitting() const override { return Declared; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override
  {
    filter::field_conversion::CellAverage toCells;
    filter::field_conversion::PointAverage toPoints;
    toCells.SetOutputFieldName("blurred");
    toPoints.SetOutputFieldName("blurred");
    toPoints.SetActiveField("blurred", Association::Cells);
    cont::DataSet data = input;
    for (Id round = 0; round < Rounds; ++round)
    {
      toCells.SetActiveField(round == 0 ? "f" : "blurred", Association::Points);
      data = toPoints.Execute(toCells.Execute(data));
    }
    return data;
  }

  Id Rounds;
  Splitting Declared;
};

/// A user's filter, which moves the points to the values of "v".
class MoveToVectors : public filter::Filter
{
public:
  Splitting GetSplitting() const override { return { Splitting::Fields }; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override
  {
    return CreateResultFieldPoint(input, input.GetCoordinateSystemName(), input.GetField("v").GetData());
  }
};

/// A user's summary, which counts the cells, or fails on one rank before the others have added up.
class CellCensus : public filter::Reduction
{
public:
  bool Fails = false;

private:
  cont::PartitionedDataSet DoExecutePartitions(const cont::PartitionedDataSet& input) override
  {
    if (Fails)
    {
      throw cont::ErrorBadValue("This rank has failed.");
    }
    const auto count = cont::make_ArrayHandle<Id>(
      { input.GetNumberOfPartitions() > 0 ? input.GetPartition(0).GetNumberOfCells() : 0 });
    GetPeers().AddUp(count);
    cont::DataSet result;
    result.AddField("cells", Association::WholeDataSet, count);
    return result;
  }
};

/// Layers of a curvilinear grid of 4 x 3 x 9 points as a mesh, with a layer of duplicates on each side.
cont::DataSet MakeGhostedLayers(Id begin, Id end)
{
  const Id first = Max(begin - 1, Id{ 0 });
  cont::DataSet piece = MakeBlock(GridKind::Curvilinear, Id3(4, 3, 9),
                                  { Id3(0, 0, first), Id3(4, 3, Min(end + 2, Id{ 9 }) - first) });
  piece.SetGhostCellField(ToArray(Tabulate(
    piece.GetNumberOfCells(),
    [&](Id cell) { return static_cast<UInt8>(first + cell / 6 < begin || first + cell / 6 >= end); })));
  filter::clean_grid::CleanGrid listed;
  listed.SetMergePoints(false);
  return listed.Execute(piece);
}

} // namespace

TEST_CASE("Clips, outer faces and a user's filters give one process's cells on a grid")
{
  ForEachTeam(
    [](const Team& team)
    {
      for (const GridKind kind : { GridKind::Rounded, GridKind::Curvilinear })
      {
        CAPTURE(kind);
        const mpi::DistributedDataSet pieces = MakePieces(team, kind, Id3(7, 6, 5));
        const cont::DataSet whole = MakeWhole(kind, Id3(7, 6, 5));
        const auto compare = [&](auto&& filter)
        {
          const bool hasPositions = filter.GetSplitting().Gives == Splitting::Cells;
          return CompareCells(team, mpi::Execute(filter, pieces).GetPiece(), filter.Execute(whole),
                              hasPositions);
        };
        filter::contour::ClipWithField clip;
        clip.SetActiveField("f");
        clip.SetClipValue(0.1);
        CHECK(compare(clip) == "none");
        const Bounds bounds = whole.GetCoordinateSystem().GetBounds();
        filter::contour::ClipWithImplicitFunction half;
        half.SetImplicitFunction(Plane(bounds.Center(), Vec3f_64(1, 2, 3)));
        CHECK(compare(half) == "none");
        half.SetImplicitFunction(Box(bounds.MinCorner() - 1, bounds.Center() + 0.013));
        CHECK(compare(half) == "none");
        CHECK(compare(filter::entity_extraction::ExternalFaces()) == "none");
        CHECK(compare(filter::entity_extraction::GhostCellRemove()) == "none");
        CHECK(compare(filter::geometry_refinement::Tetrahedralize()) == "none");
        CHECK(compare(filter::mesh_info::CellMeasures()) == "none");
        filter::contour::Contour faceted;
        faceted.SetActiveField("f");
        faceted.SetIsoValue(0.1);
        faceted.SetComputeFastNormals(true);
        CHECK(compare(faceted) == "none");
        filter::contour::Slice ball;
        ball.SetImplicitFunction(Sphere(bounds.MinCorner(), 0.9 * bounds.Z.Length()));
        ball.SetComputeFastNormals(true);
        CHECK(compare(ball) == "none");
        CHECK(compare(RepeatedBlur(2, { Splitting::Fields, 2 })) == "none");
        // A mesh's cells are right-handed, so those of the mirrored grid would list their points in another
        // order.
        if (kind != GridKind::Rounded)
        {
          CHECK(compare(RepeatedBlur(2, { Splitting::Cells, 2 })) == "none");
        }
        filter::vector_analysis::VectorComponent component;
        component.SetActiveField("v");
        component.SetComponent(2);
        CHECK(compare(component) == "none");

        MoveToVectors warp;
        filter::vector_analysis::Gradient gradient;
        gradient.SetActiveField("f");
        gradient.SetComputePointGradient(true);
        CHECK(CompareCells(team, mpi::Execute(gradient, mpi::Execute(warp, pieces)).GetPiece(),
                           gradient.Execute(warp.Execute(whole))) == "none");

        filter::density_estimate::OtsuValue otsu;
        otsu.SetActiveField("f");
        mpi::Execute(otsu, pieces);
        const Float64 value = otsu.GetValue();
        otsu.Execute(whole);
        CHECK(value == otsu.GetValue());
      }
    },
    3);
}

TEST_CASE("A mesh's ghost cells serve the filter that needs neighbours, and are then used up")
{
  ForEachTeam(
    [](const Team& team)
    {
      const SharedFolder folder(team);
      folder.OnFirst(
        [&]
        {
          std::vector<io::internal::IndexEntry> entries;
          for (Id begin = 0; begin < 8; begin += 2)
          {
            entries.push_back({ std::to_string(begin) + ".vtu" });
            io::WriteDataSet(MakeGhostedLayers(begin, begin + 2), folder / entries.back().Source);
          }
          io::internal::WriteIndex(MakeGhostedLayers(0, 2), folder / "in.pvtu", entries);
        });
      const cont::DataSet whole = MakeGhostedLayers(0, 8);
      const mpi::DistributedDataSet read = mpi::ReadDataSet(team.Ranks, folder / "in.pvtu");
      CHECK(CompareCells(team, read.GetPiece(), whole) == "none");
      const mpi::DistributedDataSet given(
        team.Ranks, MakeGhostedLayers(8 * team.Rank / team.Size, 8 * (team.Rank + 1) / team.Size));
      for (const mpi::DistributedDataSet& mesh : { read, given })
      {
        const auto compare = [&](filter::Filter& filter)
        { return CompareCells(team, mpi::Execute(filter, mesh).GetPiece(), filter.Execute(whole)); };
        filter::contour::Contour contour;
        contour.SetActiveField("f");
        contour.SetIsoValue(0.1);
        CHECK(compare(contour) == "none");
        filter::entity_extraction::ExternalFaces faces;
        CHECK(compare(faces) == "none");

        // A filter that needs no neighbours passes the ghosts on.
        filter::vector_analysis::VectorComponent component;
        component.SetActiveField("v");
        filter::vector_analysis::Gradient gradient;
        gradient.SetActiveField("component");
        gradient.SetComputePointGradient(true);
        const mpi::DistributedDataSet slopes = mpi::Execute(gradient, mpi::Execute(component, mesh));
        CHECK(CompareCells(team, slopes.GetPiece(), gradient.Execute(component.Execute(whole))) == "none");
        CHECK_ERROR(ErrorFilterExecution, "needs a layer of ghost cells", mpi::Execute(gradient, slopes));
        RepeatedBlur blur(2, { Splitting::Fields, 2 });
        CHECK_ERROR(ErrorFilterExecution, "needs 2 layers of ghost cells", mpi::Execute(blur, mesh));
      }
    },
    3);
}

TEST_CASE("A filter that cannot run on pieces is refused, and one rank's failure reaches those that wait")
{
  ForEachTeam(
    [](const Team& team)
    {
      const mpi::DistributedDataSet grid = MakePieces(team, GridKind::Exact, Id3(5));
      const auto errorOf = [&](filter::Filter&& filter)
      { return MessageOf<cont::ErrorFilterExecution>([&] { mpi::Execute(filter, grid); }); };
      for (const std::string& message :
           { errorOf(RepeatedBlur(1, {})), errorOf(filter::clean_grid::CleanGrid()),
             errorOf(filter::resampling::Probe()), errorOf(filter::entity_extraction::ExtractStructured()),
             errorOf(filter::vector_analysis::SurfaceNormals()) })
      {
        CHECK(message.starts_with("This filter cannot run on the pieces"));
      }
      filter::entity_extraction::ExternalFaces faces;
      CHECK_ERROR(ErrorFilterExecution, "needs a layer of ghost cells",
                  mpi::Execute(faces, { team.Ranks, grid.GetPiece() }));

      CellCensus census;
      census.Fails = team.IsLast();
      CHECK_ERROR(ErrorBadValue, "This rank has failed.", mpi::Execute(census, grid));
      census.Fails = false;
      CHECK(
        ToList(mpi::Execute(census, grid).GetField("cells").GetData().AsArrayHandle<ArrayHandle<Id>>())[0] ==
        64);

      filter::density_estimate::Histogram histogram;
      histogram.SetActiveField("f");
      histogram.SetNumberOfBins(3 + team.Rank);
      CHECK_ERROR(ErrorBadValue, "bins", mpi::Execute(histogram, grid));
      histogram.SetNumberOfBins(3);
      histogram.SetRange(0, 1 + team.Rank);
      CHECK_ERROR(ErrorBadValue, "differ in the range", mpi::Execute(histogram, grid));
    },
    3);
}

} // namespace testing
