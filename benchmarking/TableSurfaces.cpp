// The rows of the filters' table that take a scan to a printable surface. The peer lacks these filters.
#include "portable/Table.h"

#include <vtkmlike/filter/connected_components/KeepComponents.h>
#include <vtkmlike/filter/contour/Contour.h>
#include <vtkmlike/filter/geometry_refinement/Decimate.h>
#include <vtkmlike/filter/geometry_refinement/Smooth.h>

namespace benchmarking
{

namespace
{

using namespace vtkmlike::filter;

bool IsNearLevel(const Vec3f_64& place)
{
  return std::abs(GyroidAt(place) - Level) < 0.04 * Amplitude;
}

bool IsOnSide(const Vec3f_64& place)
{
  const auto isAtEnd = [](double x) { return x < 1e-3 || x > Width - 1e-3; };
  return isAtEnd(place[0]) || isAtEnd(place[1]) || isAtEnd(place[2]);
}

/// The share of the cube's sides on which the gyroid is above the level. All six are alike.
double FindCappedShare()
{
  const auto along = [](Id step) { return (static_cast<double>(step) + 0.5) * Width / 1009; };
  return ShareOf(1009 * 1009,
                 [&](Id i) { return GyroidAt(Vec3f_64(along(i % 1009), along(i / 1009), 0)) > Level; });
}

bool IsCapped(const Outcome& o)
{
  return HasField(o) &&
    Covers(o, LevelArea + 6 * Width * Width * FindCappedShare(),
           [](const Vec3f_64& place)
           { return IsNearLevel(place) || (IsOnSide(place) && GyroidAt(place) > Level); });
}

bool IsSmoothed(const Outcome& o)
{
  const Numbers before = ReadNumbers(o.Input.GetCoordinateSystem());
  const Numbers after = ReadNumbers(o.Output.GetCoordinateSystem());
  return ShareOf(o.Input.GetNumberOfPoints(), [&](Id point) { return before(point, 0) != after(point, 0); }) >
    0.9 &&
    Covers(o, LevelArea, IsNearLevel);
}

bool IsDecimated(const Outcome& o)
{
  const Id spare = o.Input.GetNumberOfCells() / 10 - o.Output.GetNumberOfCells();
  const auto level = [](const Vec3f_64&, int) { return Level; };
  return (spare == 0 || spare == 1) && IsNear(o, o.Output.GetField("f"), 1, 0.01 * Amplitude, level) &&
    Covers(o, LevelArea, IsNearLevel);
}

/// The cube's edges cut a few scraps off the gyroid.
bool IsLargest(const Outcome& o)
{
  return o.Output.GetNumberOfCells() < o.Input.GetNumberOfCells() && HasField(o) &&
    Covers(o, LevelArea, IsNearLevel);
}

bool AddSurfaceRows()
{
  using connected_components::KeepComponents;
  using namespace geometry_refinement;
  const auto cap = [](contour::Contour& filter)
  {
    filter.SetIsoValue(Level);
    filter.SetCaps(contour::ContourCaps::Above);
  };
  AddRow(Grid(),
         { "capped_contour", OneType, Content::AtPoints, ReadsAll, Make<contour::Contour>(cap), IsCapped });
  AddRow(Surface(),
         { "largest_component", OneType, Content::AtPoints, ReadsAll,
           Make<KeepComponents>([](auto& f) { f.SetLargest(1); }), IsLargest });
  AddRow(Surface(),
         { "smooth", OneType, Content::AtPoints, ReadsCells | ReadsPoints, Make<Smooth>(), IsSmoothed });
  AddRow(Surface(), { "decimate", OneType, Content::AtPoints, ReadsAll, Make<Decimate>(), IsDecimated });
  return true;
}

const bool AreSurfaceRowsAdded = AddSurfaceRows();

} // namespace

} // namespace benchmarking
