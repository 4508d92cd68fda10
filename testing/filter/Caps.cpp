// Contours that are closed at the mesh's outer faces.
#include "Shells.h"

#include <vtkmlike/cont/ArrayHandleImagePointCoordinates.h>
#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/filter/contour/Contour.h>

#include <algorithm>

namespace testing
{

namespace
{

using filter::contour::ContourCaps;

filter::contour::Contour MakeCapped(ContourCaps caps, double level, bool flips = false)
{
  filter::contour::Contour contour;
  contour.SetActiveField("f");
  contour.SetIsoValue(level);
  contour.SetCaps(caps);
  contour.SetFlipNormals(flips);
  return contour;
}

DataSet WithLevels(const DataSet& data, Id levels)
{
  Random random(static_cast<UInt64>(levels));
  return WithField(data, [&](const Vec3f_64&) { return static_cast<double>(random.Below(levels)); });
}

/// The two sides of a level are each closed, face as they are asked to, and fill the mesh between them.
void CheckBothSides(const DataSet& data, double level, double volume)
{
  for (const bool flips : { false, true })
  {
    auto above = MakeCapped(ContourCaps::Above, level, flips);
    auto below = MakeCapped(ContourCaps::Below, level, flips);
    const DataSet high = Apply(above, data);
    const DataSet low = Apply(below, data);
    const double sign = flips ? 1 : -1;
    CHECK(IsPrintable(high));
    CHECK(IsPrintable(low));
    CHECK(sign * VolumeWithin(high) > 0);
    CHECK(sign * VolumeWithin(low) < 0);
    CHECK(Abs(sign * (VolumeWithin(high) - VolumeWithin(low)) / volume - 1) < 1e-4);
  }
}

} // namespace

TEST_CASE("A capped contour of noise is a closed manifold, also where samples equal the level")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    for (const Id levels : { 3, 1001 })
    {
      CAPTURE(kind, levels);
      CheckBothSides(WithLevels(MakeBox(kind, Id3(5, 4, 4)), levels), static_cast<double>(levels - 1) / 2, 1);
    }
  }
}

TEST_CASE("Caps suit mirrored and turned grids, and floats that are far from the origin")
{
  const Id3 size(34, 3, 4);
  for (const double hand : { 1, -1 })
  {
    DataSet image = WithLevels(MakeBox(MeshKind::Uniform, size), 3);
    const ImagePlacement place{ Vec3f_64(7),
                                Vec3f_64(0.5, 2, 3),
                                { { 0.96, 0.28, 0 }, { -0.28, 0.96, 0 }, { 0, 0, hand } } };
    image.AddPointField(image.GetCoordinateSystemName(), cont::ArrayHandleImagePointCoordinates(size, place));
    CheckBothSides(image, 1, 33 * 2 * 3 * 3);
  }
  CheckBothSides(WithLevels(cont::DataSetBuilderUniform::Create(Id3(4), Vec3f_32(50000), Vec3f_32(1)), 3), 1,
                 27);
}

TEST_CASE("Caps have the fields of their cells, and normals that follow the winding")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    for (const ContourCaps caps : { ContourCaps::Above, ContourCaps::Below })
    {
      for (const int options : { 0, 1, 2, 5 })
      {
        CAPTURE(kind, caps, options);
        const DataSet data = WithCellIds(WithField(MakeBox(kind, Id3(4)), Linear));
        auto contour = MakeCapped(caps, 2.71, (options & 1) != 0);
        contour.SetMergeDuplicatePoints((options & 2) == 0);
        contour.SetComputeFastNormals((options & 4) != 0);
        contour.SetStoreIsoValues((options & 1) != 0);
        const DataSet shell = Apply(contour, data);
        const auto points = PointsOf(shell);
        CHECK(Distance(NumbersOf(shell.GetField("f")),
                       Tabulate(points.Size(), [&](Id i) { return Linear(points[i]); })) < 0.01);
        CHECK(CompareNormalsWithWinding(shell) > 0.3);

        const auto corners = PointsOf(data);
        const auto solids = CellsOf(data.GetCellSet());
        const auto sources = NumbersOf(shell.GetField("cell"));
        bool liesInSource = true;
        for (Id triangle = 0; const List<Id>& cell : CellsOf(shell.GetCellSet()))
        {
          Bounds bounds;
          for (const Id corner : solids[static_cast<Id>(sources[triangle++])])
          {
            bounds.Include(corners[corner] - 1e-9);
            bounds.Include(corners[corner] + 1e-9);
          }
          liesInSource =
            liesInSource && bounds.Contains((points[cell[0]] + points[cell[1]] + points[cell[2]]) / 3.0);
        }
        CHECK(liesInSource);
      }
    }
  }
}

TEST_CASE("Each of several values gets its own caps, even one that no cell crosses")
{
  for (const MeshKind kind : { MeshKind::Uniform, MeshKind::Mixed })
  {
    auto contour = MakeCapped(ContourCaps::Above, 0, true);
    contour.SetIsoValues({ -1, 0.3, 0.8, 2 });
    const DataSet shells =
      Apply(contour, WithField(MakeBox(kind, Id3(4)), [](const Vec3f_64& p) { return p[0]; }));
    CHECK(UnmatchedEdges(shells).empty());
    CHECK(Abs(VolumeWithin(shells) - (1 + 0.7 + 0.2)) < 1e-3);
  }
}

TEST_CASE("Caps close a contour beside hidden cells and NaN")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    for (const bool hides : { false, true })
    {
      CAPTURE(kind, hides);
      DataSet data = WithLevels(MakeBox(kind, Id3(5)), 3);
      const Id middle = 62;
      List<double> values = NumbersOf(data.GetField("f"));
      values[middle] = hides ? 0 : Nan64();
      data.AddPointField("f", values);
      if (hides)
      {
        data.AddPointField(
          cont::Field::GhostsName,
          Tabulate(values.Size(), [&](Id i) { return static_cast<UInt8>(i == middle ? 2 : 0); }));
      }
      double volume = 0;
      const auto measures = MeasuresOf(data);
      for (Id index = 0; const List<Id>& cell : CellsOf(data.GetCellSet()))
      {
        volume += std::ranges::count(cell, middle) == 0 ? Abs(measures[index]) : 0;
        ++index;
      }
      auto below = MakeCapped(ContourCaps::Below, 1);
      const DataSet high = MakeShell(data, 1);
      const DataSet low = Apply(below, data);
      CHECK(IsPrintable(high));
      CHECK(IsPrintable(low));
      // The faces round the hole may be warped, and the caps cut across those.
      CHECK(Abs(VolumeWithin(high) + VolumeWithin(low) - volume) < 0.01);
    }
  }
}

} // namespace testing
