// One item for each primitive draws it if it is small, and otherwise cuts it into tiles for a second launch.
// A sample is shaded only if it is the nearest so far.
#include "../Worklets.h"
#include "Draw.h"
#include "Primitives.h"
#include "Sample.h"

#include <vtkmlike/cont/AtomicArray.h>
#include <vtkmlike/worklet/ScatterCounting.h>

namespace vtkmlike::rendering::internal
{
namespace
{

struct ProjectPoint : MapOnce
{
  using ControlSignature = void(AsPoint<FieldIn>, FieldOut);
  using ExecutionSignature = _2(_1);

  Frame ToView;

  VTKMLIKE_EXEC Vec3f_32 operator()(const Vec3f_64& point) const { return ToView.Map(point); }
};

/// A tile has some rows, and the same share of each. So a thin, slanting primitive costs its length, and not
/// the box round it.
struct Tiling
{
  /// Rows up to this long are quicker to try whole than to narrow down.
  static constexpr Int32 ShortRow = 12;
  static constexpr Int32 SmallArea = 192;
  static constexpr Int32 TileArea = 512;
  static constexpr Int32 LongestShare = 128;

  Int32 Rows;
  Int32 Shares = 1;
  /// 0 if it is small.
  Int32 Tiles = 0;

  template <typename Primitive>
  VTKMLIKE_INLINE Tiling(const Primitive& primitive, const Projection& screen)
    : Rows(primitive.Covered.End[1] - primitive.Covered.First[1])
  {
    const Int32 height = Rows;
    const Int32 width = primitive.Covered.End[0] - primitive.Covered.First[0];
    if (Id{ width } * height > SmallArea)
    {
      const auto row =
        static_cast<Int32>(Lesser(primitive.FindLongestRow(screen), static_cast<Float64>(width)));
      Shares = (row + LongestShare - 1) / LongestShare;
      Rows = Min(TileArea * Shares / row, 128);
      Tiles = (height + Rows - 1) / Rows * Shares;
    }
  }
};

/// A placed shape and where it is drawn, in a kernel.
struct Brush
{
  Projection Screen;
  Pass Now;

  IdComponent Corners;
  IdArray::ReadPortalType Ids;
  Portal<Vec3f_32> Points;
  Portal<UInt8> Skipped;
  Portal<Float32> Scales;
  /// In view space, at W = 1 if it grows with W.
  Float64 Radius;
  bool IsRadiusInPixels;

  Portal<Vec3f_32> Normals;
  Vec<Vec3f_32, 3> Turn;
  Portal<Float32> ToneList;
  Portal<Swatch> Palette;
  bool AreNormalsAtPoints;
  bool AreTonesAtPoints;
  bool AreLabels;
  bool IsLit;

  exec::AtomicArrayExecutionObject<UInt64> Samples;
  exec::AtomicArrayExecutionObject<Id> Counts;
  Portal<Id> Starts;
  ArrayHandle<UInt64>::WritePortalType Fragments;

  /// What a primitive's corners give its samples. Most that are tiny are never seen, so it is loaded late.
  struct Paint
  {
    bool IsLoaded = false;
    Vec3f_32 Tones{ Tones::First };
    Vec<Vec3f_32, 3> Normals{};
  };

  /// Draws one tile; or with -1, all of a small primitive. Returns the number of tiles.
  template <typename Primitive>
  VTKMLIKE_INLINE Int32 Draw(Id index, Int32 tile) const
  {
    if (IsOmitted(Skipped, index))
    {
      return 0;
    }
    const Id first = index * Corners;
    const Id3 ids = Corners == 1
      ? Id3(index)
      : Id3(Ids.Get(first), Ids.Get(first + 1), Ids.Get(first + Primitive::Corners - 1));
    const Vec<Vec3f_32, 3> points(Points.Get(ids[0]), Points.Get(ids[1]), Points.Get(ids[2]));
    const Primitive primitive(points,
                              Primitive::Corners == 2
                                ? Vec2f_64(GetRadius(ids[0], points[0]), GetRadius(ids[1], points[1]))
                                : Vec2f_64(0),
                              Screen);
    const Footprint& box = primitive.Covered;
    if (box.IsEmpty())
    {
      return 0;
    }
    const Tiling tiling(primitive, Screen);
    if (tile < 0 && tiling.Tiles > 0)
    {
      return tiling.Tiles;
    }
    const Int32 share = tile < 0 ? 0 : tile % tiling.Shares;
    const Int32 bottom = box.First[1] + (tile < 0 ? 0 : tile / tiling.Shares * tiling.Rows);
    Paint paint;
    for (Int32 y = bottom, top = Min(bottom + tiling.Rows, box.End[1]); y < top; ++y)
    {
      Vec2i_32 columns(box.First[0], box.End[0]);
      if (tile >= 0 && columns[1] - columns[0] > Tiling::ShortRow)
      {
        const Vec2f_64 span = primitive.FindSpan(y, Screen);
        columns = Footprint::Cut(span[0], span[1], columns[0], columns[1]);
      }
      // A row's shares take turns, so that a GPU's neighbouring threads touch neighbouring samples.
      for (Int32 x = columns[0] + share; x < columns[1]; x += tiling.Shares)
      {
        if (Hit hit; primitive.Meet(Screen.GetU(x), Screen.GetV(y), Screen, hit) &&
            hit.Depth >= Screen.Near && hit.Depth <= Screen.Far)
        {
          Keep<Primitive::Corners>(x, y, hit,
                                   [&]() -> const Paint&
                                   {
                                     if (!paint.IsLoaded)
                                     {
                                       paint = LoadPaint<Primitive::Corners>(index, ids, points);
                                     }
                                     return paint;
                                   });
        }
      }
    }
    return 0;
  }

