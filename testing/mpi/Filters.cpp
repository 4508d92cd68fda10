#include "DataSets.h"

#include <vtkmlike/cont/DataSetBuilderExplicit.h>
#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/filter/contour/SurfaceNets.h>
#include <vtkmlike/filter/entity_extraction/ExternalFaces.h>
#include <vtkmlike/filter/image_processing/GaussianSmooth.h>
#include <vtkmlike/filter/mesh_info/Flux.h>
#include <vtkmlike/filter/mesh_info/IntegrateAttributes.h>
#include <vtkmlike/mpi/Filters.h>

#include <cmath>

namespace testing
{

namespace
{

/// The last two have fewer cells than there may be ranks, or lie flat.
const Id3 Wholes[] = { Id3(8, 7, 6), Id3(2, 3, 2), Id3(7, 1, 6) };

void ForEachGrid(
  const std::function<void(const Team&, const mpi::DistributedDataSet&, const cont::DataSet&)>& test)
{
  ForEachTeam(
    [&](const Team& team)
    {
      for (const GridKind kind : AllGridKinds)
      {
        for (const Id3& whole : Wholes)
        {
          // A flat curvilinear grid does not say which way it lies.
          if (whole == Wholes[0] || kind == GridKind::Rounded)
          {
            CAPTURE(kind, whole);
            test(team, MakePieces(team, kind, whole), MakeWhole(kind, whole));
          }
        }
      }
    });
}

template <typename T>
List<T> ValuesOf(const cont::DataSet& data, const std::string& name)
{
  return ToList(data.GetField(name).GetData().AsArrayHandle<ArrayHandle<T>>());
}

} // namespace

TEST_CASE("Contours, slices and thresholds have one process's cells, positions, normals and fields")
{
  ForEachGrid(
    [](const Team& team, const mpi::DistributedDataSet& pieces, const cont::DataSet& whole)
    {
      const auto compare = [&](auto& filter)
      { return CompareCells(team, mpi::Execute(filter, pieces).GetPiece(), filter.Execute(whole)); };
      filter::contour::Contour contour;
      contour.SetActiveField("f");
      contour.SetIsoValue(0.1);
      CHECK(compare(contour) == "none");
      contour.SetIsoValues({ -0.8, 0.7 });
      contour.SetMergeDuplicatePoints(false);
      CHECK(compare(contour) == "none");
      contour.SetMergeDuplicatePoints(true);
      contour.SetCaps(filter::contour::ContourCaps::Above);
      CHECK(compare(contour) == "none");

      const Bounds bounds = whole.GetCoordinateSystem().GetBounds();
      filter::contour::Slice slice;
      slice.SetImplicitFunction(
        Sphere(Vec3f(bounds.MinCorner()), static_cast<Float32>(0.9 * bounds.Z.Length())));
      CHECK(compare(slice) == "none");

      filter::entity_extraction::Threshold threshold;
      threshold.SetActiveField("f");
      threshold.SetThresholdAbove(0.7);
      CHECK(compare(threshold) == "none");
    });
}

TEST_CASE("Gradients and averages are one process's, also on the faces, edges and corners that pieces share")
{
  ForEachGrid(
    [](const Team& team, const mpi::DistributedDataSet& pieces, const cont::DataSet& whole)
    {
      filter::vector_analysis::Gradient gradient;
      gradient.SetActiveField("f");
      for (const bool isAtPoints : { false, true })
      {
        gradient.SetComputePointGradient(isAtPoints);
        const mpi::DistributedDataSet result = mpi::Execute(gradient, pieces);
        CHECK(result.GetBlock() == pieces.GetBlock());
        CHECK(CompareCells(team, result.GetPiece(), gradient.Execute(whole), false) == "none");
        gradient.SetActiveField("v");
        gradient.SetComputeQCriterion(true);
      }
      filter::field_conversion::PointAverage average;
      average.SetActiveField("id");
      CHECK(CompareCells(team, mpi::Execute(average, pieces).GetPiece(), average.Execute(whole), false) ==
            "none");
    });
}

TEST_CASE("Surface nets, Gaussian smoothing and integrals are one process's")
{
  const auto withLabels = [](cont::DataSet data)
  {
    if (data.GetNumberOfPoints() > 0)
    {
      const List<Float32> values = ValuesOf<Float32>(data, "f");
      data.AddPointField("labels",
                         Tabulate(values.Size(), [&](Id i) { return static_cast<Int32>(1.6F * values[i]); }));
    }
    return data;
  };
  ForEachTeam(
    [&](const Team& team)
    {
      const Id3 points(14, 5, 4);
      mpi::DistributedDataSet pieces = MakePieces(team, GridKind::Rounded, points);
      pieces.SetPiece(withLabels(pieces.GetPiece()));
      const cont::DataSet whole = withLabels(MakeWhole(GridKind::Rounded, points));

      filter::contour::SurfaceNets nets;
      nets.SetActiveField("labels");
      nets.SetNumberOfIterations(1);
      nets.SetOutputMeshType(filter::contour::SurfaceNets::MeshType::Quads);
      filter::mesh_info::IntegrateAttributes integrate;
      const mpi::DistributedDataSet net = mpi::Execute(nets, pieces);
      CHECK(CompareCells(team, net.GetPiece(), nets.Execute(whole), false) == "none");
      const cont::DataSet integrals = mpi::Execute(integrate, net);
      for (const char* const name : { "Area", "f", "id" })
      {
        const Float64 expected = ValuesOf<Float64>(integrate.Execute(nets.Execute(whole)), name)[0];
        CHECK(std::abs(ValuesOf<Float64>(integrals, name)[0] - expected) <= 1e-11 * std::abs(expected));
      }

      filter::image_processing::GaussianSmooth gaussian;
      gaussian.SetActiveField("f");
      gaussian.SetSigma(0.5 * whole.GetCoordinateSystem().GetBounds().X.Length() / 13);
      gaussian.SetGhostLayers(4);
      CHECK(CompareCells(team, mpi::Execute(gaussian, pieces).GetPiece(), gaussian.Execute(whole), false) ==
            "none");
      if (team.Size > 1)
      {
        gaussian.SetGhostLayers(0);
        CHECK_ERROR(ErrorFilterExecution, "needs SetGhostLayers(2)", mpi::Execute(gaussian, pieces));
      }
    });
}

TEST_CASE("Ranges, bounds, histograms and statistics count each point and cell once")
{
  ForEachGrid(
    [](const Team&, const mpi::DistributedDataSet& pieces, const cont::DataSet& whole)
    {
      CHECK(pieces.GetPiece().DescribeFields() == whole.DescribeFields());
      CHECK(mpi::ComputeBounds(pieces) == whole.GetCoordinateSystem().GetBounds());
      CHECK((mpi::ComputeRange(pieces, "v") == ToList(whole.GetField("v").GetRange())));
      for (const char* const name : { "f", "id" })
      {
        filter::density_estimate::Histogram histogram;
        histogram.SetActiveField(name);
        const List<Id> counts = ValuesOf<Id>(mpi::Execute(histogram, pieces), "histogram");
        const Range used = histogram.GetComputedRange();
        CHECK(counts == ValuesOf<Id>(histogram.Execute(whole), "histogram"));
        CHECK((used == histogram.GetComputedRange() && !histogram.GetRange().IsNonEmpty()));

        filter::density_estimate::Statistics statistics;
        statistics.SetActiveField(name);
        const cont::DataSet figures = mpi::Execute(statistics, pieces);
        const cont::DataSet expected = statistics.Execute(whole);
        for (Id index = 0; index < expected.GetNumberOfFields(); ++index)
        {
          const std::string& figure = expected.GetField(index).GetName();
          const Float64 value = ValuesOf<Float64>(expected, figure)[0];
          CAPTURE(name, figure);
          CHECK(std::abs(ValuesOf<Float64>(figures, figure)[0] - value) <= 1e-12 * Max(std::abs(value), 1e4));
        }
      }
    });
}

TEST_CASE("Hidden points are left out as in one process, and a seam spares a field of the result's name")
{
  ForEachTeam(
    [](const Team& team)
    {
      const auto mark = [](cont::DataSet data)
      {
        if (data.GetNumberOfPoints() > 0)
        {
          std::vector<UInt8> marks;
          cont::ArrayHandle<Float64> values;
          cont::ArrayCopyShallowIfPossible(data.GetField("f").GetData(), values);
          for (const Float64 value : ToList(values))
          {
            marks.push_back(value > 0.8 ? 2 : 0);
          }
          data.AddPointField(cont::Field::GhostsName, marks);
          data.AddPointField("Gradients", marks);
        }
        return data;
      };
      const cont::DataSet whole = mark(MakeWhole(GridKind::Exact, Wholes[0]));
      mpi::DistributedDataSet pieces = MakePieces(team, GridKind::Exact, Wholes[0]);
      pieces.SetPiece(mark(pieces.GetPiece()));
      CHECK(mpi::ComputeRange(pieces, "f")[0].Max <= 0.8);
      CHECK(ToList(whole.GetField("f").GetRange())[0].Max > 0.8);

      filter::density_estimate::Histogram histogram;
      histogram.SetActiveField("f");
      histogram.SetRange(-0.3, 2);
      for (const char* const name : { "histogram", "outside" })
      {
        CHECK(ValuesOf<Id>(mpi::Execute(histogram, pieces), name) ==
              ValuesOf<Id>(histogram.Execute(whole), name));
      }
      filter::vector_analysis::Gradient gradient;
      gradient.SetActiveField("f");
      gradient.SetComputePointGradient(true);
      CHECK(CompareCells(team, mpi::Execute(gradient, pieces).GetPiece(), gradient.Execute(whole), false) ==
            "none");
      filter::entity_extraction::ExternalFaces faces;
      CHECK(CompareCells(team, mpi::Execute(faces, pieces).GetPiece(), faces.Execute(whole)) == "none");
      filter::contour::Contour contour;
      contour.SetActiveField("f");
      contour.SetIsoValue(0.1);
      contour.SetFlipNormals(true);
      CHECK(CompareCells(team, mpi::Execute(contour, pieces).GetPiece(), contour.Execute(whole)) == "none");
    });
}

TEST_CASE("A grid's values become a field, whatever its blocks, and a large one is counted in batches")
{
  ForEachTeam(
    [](const Team& team)
    {
      const Id3 whole(9, 6, 5);
      const List<Float32> values = RandomValues<Float32>(ReduceProduct(whole));
      mpi::DistributedDataSet data(mpi::Decomposition(team.Ranks, whole), Vec3f_64(1, 2, 3), 0.5);
      data.AddPointField("f", Distribute<3>(values, { team.Ranks, whole, { true, { 0, 1, 1 } } }, 2));
      cont::DataSet expected =
        cont::DataSetBuilderUniform::Create(whole, Vec3f(1, 2, 3), Vec3f(0.5F), "coordinates");
      expected.AddPointField("f", values);
      CHECK(CompareCells(team, data.GetPiece(), expected) == "none");

      cont::DataSet piece = data.GetPiece();
      piece.AddPointField("g", piece.GetPointField("f").GetData());
      data.SetPiece(piece);
      expected.AddPointField("g", values);
      CHECK(CompareCells(team, data.GetPiece(), expected) == "none");
      CHECK_ERROR(ErrorBadValue, "gave a piece of 0 points",
                  data.SetPiece(team.Rank == 0 ? cont::DataSet{} : piece));
      CHECK_ERROR(ErrorBadValue, "is a grid of 4 x 4 x 4 points",
                  data.AddPointField("g", mpi::DistributedGrid<Float32>({ team.Ranks, Id3(4) }, 0)));
      if (team.Size != 2)
      {
        return;
      }

      const mpi::Decomposition blocks(team.Ranks, Id3(128, 128, 300), { .Blocks = { 1, 1, 2 } });
      const mpi::DistributedGrid<UInt8> large(blocks, 0);
      large.GetOwned().Fill(static_cast<UInt8>(team.Rank));
      data = mpi::DistributedDataSet(blocks);
      data.AddPointField("rank", large);
      filter::density_estimate::Histogram histogram;
      histogram.SetActiveField("rank");
      histogram.SetNumberOfBins(2);
      CHECK(ValuesOf<Id>(mpi::Execute(histogram, data), "histogram") ==
            List<Id>{ 128 * 128 * 150, 128 * 128 * 150 });
    });
}

TEST_CASE("A mesh is filtered further, even if it is empty")
{
  ForEachTeam(
    [](const Team& team)
    {
      const mpi::DistributedDataSet grid = MakePieces(team, GridKind::Exact, Wholes[0]);
      filter::entity_extraction::Threshold threshold;
      threshold.SetActiveField("id");
      threshold.SetThresholdBelow(100);
      filter::contour::Contour contour;
      contour.SetActiveField("f");
      contour.SetIsoValue(0);
      contour.SetGenerateNormals(false);
      const mpi::DistributedDataSet mesh = mpi::Execute(threshold, grid);
      CHECK(CompareCells(team, mpi::Execute(contour, mesh).GetPiece(),
                         contour.Execute(threshold.Execute(MakeWhole(GridKind::Exact, Wholes[0])))) ==
            "none");

      contour.SetIsoValue(5);
      const mpi::DistributedDataSet nothing = mpi::Execute(contour, grid);
      filter::density_estimate::Statistics statistics;
      statistics.SetActiveField("f");
      CHECK(ValuesOf<Float64>(mpi::Execute(statistics, nothing), "N")[0] == 0);
      CHECK(!mpi::ComputeBounds(nothing).IsNonEmpty());
      CHECK(mpi::Execute(threshold, nothing).GetPiece().GetNumberOfCells() == 0);
    });
}

TEST_CASE("A flux adds up over ranks, unless their pieces are wound against each other")
{
  ForEachTeam(
    [](const Team& team)
    {
      filter::mesh_info::Flux flux;
      flux.SetUseCoordinateSystemAsField(true);
      // Each rank has one square of a strip in the plane z = 1.
      const auto findFlux = [&](bool isReversed)
      {
        const auto x = static_cast<Float64>(team.Rank);
        const std::vector<Vec3f_64> corners{ { x, 0, 1 }, { x + 1, 0, 1 }, { x + 1, 1, 1 }, { x, 1, 1 } };
        const std::vector<Id> ids =
          isReversed ? std::vector<Id>{ 3, 2, 1, 0 } : std::vector<Id>{ 0, 1, 2, 3 };
        const cont::DataSet square =
          cont::DataSetBuilderExplicit::Create(corners, CellShapeTagQuad{}, 4, ids);
        return ValuesOf<Float64>(mpi::Execute(flux, { team.Ranks, square }), "Flux")[0];
      };
      CHECK(std::abs(findFlux(false) - team.Size) < 1e-12);
      CHECK(std::abs(findFlux(true) + team.Size) < 1e-12);
      if (team.Size > 1)
      {
        CHECK_ERROR(ErrorFilterExecution, "wound against each other", findFlux(team.IsLast()));
      }

      const mpi::DistributedDataSet grid = MakePieces(team, GridKind::Curvilinear, Id3(8, 7, 6));
      filter::contour::Contour contour;
      contour.SetActiveField("f");
      contour.SetIsoValue(0.25);
      const cont::DataSet whole =
        flux.Execute(contour.Execute(MakeWhole(GridKind::Curvilinear, Id3(8, 7, 6))));
      REQUIRE(ValuesOf<Float64>(whole, "Area")[0] > 0);
      CHECK(std::abs(ValuesOf<Float64>(mpi::Execute(flux, mpi::Execute(contour, grid)), "Flux")[0] -
                     ValuesOf<Float64>(whole, "Flux")[0]) < 1e-6);
    });
}

TEST_CASE("Unsuitable fields and pieces are refused on every rank")
{
  ForEachTeam(
    [](const Team& team)
    {
      const mpi::DistributedDataSet grid = MakePieces(team, GridKind::Exact, Id3(5));
      filter::contour::Contour contour;
      contour.SetIsoValue(0);
      contour.SetActiveField("absent");
      CHECK_ERROR(ErrorBadValue, "\"absent\"", mpi::Execute(contour, grid));
      CHECK_ERROR(ErrorBadValue, "\"absent\"", mpi::ComputeRange(grid, "absent"));
      contour.SetActiveField(team.IsLast() ? "v" : "f");
      CHECK_ERROR(ErrorBadValue, "The ranks differ in the active field", mpi::Execute(contour, grid));
      filter::density_estimate::Histogram histogram;
      histogram.SetActiveField("v");
      CHECK_ERROR(ErrorFilterExecution, "of 1 component", mpi::Execute(histogram, grid));
      filter::vector_analysis::Gradient gradient;
      gradient.SetActiveField("f");
      gradient.SetComputePointGradient(true);
      CHECK_ERROR(ErrorFilterExecution, "needs a layer of ghost cells",
                  mpi::Execute(gradient, { team.Ranks, grid.GetPiece() }));

      const Id3 start(0, 0, team.Rank);
      const auto layer = [&](GridKind kind, Id first) {
        return MakeBlock(kind, Id3(2, 2, 20), { Id3(0, 0, first), Id3(2) });
      };
      const auto adopt = [&](const cont::DataSet& piece, const Id3& at)
      { mpi::DistributedDataSet(team.Ranks, piece, at); };
      cont::DataSet piece = layer(GridKind::Exact, team.Rank);
      CHECK_ERROR(ErrorBadValue, "Ranks 0 and 1 both have the cell (0, 0, 0)", adopt(piece, Id3(0)));
      CHECK_ERROR(ErrorBadValue, "No rank has the cell (0, 0, 1)", adopt(piece, start * 2));
      CHECK_ERROR(ErrorBadValue, "not where the other pieces put", adopt(layer(GridKind::Exact, 0), start));
      CHECK_ERROR(ErrorBadValue, "not where the other pieces put",
                  adopt(layer(GridKind::Rectilinear, 0), start));
      CHECK_ERROR(ErrorBadValue, "of another kind",
                  adopt(team.IsLast() ? layer(GridKind::Rectilinear, team.Rank) : piece, start));
      contour.SetActiveField("f");
      CHECK_ERROR(ErrorBadValue, "is not a structured grid",
                  adopt(contour.Execute(MakeWhole(GridKind::Exact, Id3(3))), start));
      piece.AddCellField(team.IsLast() ? "odd" : "even", std::vector{ 1 });
      CHECK_ERROR(ErrorBadValue, "\"odd\" (cells, Int32)", adopt(piece, start));
    },
    2);
}

} // namespace testing
