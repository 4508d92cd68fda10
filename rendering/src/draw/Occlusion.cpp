// Judges how much light the surfaces nearby keep from each pixel, by their depths alone.
#include "Pixel.h"

namespace vtkmlike::rendering::internal
{
namespace
{

VTKMLIKE_EXEC Id FindMiddleSample(const Vec2i_32& pixel, const Projection& screen)
{
  const Vec2i_32 middle = pixel * screen.PerPixel + screen.PerPixel / 2;
  return screen.GetSampleIndex(middle[0], middle[1]);
}

/// Infinite where nothing is lit, so that lines and outlines cast no shade.
struct FindPixelDepth : MapOnce
{
  using ControlSignature = void(FieldIn, WholeArrayIn, FieldOut);
  using ExecutionSignature = _3(_1, _2);

  Projection Screen;

  VTKMLIKE_EXEC Float32 operator()(Id index, const Portal<UInt64>& samples) const
  {
    const Sample sample{ samples.Get(FindMiddleSample(ToPixel(index, Screen), Screen)) };
    return sample.IsLit() ? static_cast<Float32>(Screen.FromLevel(sample.GetLevel())) : Infinity32();
  }
};

/// Gives what a pixel's sRGB colour is multiplied by.
struct FindOpenness : MapOnce
{
  using ControlSignature =
    void(FieldIn, WholeArrayIn samples, WholeArrayIn depths, WholeArrayIn taps, FieldOut);
  using ExecutionSignature = _5(WorkIndex, _1, _2, _3, _4);

  Projection Screen;
  /// How far away, in pixels, a surface can still keep light from another.
  Float32 Reach;

  VTKMLIKE_EXEC Float32 operator()(Id index,
                                   Float32 depth,
                                   const Portal<UInt64>& samples,
                                   const Portal<Float32>& depths,
                                   const Portal<Vec2i_32>& taps) const
  {
    if (depth == Infinity32())
    {
      return 1;
    }
    const Vec2i_32 pixel = ToPixel(index, Screen);
    const auto pitch = static_cast<Float32>(Screen.Pitch * Screen.PerPixel);
    const Float32 scale = 1 / (pitch * Screen.GetW(depth));
    const Float32 growth = Screen.IsPerspective ? pitch : 0;
    const Vec2f_32 aside = Vec2f_64(pixel) - Screen.Middle / static_cast<Float64>(Screen.PerPixel);
    // From here to the surface that is a step away, in the widths of a pixel here.
    const auto findWay = [&](const Vec2i_32& step)
    {
      const Vec2i_32 other = Min(Max(pixel + step, Vec2i_32(0)), Screen.Size - 1);
      const Float32 rise = (depths.Get(other[1] * Screen.Size[0] + other[0]) - depth) * scale;
      const Vec2f_32 flat = Vec2f_32(step) + (aside + Vec2f_32(step)) * (rise * growth);
      return Vec3f_32(flat[0], flat[1], rise);
    };
    const auto findTangent = [&](const Vec2i_32& step)
    {
      const Vec3f_32 ahead = findWay(step);
      const Vec3f_32 behind = -findWay(-step);
      return Abs(ahead[2]) < Abs(behind[2]) ? ahead : behind;
    };
    // A surface's own facets lie below one or the other of these.
    const Vec3f_32 smooth = Sample{ samples.Get(FindMiddleSample(pixel, Screen)) }.GetNormal();
    const Vec3f_32 across = Normal(Cross(findTangent({ 0, 1 }), findTangent({ 1, 0 })));
    const Vec3f_32 facing = AreFinite(across) ? across : smooth;

    // What is this low over the horizon may still be its own.
    constexpr Float32 lowest = 0.15F;
    const Float32 fading = 1 / (Reach * Reach);
    Float32 blocked = 0;
    for (Id tap = 0; tap < taps.GetNumberOfValues(); ++tap)
    {
      const Vec3f_32 way = findWay(taps.Get(tap));
      const Float32 squared = Dot(way, way);
      const Float32 height = Lesser(Dot(way, smooth), Dot(way, facing)) - 1;
      if (height > 0 && height * height > lowest * lowest * (squared + 1) && squared < Infinity32())
      {
        blocked += (height / Sqrt(squared + 1) - lowest) / (1 + squared * fading);
      }
    }
    return 1 / Sqrt(1 + 5 * blocked / static_cast<Float32>(taps.GetNumberOfValues()));
  }
};

/// A sample at an edge takes the openness of the pixel beside it that is nearest to it in depth.
struct DarkenPixel : MapOnce
{
  using ControlSignature = void(FieldIn, WholeArrayIn depths, WholeArrayIn openness, WholeArrayInOut samples);