  VTKMLIKE_INLINE Float64 GetRadius(Id id, const Vec3f_32& point) const
  {
    return Radius *
      (IsRadiusInPixels ? Screen.GetW(point[2]) : (Scales.GetNumberOfValues() > 0 ? Scales.Get(id) : 1.0F));
  }

  template <IdComponent Count>
  VTKMLIKE_INLINE Paint LoadPaint(Id index, const Id3& ids, const Vec<Vec3f_32, 3>& points) const
  {
    Paint paint;
    paint.IsLoaded = true;
    if (ToneList.GetNumberOfValues() > 0)
    {
      paint.Tones = AreTonesAtPoints
        ? Vec3f_32(ToneList.Get(ids[0]), ToneList.Get(ids[1]), ToneList.Get(ids[2]))
        : Vec3f_32(ToneList.Get(index));
    }
    if (Count == 3 && IsLit)
    {
      const Vec3f_64 across = Cross(Vec3f_64(points[1] - points[0]), Vec3f_64(points[2] - points[0]));
      const Float64 away = Screen.IsPerspective ? Dot(across, Vec3f_64(points[0])) : across[2];
      const Vec3f_32 facing = across * ((away > 0 ? -1 : 1) / Magnitude(across));
      paint.Normals = Vec<Vec3f_32, 3>(facing);
      if (Normals.GetNumberOfValues() == 0)
      {
        return paint;
      }
      VTKMLIKE_UNROLL
      for (IdComponent corner = 0; corner < 3; ++corner)
      {
        const Vec3f_32 given = Normals.Get(AreNormalsAtPoints ? ids[corner] : 3 * index + corner);
        const Vec3f_32 normal =
          Vec3f_32(Dot(Turn[0], given), Dot(Turn[1], given), Dot(Turn[2], given)) * (1 / Magnitude(given));
        // One that lies nearly in the triangle, or is not finite, says nothing about it.
        const Float32 cosine = Dot(normal, facing);
        paint.Normals[corner] =
          Abs(cosine) > 0.3F && Abs(cosine) < 2 ? (cosine < 0 ? -normal : normal) : facing;
      }
    }
    return paint;
  }

  template <IdComponent Count, typename Load>
  VTKMLIKE_INLINE void Keep(Int32 x, Int32 y, const Hit& hit, const Load& load) const
  {
    const Id at = Screen.GetSampleIndex(x, y);
    const UInt32 level = Screen.ToLevel(hit.Depth);
    if (level + (Now == Pass::Opaque ? 0U : 1U) > Sample{ Samples.Get(at, Relaxed) }.GetLevel())
    {
      return;
    }
    const Id pixel =
      Now == Pass::Opaque ? 0 : Id{ y / Screen.PerPixel } * Screen.Size[0] + x / Screen.PerPixel;
    if (Now == Pass::Count)
    {
      Counts.Add(pixel, 1, Relaxed);
      return;
    }
    const Paint& paint = load();
    const Vec3f_32& w = hit.Weights;
    const Vec3f_32& tones = paint.Tones;
    const Float32 nearest = w[0] >= Greater(w[1], w[2]) ? tones[0] : (w[1] >= w[2] ? tones[1] : tones[2]);
    const Swatch swatch = Palette.Get(Tones::ToIndex(
      AreLabels ? nearest : tones[0] + w[1] * (tones[1] - tones[0]) + w[2] * (tones[2] - tones[0])));
    UInt32 color = swatch.Bits;
    UInt32 note = Sample::Unlit;
    Float32 opacity = swatch.Opacity;
    if (IsLit)
    {
      const Vec3f_32 sum = Count == 2 ? hit.Normal
                                      : paint.Normals[0] + w[1] * (paint.Normals[1] - paint.Normals[0]) +
          w[2] * (paint.Normals[2] - paint.Normals[0]);
      const Float32 length = Magnitude(sum);
      const Vec3f_32 normal = length > 0 ? sum * (1 / length) : Vec3f_32(0, 0, -1);
      color = PackColor(Light(UnpackColor(color), normal));
      note = Sample::NoteNormal(normal);
      // A ray that slants through a film goes through more of it, which shows the outline of a clear surface.
      opacity =
        Now == Pass::Opaque ? 1 : opacity / (opacity + (1 - opacity) * Lesser(Abs(normal[2]) + 0.05F, 1.0F));
    }
    if (Now == Pass::Opaque)
    {
      Samples.Min(at, Sample::Of(level, note, color).Bits, Relaxed);
      return;
    }
    note = Sample::NoteFragment(y % Screen.PerPixel * Screen.PerPixel + x % Screen.PerPixel,
                                Lesser(opacity, 1.0F));
    Fragments.Set(Starts.Get(pixel) + Counts.Add(pixel, -1, Relaxed) - 1,
                  Sample::Of(level, note, color).Bits);
  }
};

struct BrushObject : cont::ExecutionObjectBase
{
  const Placed* Drawn;
  const Projection* Screen;
  Pass Now;
  const Surfaces* Target;
  const ArrayHandle<Id>* Counts;

