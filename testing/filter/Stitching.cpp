// Surfaces whose pieces share no points, or whose cells are wound against each other.
#include "Shells.h"

#include <vtkmlike/filter/clean_grid/CleanGrid.h>
#include <vtkmlike/filter/geometry_refinement/Decimate.h>
#include <vtkmlike/filter/geometry_refinement/Smooth.h>
#include <vtkmlike/filter/mesh_info/Flux.h>
#include <vtkmlike/filter/multi_block/MergeDataSets.h>
#include <vtkmlike/filter/vector_analysis/SurfaceNormals.h>

#include <algorithm>

namespace testing::stitching
{

namespace
{

using filter::geometry_refinement::Decimate;
using filter::geometry_refinement::Smooth;

/// The first and the second half of the cells, each with its own copy of all points.
cont::PartitionedDataSet SplitInTwo(const DataSet& surface)
{
  const auto cells = CellsOf(surface.GetCellSet());
  const Id half = cells.Size() / 2;
  cont::PartitionedDataSet parts;
  parts.AppendPartition(MakeSurface(PointsOf(surface), Tabulate(half, [&](Id i) { return cells[i]; })));
  parts.AppendPartition(
    MakeSurface(PointsOf(surface), Tabulate(cells.Size() - half, [&](Id i) { return cells[half + i]; })));
  return parts;
}

DataSet Merged(const cont::PartitionedDataSet& parts)
{
  return filter::multi_block::MergeDataSets().Execute(parts).GetPartition(0);
}

/// Gives each triangle points of its own.
DataSet Loosened(const DataSet& surface)
{
  const auto points = PointsOf(surface);
  const auto cells = CellsOf(surface.GetCellSet());
  return MakeSurface(Tabulate(3 * cells.Size(), [&](Id i) { return points[cells[i / 3][i % 3]]; }),
                     Tabulate(cells.Size(),
                              [](Id i) {
                                return List<Id>{ 3 * i, 3 * i + 1, 3 * i + 2 };
                              }));
}

DataSet WithSomeReversed(const DataSet& surface)
{
  auto cells = CellsOf(surface.GetCellSet());
  for (Id cell = 1; cell < cells.Size(); cell += 4)
  {
    std::ranges::reverse(cells[cell]);
  }
  return MakeSurface(PointsOf(surface), cells);
}

constexpr Id SheetSide = 9;

/// The first half of the cells is a rough sheet, and the second a fin that stands on its middle row.
DataSet MakeFinnedSheet()
{
  constexpr Id side = SheetSide;
  const auto points =
    Tabulate(2 * side * side,
             [](Id i)
             {
               const auto x = static_cast<double>(i % side);
               const auto y = static_cast<double>(i / side % side);
               const double bump = 0.2 * Sin(x * x + 3 * y);
               return i < side * side ? Vec3f_64(x, y, bump) : Vec3f_64(x, 4, y + 0.2 * Sin(x * x + 12));
             });
  constexpr Id quads = (side - 1) * (side - 1);
  const auto makeTriangle = [](Id i)
  {
    const Id first = i / (2 * quads) * side * side + i / 2 % quads / (side - 1) * side + i / 2 % (side - 1);
    return i % 2 == 0 ? List<Id>{ first, first + 1, first + side }
                      : List<Id>{ first + 1, first + side + 1, first + side };
  };
  return MakeSurface(points, Tabulate(4 * quads, makeTriangle));
}

/// The largest distance between the corresponding corners of two surfaces with the same cells.
double CompareCorners(const DataSet& a, const DataSet& b)
{
  return Distance(NumbersOf(Loosened(a).GetCoordinateSystem()), NumbersOf(Loosened(b).GetCoordinateSystem()));
}

} // namespace

TEST_CASE("Pieces that touch are smoothed as one surface, and keep their own points")
{
  const DataSet ball = MakeBall(7);
  Smooth smooth;
  const DataSet whole = Apply(smooth, ball);
  REQUIRE(CompareCorners(whole, ball) > 1e-3);
  for (const DataSet& pieces : { Merged(SplitInTwo(ball)), Loosened(ball) })
  {
    const DataSet result = Apply(smooth, pieces);
    CHECK((CellsOf(result.GetCellSet()) == CellsOf(pieces.GetCellSet())));
    CHECK(IsPrintable(result));
    CHECK(CompareCorners(result, whole) < 1e-6);
  }
}

TEST_CASE("A piece that ends in the middle of another stays joined to it")
{
  const DataSet loose = MakeFinnedSheet();
  filter::clean_grid::CleanGrid clean;
  const DataSet joined = clean.Execute(loose);
  REQUIRE(joined.GetNumberOfPoints() == loose.GetNumberOfPoints() - SheetSide);

  Smooth smooth;
  const DataSet smoothed = Apply(smooth, loose);
  CHECK(CompareCorners(smoothed, loose) > 1e-2);
  CHECK(CompareCorners(smoothed, Apply(smooth, joined)) < 1e-6);
  CHECK(clean.Execute(smoothed).GetNumberOfPoints() == joined.GetNumberOfPoints());

  Decimate decimate;
  decimate.SetTargetFraction(0.3);
  const DataSet coarse = Apply(decimate, loose);
  CHECK(coarse.GetNumberOfCells() < loose.GetNumberOfCells() / 2);
  CHECK(FindEulerNumber(coarse) == 1);
}

TEST_CASE("A partition or a texture's patch that ends in the middle of another stays joined to it")
{
  DataSet loose = MakeFinnedSheet();
  // Whether the two pieces still have the whole row in common, and its edges.
  const auto isJoined = [](const DataSet& pieces)
  {
    filter::clean_grid::CleanGrid clean;
    const DataSet joined = clean.Execute(pieces);
    clean.SetMergePoints(false);
    return joined.GetNumberOfPoints() == clean.Execute(pieces).GetNumberOfPoints() - SheetSide &&
      FindEulerNumber(joined) == 1;
  };
  const DataSet smoothed = Merged(Smooth().Execute(SplitInTwo(loose)));
  CHECK(CompareCorners(smoothed, loose) > 1e-2);
  CHECK(isJoined(smoothed));

  Decimate decimate;
  decimate.SetTargetFraction(0.5);
  const DataSet ofPartitions = Merged(decimate.Execute(SplitInTwo(loose)));
  cont::Field texture = cont::make_FieldPoint(
    "uv",
    ToArray(Tabulate(loose.GetNumberOfPoints(), [](Id i) { return Vec2f_64(static_cast<double>(i)); })));
  texture.SetRole(cont::Field::Role::TextureCoordinates);
  loose.AddField(texture);
  for (const DataSet& coarse : { ofPartitions, Apply(decimate, loose) })
  {
    CHECK(coarse.GetNumberOfCells() <= loose.GetNumberOfCells() / 2);
    CHECK(isJoined(coarse));
  }
}

TEST_CASE("Smoothing keeps the volume of a surface however its cells are wound")
{
  const DataSet ball = MakeBall(7);
  Smooth smooth;
  CHECK(Distance(NumbersOf(Apply(smooth, WithSomeReversed(ball)).GetCoordinateSystem()),
                 NumbersOf(Apply(smooth, ball).GetCoordinateSystem())) < 1e-6);
}

TEST_CASE("Pieces that touch are decimated as one surface, but the seams of a texture stay")
{
  const DataSet ball = MakeBall(7);
  Decimate decimate;
  decimate.SetTargetCount(60);
  DataSet halves = Merged(SplitInTwo(ball));
  for (const DataSet& pieces : { halves, Loosened(ball) })
  {
    const DataSet result = Apply(decimate, pieces);
    CHECK((result.GetNumberOfCells() == 60 && FindEulerNumber(result) == 2));
    CHECK(IsPrintable(result));
  }

  const Id points = ball.GetNumberOfPoints();
  cont::Field texture = cont::make_FieldPoint(
    "uv", ToArray(Tabulate(2 * points, [&](Id i) { return Vec2f_64(i < points ? 0 : 1); })));
  texture.SetRole(cont::Field::Role::TextureCoordinates);
  halves.AddField(texture);
  decimate.SetTargetFraction(0.7);
  const DataSet textured = Apply(decimate, halves);
  CHECK(textured.GetNumberOfCells() < ball.GetNumberOfCells());
  CHECK(IsPrintable(textured));
  const auto uv = NumbersOf(textured.GetField("uv"));
  const auto isOfOneHalf = [&](const List<Id>& cell)
  { return uv[2 * cell[0]] == uv[2 * cell[1]] && uv[2 * cell[1]] == uv[2 * cell[2]]; };
  CHECK(std::ranges::all_of(CellsOf(textured.GetCellSet()), isOfOneHalf));
}

TEST_CASE("Partitions still fit together after smoothing and decimation")
{
  const DataSet ball = MakeBall(7);
  const DataSet smoothed = Merged(Smooth().Execute(SplitInTwo(ball)));
  CHECK(CompareCorners(smoothed, ball) > 1e-3);
  CHECK(IsPrintable(smoothed));
  Decimate decimate;
  decimate.SetTargetFraction(0.7);
  const DataSet coarse = Merged(decimate.Execute(SplitInTwo(ball)));
  CHECK(coarse.GetNumberOfCells() < ball.GetNumberOfCells());
  CHECK(IsPrintable(coarse));
}

TEST_CASE("Pieces that carry copies of each other's cells fit together after smoothing and decimation")
{
  const DataSet ball = MakeBall(7);
  const Id cells = ball.GetNumberOfCells();
  cont::PartitionedDataSet parts;
  for (const bool isFirst : { true, false })
  {
    DataSet part = MakeSurface(PointsOf(ball), CellsOf(ball.GetCellSet()));
    part.SetGhostCellField(
      ToArray(Tabulate(cells, [&](Id i) { return static_cast<UInt8>((i < cells / 2) != isFirst); })));
    parts.AppendPartition(part);
  }
  Smooth smooth;
  const DataSet smoothed = Apply(smooth, Merged(parts));
  REQUIRE(smoothed.GetNumberOfCells() == cells);
  CHECK(CompareCorners(smoothed, Apply(smooth, ball)) < 1e-6);
  CHECK(IsPrintable(Merged(smooth.Execute(parts))));

  Decimate decimate;
  decimate.SetTargetFraction(0.7);
  for (const DataSet& coarse : { Apply(decimate, Merged(parts)), Merged(decimate.Execute(parts)) })
  {
    CHECK(coarse.GetNumberOfCells() < cells);
    CHECK(IsPrintable(coarse));
  }
}

TEST_CASE("A flux refuses cells that are wound against each other, until their normals are found")
{
  const DataSet ball = MakeBall(7);
  filter::mesh_info::Flux flux;
  flux.SetUseCoordinateSystemAsField(true);
  // The divergence of the position is 3.
  const auto isRight = [&](const DataSet& surface)
  { return Abs(NumbersOf(Apply(flux, surface).GetField("Flux"))[0] - 3 * VolumeWithin(ball)) < 1e-12; };
  CHECK(isRight(Loosened(ball)));
  for (const DataSet& mixed : { WithSomeReversed(ball), Loosened(WithSomeReversed(ball)) })
  {
    CHECK_ERROR(ErrorFilterExecution, "wound against each other", flux.Execute(mixed));
    CHECK(isRight(
      filter::vector_analysis::SurfaceNormals().Execute(filter::clean_grid::CleanGrid().Execute(mixed))));
  }
}

TEST_CASE("A flux refuses partitions that are wound against each other")
{
  const DataSet ball = MakeBall(7);
  filter::mesh_info::Flux flux;
  flux.SetUseCoordinateSystemAsField(true);
  const auto fluxOf = [&](const cont::PartitionedDataSet& parts)
  { return NumbersOf(flux.Execute(parts).GetPartition(0).GetField("Flux"))[0]; };
  cont::PartitionedDataSet halves = SplitInTwo(ball);
  CHECK(Abs(fluxOf(halves) - 3 * VolumeWithin(ball)) < 1e-12);
  auto cells = CellsOf(halves.GetPartition(1).GetCellSet());
  std::ranges::for_each(cells, std::ranges::reverse);
  halves.ReplacePartition(1, Loosened(MakeSurface(PointsOf(ball), cells)));
  CHECK_ERROR(ErrorFilterExecution, "pieces that touch are wound against each other", flux.Execute(halves));

  // Two structured patches of the plane z = 1, from x = 0 to 2 and from there to 4.
  const auto makePatches = [](bool isMirrored)
  {
    cont::PartitionedDataSet patches;
    for (const bool isSecond : { false, true })
    {
      const auto place = [&](Id i)
      { return Vec3f_64(Id3(isSecond ? (isMirrored ? 4 - i % 3 : 2 + i % 3) : i % 3, i / 3, 1)); };
      DataSet patch;
      cont::CellSetStructured<2> quads;
      quads.SetPointDimensions(Id2(3, 3));
      patch.SetCellSet(quads);
      patch.AddCoordinateSystem("coords", ToArray(Tabulate(9, place)));
      patches.AppendPartition(patch);
    }
    return patches;
  };
  CHECK(Abs(fluxOf(makePatches(false)) - 8) < 1e-12);
  CHECK_ERROR(ErrorFilterExecution, "wound against each other", flux.Execute(makePatches(true)));
}

} // namespace testing::stitching