  Projection Screen;

  template <typename Samples>
  VTKMLIKE_EXEC void operator()(Id index,
                                const Portal<Float32>& depths,
                                const Portal<Float32>& openness,
                                const Samples& samples) const
  {
    const Vec2i_32 pixel = ToPixel(index, Screen);
    const Vec2i_32 first = pixel * Screen.PerPixel;
    for (Int32 y = first[1]; y < first[1] + Screen.PerPixel; ++y)
    {
      for (Int32 x = first[0]; x < first[0] + Screen.PerPixel; ++x)
      {
        const Sample sample{ samples.Get(Screen.GetSampleIndex(x, y)) };
        if (!sample.IsLit())
        {
          continue;
        }
        const auto depth = static_cast<Float32>(Screen.FromLevel(sample.GetLevel()));
        const Float32 near = static_cast<Float32>(4 * Screen.Pitch * Screen.PerPixel) * Screen.GetW(depth);
        Id best = index;
        Float32 gap = Abs(depths.Get(index) - depth);
        for (Int32 side = 0; side < 9 && gap > near; ++side)
        {
          const Vec2i_32 other =
            Min(Max(pixel + Vec2i_32(side % 3 - 1, side / 3 - 1), Vec2i_32(0)), Screen.Size - 1);
          const Id at = other[1] * Screen.Size[0] + other[0];
          best = Abs(depths.Get(at) - depth) < gap ? at : best;
          gap = Lesser(Abs(depths.Get(at) - depth), gap);
        }
        samples.Set(
          Screen.GetSampleIndex(x, y),
          Sample::Of(sample.GetLevel(), sample.GetNote(), PackColor(sample.GetColor() * openness.Get(best)))
            .Bits);
      }
    }
  }
};

/// Steps to the pixels where a pixel looks for what shades it: a spiral by the golden angle, densest in the
/// middle.
ArrayHandle<Vec2i_32> MakeTaps(Float64 reach)
{
  constexpr int count = 96;
  const Vec2f_64 turn(-0.7373688780783197, 0.6754902942615238);
  std::vector<Vec2i_32> taps;
  Vec2f_64 way(1, 0);
  for (int tap = 1; tap <= count; ++tap)
  {
    taps.emplace_back(Round(way * (1 + reach * tap / count)));
    way = Vec2f_64(way[0] * turn[0] - way[1] * turn[1], way[0] * turn[1] + way[1] * turn[0]);
  }
  return cont::make_ArrayHandleMove(std::move(taps));
}

} // namespace

void Occlude(const ArrayHandle<UInt64>& samples, const Projection& projection)
{
  const ArrayHandleIndex pixels(projection.CountPixels());
  const Float32 reach = static_cast<Float32>(Min(projection.Size[0], projection.Size[1])) / 16;
  ArrayHandle<Float32> depths;
  ArrayHandle<Float32> openness;
  Invoke(FindPixelDepth{ {}, projection }, pixels, samples, depths);
  Invoke(FindOpenness{ {}, projection, reach }, depths, samples, depths, MakeTaps(reach), openness);
  Invoke(DarkenPixel{ {}, projection }, pixels, depths, openness, samples);
}

} // namespace vtkmlike::rendering::internal
