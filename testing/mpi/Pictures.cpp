// A picture of pieces is that of the whole.
#include "DataSets.h"

#include <vtkmlike/filter/contour/ClipWithField.h>
#include <vtkmlike/filter/contour/Contour.h>
#include <vtkmlike/mpi/Filters.h>
#include <vtkmlike/mpi/Render.h>

namespace testing
{
namespace
{

/// The largest difference of any level of any pixel.
int ComparePictures(const Team& team,
                    const mpi::DistributedDataSet& pieces,
                    const cont::DataSet& whole,
                    const rendering::Look& look)
{
  const rendering::RenderOptions options{
    .Size = { 61, 47 }, .View = Vec3f_64(-1, 2, -1.5), .FieldOfView = 50, .SamplesPerPixel = 4
  };
  const rendering::Picture found = mpi::Render(team.Ranks, { { pieces, look } }, options);
  const rendering::Picture expected = rendering::Render({ { whole, look } }, options);
  CHECK((!found.IsEmpty && found.Ranges == expected.Ranges));
  const List<Vec4ui_8> a = ToList(found.Pixels);
  const List<Vec4ui_8> b = ToList(expected.Pixels);
  int gap = 0;
  for (Id level = 0; level < 4 * a.Size(); ++level)
  {
    gap = Max(gap,
              Abs(a[level / 4][static_cast<IdComponent>(level % 4)] -
                  b[level / 4][static_cast<IdComponent>(level % 4)]));
  }
  return gap;
}

} // namespace

TEST_CASE("Surfaces have one process's pixels, and volumes nearly so")
{
  ForEachTeam(
    [](const Team& team)
    {
      for (const GridKind kind : { GridKind::Exact, GridKind::Rectilinear, GridKind::Curvilinear })
      {
        CAPTURE(kind);
        const mpi::DistributedDataSet pieces = MakePieces(team, kind, Id3(7, 6, 5));
        const cont::DataSet whole = MakeWhole(kind, Id3(7, 6, 5));
        CHECK(ComparePictures(team, pieces, whole, { .Field = "v", .Opacity = { 0.3, 1 }, .Edges = true }) ==
              0);

        // Neither result has duplicate cells, so the walls and the seams between its pieces must be found.
        filter::contour::ClipWithField clip;
        clip.SetActiveField("f");
        CHECK(ComparePictures(team, mpi::Execute(clip, pieces), clip.Execute(whole),
                              { .Field = "v", .Edges = true }) == 0);
        filter::contour::Contour contour;
        contour.SetActiveField("f");
        contour.SetIsoValue(0);
        contour.SetGenerateNormals(false);
        CHECK(ComparePictures(team, mpi::Execute(contour, pieces), contour.Execute(whole),
                              { .Field = "v" }) == 0);
        if (kind != GridKind::Curvilinear)
        {
          CHECK(
            ComparePictures(
              team, pieces, whole,
              { .As = rendering::Style::Volume, .Field = "f", .Opacity = { 0, 0.05 }, .Shading = false }) <=
            2);
        }
      }
    },
    2);
}

TEST_CASE("A picture that fails on one rank fails on all")
{
  ForEachTeam(
    [](const Team& team)
    {
      const mpi::DistributedDataSet pieces = MakePieces(team, GridKind::Exact, Id3(7, 6, 5));
      const rendering::RenderOptions options{ .Size = { 8, 8 } };
      const auto draw = [&](const rendering::Look& look) {
        mpi::Render(team.Ranks, std::vector(1, mpi::Layer{ pieces, look }), options);
      };
      CHECK_ERROR(ErrorBadValue, "absent", draw({ .Field = team.IsLast() ? "absent" : "f" }));
      CHECK_ERROR(ErrorBadValue, "their looks",
                  draw({ .As = team.IsLast() ? rendering::Style::Volume : rendering::Style::Surface }));
    },
    2);
}

} // namespace testing