  Brush PrepareForExecution(cont::DeviceAdapterId device, cont::Token& token) const
  {
    const Shape& shape = *Drawn->Whole;
    const Frame& view = Screen->ToView;
    return { .Screen = *Screen,
             .Now = Now,
             .Corners = shape.Corners,
             .Ids = shape.Ids.PrepareForInput(device, token),
             .Points = Drawn->Points.PrepareForInput(device, token),
             .Skipped = shape.Skipped.PrepareForInput(device, token),
             .Scales = shape.Scales.PrepareForInput(device, token),
             .Radius = shape.IsRadiusInPixels ? shape.Radius * Screen->PerPixel * Screen->Pitch
                                              : shape.Radius / view.Unit,
             .IsRadiusInPixels = shape.IsRadiusInPixels,
             .Normals = shape.Normals.PrepareForInput(device, token),
             .Turn = { view.Axes[0], Normal(view.Axes[1]), view.Axes[2] },
             .ToneList = Drawn->Tones.PrepareForInput(device, token),
             .Palette = Drawn->Palette.PrepareForInput(device, token),
             .AreNormalsAtPoints = shape.AreNormalsAtPoints,
             .AreTonesAtPoints = shape.AreValuesAtPoints,
             .AreLabels = Drawn->AreLabels,
             .IsLit = Drawn->IsLit,
             .Samples = cont::AtomicArray<UInt64>(Target->Samples).PrepareForExecution(device, token),
             .Counts = cont::AtomicArray<Id>(*Counts).PrepareForExecution(device, token),
             .Starts = Target->Starts.PrepareForInput(device, token),
             .Fragments = Target->Fragments.PrepareForInPlace(device, token) };
  }
};

template <typename Primitive>
struct DrawSmall : MapOnce
{
  using ControlSignature = void(FieldIn, ExecObject, FieldOut);
  using ExecutionSignature = _3(_1, _2);

  VTKMLIKE_EXEC Int32 operator()(Id index, const Brush& brush) const
  {
    return brush.Draw<Primitive>(index, -1);
  }
};

template <typename Primitive>
struct DrawTile : MapOnce
{
  using ControlSignature = void(FieldIn, ExecObject);
  using ExecutionSignature = void(_1, _2, VisitIndex);
  using ScatterType = worklet::ScatterCounting;

  VTKMLIKE_EXEC void operator()(Id index, const Brush& brush, IdComponent tile) const
  {
    brush.Draw<Primitive>(index, Max(tile, 0));
  }
};

template <typename Primitive>
void DrawPrimitives(Id count, const BrushObject& brush)
{
  ArrayHandle<Int32> tiles;
  Invoke(DrawSmall<Primitive>{}, ArrayHandleIndex(count), brush, tiles);
  Invoke(DrawTile<Primitive>{}, worklet::ScatterCounting(tiles), ArrayHandleIndex(count), brush);
}

} // namespace

ArrayHandle<Vec3f_32> ProjectPoints(const UnknownArrayHandle& points, const Projection& projection)
{
  ArrayHandle<Vec3f_32> projected;
  Invoke(ProjectPoint{ {}, projection.ToView }, points, projected);
  return projected;
}

void Rasterize(const Placed& shape,
               const Projection& projection,
               Pass pass,
               const Surfaces& surfaces,
               const ArrayHandle<Id>& counts)
{
  const BrushObject brush{ {}, &shape, &projection, pass, &surfaces, &counts };
  (shape.Whole->Corners == 3 ? DrawPrimitives<Triangle> : DrawPrimitives<Tube>)(shape.Whole->GetCount(),
                                                                                brush);
}

} // namespace vtkmlike::rendering::internal
