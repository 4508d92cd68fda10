#include "Annotations.h"
#include "Font.h"

#include <algorithm>

namespace vtkmlike::rendering::internal
{
namespace
{

constexpr Float64 ScaleSize = 27;

Range RangeAlong(const Bounds& box, IdComponent axis)
{
  return { box.MinCorner()[axis], box.MaxCorner()[axis] };
}

/// In units.
Float64 FindWidestLabel(const std::vector<Tick>& ticks)
{
  Float64 widest = 0;
  for (const Tick& tick : ticks)
  {
    widest = Max(widest, MeasureText(tick.Label) * ScaleSize);
  }
  return widest;
}

/// An edge of a box, and the direction on the screen that leads away from the box there.
struct OuterEdge
{
  Vec3f_64 From{ 0, 0, 0 };
  Vec3f_64 To{ 0, 0, 0 };
  Vec2f_64 Outwards{ 0, 0 };
  /// In pixels. It is 0 if no edge is seen whole.
  Float64 Length = 0;
};

/// The lowest of the four along an axis, or if they are nearly upright, the leftmost.
OuterEdge FindOuterEdge(const Projection& projection, const Bounds& box, IdComponent axis)
{
  OuterEdge best;
  Float64 farthest = NegativeInfinity64();
  for (int corner = 0; corner < 8; ++corner)
  {
    const Vec3f_64 from = CornerOf(box, corner);
    const Vec3f_64 to = CornerOf(box, corner | 1 << axis);
    const Vec2f_64 way = projection.ToPixels(to) - projection.ToPixels(from);
    const Vec2f_64 side = Normal(Vec2f_64(way[1], -way[0]));
    const Vec2f_64 outwards = (Abs(side[0]) > 0.97 ? side[0] : side[1]) > 0 ? -side : side;
    const Float64 distance = Dot(projection.ToPixels(from) - projection.ToPixels(box.Center()), outwards);
    if (distance > farthest)
    {
      farthest = distance;
      best = { from, to, outwards, Magnitude(way) };
    }
  }
  return best;
}

/// The rectangles of the labels so far, none of which may touch another.
class LabelPlaces
{
public:
  bool TryToAdd(const Vec2f_64& centre, const Vec2f_64& half)
  {
    const Bounds place(centre[0] - half[0], centre[0] + half[0], centre[1] - half[1], centre[1] + half[1], 0,
                       0);
    if (std::ranges::any_of(Taken,
                            [&](const Bounds& other) { return other.Intersection(place).IsNonEmpty(); }))
    {
      return false;
    }
    Taken.push_back(place);
    return true;
  }

private:
  std::vector<Bounds> Taken;
};

} // namespace

void DrawAxes(Overlay& overlay, const Projection& projection, const Color& ink)
{
  const Float64 unit = FindUnit(overlay.GetSize());
  const Vec2f_64 origin(AxesRoom / 2 * unit);
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    const Vec2f_64 seen(projection.ToView.Axes[0][axis], Normal(projection.ToView.Axes[1])[axis]);
    // One that points nearly at the eye would put its letter on the others.
    if (Magnitude(seen) < 0.25)
    {
      continue;
    }
    const Vec2f_64 tip = origin + 60 * unit * seen;
    const Vec2f_64 along = Normal(seen) * unit;
    const Vec2f_64 side(along[1], -along[0]);
    overlay.Stroke({ origin, tip, tip - 10.0 * along + 4.0 * side, tip, tip - 10.0 * along - 4.0 * side },
                   1.2 * RuleWidth * unit, ink);
    overlay.Write(std::string(1, "xyz"[axis]), tip + 20.0 * along, { 0, -0.3 }, LabelSize * unit, ink);
  }
}

void DrawScales(Overlay& overlay, const Projection& projection, const Bounds& box, const Color& ink)
{
  const Float64 unit = FindUnit(overlay.GetSize());
  LabelPlaces places;
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    const OuterEdge edge = FindOuterEdge(projection, box, axis);
    if (!(edge.Length > 70 * unit))
    {
      continue;
    }
    const Vec2f_64 out = edge.Outwards;
    const Float64 pitch =
      Abs(out[1]) * FindWidestLabel(ChooseTicks(RangeAlong(box, axis), 6)) + 2.2 * ScaleSize;
    const std::vector<Tick> ticks =
      ChooseTicks(RangeAlong(box, axis), Clamp(edge.Length / (pitch * unit), 2.0, 8.0));
    // How far out the middle of a rectangle lies whose rim is at the edge.
    const auto clear = [&](const Vec2f_64& half) { return Dot(Abs(out), half); };
    const Vec2f_64 widest = Vec2f_64(FindWidestLabel(ticks), CapitalHeight * ScaleSize) * (unit / 2);
    for (const Tick& tick : ticks)
    {
      const Vec2f_64 place = projection.ToPixels(edge.From + (edge.To - edge.From) * tick.Place);
      const Vec2f_64 half(MeasureText(tick.Label) * ScaleSize * unit / 2, widest[1]);
      const Vec2f_64 centre = place + out * (2 * TickLength * unit + clear(half));
      overlay.Stroke({ place, place + out * (TickLength * unit) }, RuleWidth * unit, ink);
      if (places.TryToAdd(centre, half + 4 * unit))
      {
        overlay.Write(tick.Label, centre, { 0, 0 }, ScaleSize * unit, ink);
      }
    }
    const Vec2f_64 middle = projection.ToPixels(edge.From / 2.0 + edge.To / 2.0);
    overlay.Write(std::string(1, "xyz"[axis]),
                  middle + out * ((2 * TickLength + LabelSize) * unit + 2 * clear(widest)), { 0, -0.3 },
                  LabelSize * unit, ink);
  }
}

Vec2f_64 FindScaleRoom(const Bounds& box)
{
  Float64 widest = 0;
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    widest = Max(widest, FindWidestLabel(ChooseTicks(RangeAlong(box, axis), 8)));
  }
  return { widest + 100, 125 };
}

} // namespace vtkmlike::rendering::internal
