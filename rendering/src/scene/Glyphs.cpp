#include "../Worklets.h"
#include "Shape.h"

namespace vtkmlike::rendering::internal
{
namespace
{

/// One glyph of size 1. An arrow points along z.
struct Pattern
{
  std::vector<Vec3f_64> Points;
  std::vector<Id> Ids;
  IdComponent Corners = 3;

  /// A surface through circles round z, each given by its radius and height.
  void Revolve(Id sides, Float64 firstAngle, const std::vector<Vec2f_64>& profile)
  {
    for (const Vec2f_64& circle : profile)
    {
      const Id first = std::ssize(Points);
      for (Id side = 0; side < sides; ++side)
      {
        const Float64 angle = firstAngle + TwoPi() * static_cast<Float64>(side) / static_cast<Float64>(sides);
        Points.emplace_back(circle[0] * Cos(angle), circle[0] * Sin(angle), circle[1]);
        if (first > 0)
        {
          const Id next = first + (side + 1) % sides;
          AddQuad(first + side - sides, next - sides, next, first + side);
        }
      }
    }
  }

  void AddQuad(Id a, Id b, Id c, Id d) { Ids.insert(Ids.end(), { a, b, c, a, c, d }); }
};

Pattern MakePattern(GlyphType type, const Setting& setting)
{
  Pattern pattern;
  if (type == GlyphType::Arrow)
  {
    pattern.Revolve(12, 0, { { 0, 0 }, { 0.04, 0 }, { 0.04, 0.65 }, { 0.12, 0.65 }, { 0, 1 } });
  }
  else if (type == GlyphType::Cube)
  {
    pattern.Revolve(4, Pi() / 4, { { Sqrt(2.0), -1 }, { Sqrt(2.0), 1 } });
    pattern.AddQuad(3, 2, 1, 0);
    pattern.AddQuad(4, 5, 6, 7);
  }
  else if (type == GlyphType::Quad)
  {
    pattern.Points = { -setting.Right - setting.Up, setting.Right - setting.Up, setting.Right + setting.Up,
                       setting.Up - setting.Right };
    pattern.AddQuad(0, 1, 2, 3);
  }
  else
  {
    pattern.Points = { { -1, 0, 0 }, { 1, 0, 0 }, { 0, -1, 0 }, { 0, 1, 0 }, { 0, 0, -1 }, { 0, 0, 1 } };
    pattern.Ids = { 0, 1, 2, 3, 4, 5 };
    pattern.Corners = 2;
  }
  return pattern;
}

/// The points of a glyph that is left out are NaN.
struct PlaceGlyphPoint : MapOnce
{
  using ControlSignature = void(FieldIn,
                                WholeArrayIn pattern,
                                AsPoint<WholeArrayIn> centres,
                                worklet::AsVector<WholeArrayIn>,
                                WholeArrayIn scales,
                                WholeArrayIn omitted,
                                FieldOut point,
                                FieldOut glyph);

  Float64 Size;
  bool IsTurned;

  template <typename Centres, typename Vectors>
  VTKMLIKE_EXEC void operator()(Id index,
                                const Portal<Vec3f_64>& pattern,
                                const Centres& centres,
                                const Vectors& vectors,
                                const Portal<Float32>& scales,
                                const Portal<UInt8>& omitted,
                                Vec3f_64& point,
                                Id& glyph) const
  {
    glyph = index / pattern.GetNumberOfValues();
    Vec3f_64 offset = pattern.Get(index % pattern.GetNumberOfValues());
    if (IsTurned)
    {
      const Vec3f_64 along = DirectionOf(vectors.Get(glyph));
      const Vec3f_64 side = Normal(Cross(along, Abs(along[0]) < 0.5 ? Vec3f_64(1, 0, 0) : Vec3f_64(0, 1, 0)));
      offset = offset[0] * side + offset[1] * Cross(along, side) + offset[2] * along;
    }
    const Float64 size = Size * (scales.GetNumberOfValues() > 0 ? scales.Get(glyph) : 1.0F);
    point = IsOmitted(omitted, glyph) ? Vec3f_64(Nan64()) : centres.Get(glyph) + size * offset;
  }
};

struct NumberGlyphCorner : MapOnce
{
  using ControlSignature = void(FieldIn, WholeArrayIn, FieldOut);
  using ExecutionSignature = _3(_1, _2);

  Id Points;

  VTKMLIKE_EXEC Id operator()(Id index, const Portal<Id>& pattern) const
  {
    return index / pattern.GetNumberOfValues() * Points + pattern.Get(index % pattern.GetNumberOfValues());
  }
};

} // namespace

Shape MakeGlyphs(const Shape& balls,
                 const UnknownArrayHandle& vectors,
                 GlyphType type,
                 const Setting& setting)
{
  const bool isTurned = type == GlyphType::Arrow;
  if (isTurned && !Range(2, 3).Contains(vectors.GetNumberOfComponentsFlat()))
  {
    throw cont::ErrorBadValue("Arrows need a field of two or three components.");
  }
  const Pattern pattern = MakePattern(type, setting);
  const Id points = std::ssize(pattern.Points);
  ArrayHandle<Vec3f_64> placed;
  ArrayHandle<Id> owners;
  Invoke(PlaceGlyphPoint{ {}, balls.Radius, isTurned }, ArrayHandleIndex(balls.GetCount() * points),
         cont::make_ArrayHandle(pattern.Points, CopyFlag::On), balls.Points,
         isTurned ? vectors : balls.Points, balls.Scales, balls.Skipped, placed, owners);

  Shape shape;
  shape.Points = placed;
  shape.Corners = pattern.Corners;
  shape.Ids = IdArray::UpTo(placed.GetNumberOfValues());
  Invoke(NumberGlyphCorner{ {}, points }, ArrayHandleIndex(balls.GetCount() * std::ssize(pattern.Ids)),
         cont::make_ArrayHandle(pattern.Ids, CopyFlag::On), shape.Ids);
  MarkDrawn(shape, {});
  if (balls.Values.IsValid())
  {
    shape.Values = PickValues(balls.Values, owners);
  }
  shape.Radius = balls.Radius / 6;
  shape.IsRadiusInPixels = false;
  shape.AreNormalsAtPoints = false;
  if (shape.Corners == 3)
  {
    shape.Normals = FindCornerNormals(shape);
  }
  return shape;
}

} // namespace vtkmlike::rendering::internal
