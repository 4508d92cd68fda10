// Colours the samples and averages them into pixels. It uses no function but the square root, which every
// device rounds alike; so light is taken as the square of an sRGB value.
#pragma once

#include "Coverage.h"

#include <vtkmlike/cont/ExecutionObjectBase.h>

namespace vtkmlike::cli::render
{

/// The depth at the middle of each pixel; infinite where there is nothing.
struct FindDepths : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, WholeArrayIn, FieldOut);
  using ExecutionSignature = _3(_1, _2);

  SampleGrid Grid;

  template <typename Samples>
  VTKMLIKE_EXEC Float32 operator()(Id pixel, const Samples& samples) const
  {
    const Id width = Grid.Size[0] / Grid.PerPixel;
    const Id2 middle = Id2(pixel % width, pixel / width) * Grid.PerPixel + Grid.PerPixel / 2;
    const UInt64 sample = samples.Get(middle[1] * Grid.Size[0] + middle[0]);
    return sample == SampleGrid::Empty ? Infinity32() : Grid.GetDepth(sample);
  }
};

template <typename T>
using Portal = typename cont::ArrayHandle<T>::ReadPortalType;

/// What is seen at one sample.
struct Surface
{
  /// Both towards the eye: the smoothed normal, and that of the piece itself.
  Vec3f_32 Normal;
  Vec3f_32 Facing;
  Float32 Tone;
  bool IsLit;
};

/// A Frame, in a kernel.
struct FrameView
{
  Portal<Vec3f_64> Points;
  Portal<Id3> Pieces;
  Portal<Vec3f_32> Normals;
  Portal<Float32> Tones;
  Portal<Color> Palette;
  Float64 TubeRadius;
  Float32 Crease;
  bool IsLit;
  bool AreTonesAtPoints;
  Color Missing;
  Color Background;

  VTKMLIKE_EXEC Surface Inspect(Id number, const Vec2f_64& place) const
  {
    const Id3 ids = Pieces.Get(number);
    const Piece piece(ids, Points, TubeRadius);
    if (piece.Radius > 0)
    {
      Vec2f_64 offset(0);
      const auto along = static_cast<Float32>(piece.Follow(place, offset));
      const Vec2f_32 side = offset / piece.Radius;
      const Vec3f_32 normal(side[0], side[1], -Sqrt(Max(1 - Dot(side, side), 0.0F)));
      return { normal, normal, FindTone(number, Id3(ids[0], ids[1], ids[1]), Vec3f_32(1 - along, along, 0)),
               true };
    }
    const Vec3f_64 areas = piece.Weigh(place);
    const Vec3f_32 weights = areas / ReduceSum(areas);
    const Vec3f_64 across = TriangleNormal(piece.A, piece.B, piece.C);
    const Vec3f_32 facing = Normal(across[2] > 0 ? -across : across);
    Vec3f_32 sum(0);
    for (IdComponent corner = 0; corner < 3; ++corner)
    {
      const Vec3f_32 given = Normals.Get(ids[corner]);
      const Float32 cosine = Dot(given, facing);
      sum += weights[corner] * (Abs(cosine) > Crease ? (cosine < 0 ? -given : given) : facing);
    }
    return { Normal(sum), facing, FindTone(number, ids, weights), IsLit };
  }

  VTKMLIKE_EXEC Color FindColor(Float32 tone) const
  {
    const auto last = static_cast<Float32>(Palette.GetNumberOfValues() - 1);
    return IsNan(tone) ? Missing : Palette.Get(static_cast<Id>(Round(Clamp(tone, 0.0F, 1.0F) * last)));
  }

  VTKMLIKE_EXEC Float32 FindTone(Id number, const Id3& ids, const Vec3f_32& weights) const
  {
    if (Tones.GetNumberOfValues() == 0)
    {
      return 0;
    }
    return AreTonesAtPoints ? Dot(weights, Vec3f_32(Tones.Get(ids[0]), Tones.Get(ids[1]), Tones.Get(ids[2])))
                            : Tones.Get(number);
  }
};

struct FrameObject : cont::ExecutionObjectBase
{
  const Frame* Whole;

  FrameView PrepareForExecution(cont::DeviceAdapterId device, cont::Token& token) const
  {
    return { Whole->Points.PrepareForInput(device, token),
             Whole->Pieces.PrepareForInput(device, token),
             Whole->Normals.PrepareForInput(device, token),
             Whole->Tones.PrepareForInput(device, token),
             Whole->Palette.PrepareForInput(device, token),
             Whole->TubeRadius,
             Whole->Crease,
             Whole->IsLit,
             Whole->AreTonesAtPoints,
             Whole->Missing,
             Whole->Background };
  }
};

struct ShadePixel : worklet::WorkletMapField
{
  using ControlSignature =
    void(FieldIn, ExecObject, WholeArrayIn samples, WholeArrayIn depths, WholeArrayIn taps, FieldOut);
  using ExecutionSignature = _6(_1, _2, _3, _4, _5);

  SampleGrid Grid;
  Id2 Size;
  /// How far away, in pixels, a surface can still keep light from another.
  Float32 Reach;

  VTKMLIKE_EXEC Color operator()(Id index,
                                 const FrameView& frame,
                                 const Portal<UInt64>& samples,
                                 const Portal<Float32>& depths,
                                 const Portal<Id2>& taps) const
  {
    const Id2 pixel(index % Size[0], index / Size[0]);
    Vec3f_32 sum(0);
    // Samples at about one depth share their openness, which is most of the work.
    Float32 sharedDepth = Infinity32();
    Float32 openness = 1;
    for (Id y = pixel[1] * Grid.PerPixel; y < (pixel[1] + 1) * Grid.PerPixel; ++y)
    {
      for (Id x = pixel[0] * Grid.PerPixel; x < (pixel[0] + 1) * Grid.PerPixel; ++x)
      {
        const UInt64 sample = samples.Get(y * Grid.Size[0] + x);
        if (sample == SampleGrid::Empty)
        {
          sum += ToLight(frame.Background);
          continue;
        }
        const Surface surface = frame.Inspect(SampleGrid::GetPiece(sample), Grid.GetPlace(x, y));
        const Vec3f_32 color = ToLight(frame.FindColor(surface.Tone));
        if (const Float32 depth = Grid.GetDepth(sample); surface.IsLit && Abs(depth - sharedDepth) > 4)
        {
          sharedDepth = depth;
          openness = FindOpenness(pixel, depth, surface, depths, taps);
        }
        sum += surface.IsLit ? Light(color, surface.Normal, openness) : color;
      }
    }
    return Sqrt(sum / static_cast<Float32>(Grid.PerPixel * Grid.PerPixel)) * 255.0F + 0.5F;
  }

  VTKMLIKE_EXEC static Vec3f_32 ToLight(const Color& color)
  {
    const Vec3f_32 value = Vec3f_32(color) / 255.0F;
    return value * value;
  }

  /// The share of the light that the surfaces nearby let through, judged by their depths alone.
  VTKMLIKE_EXEC Float32 FindOpenness(const Id2& pixel,
                                     Float32 depth,
                                     const Surface& surface,
                                     const Portal<Float32>& depths,
                                     const Portal<Id2>& taps) const
  {
    // What is this low over the horizon may be the surface's own facets.
    constexpr Float32 lowest = 0.15F;
    Float32 blocked = 0;
    for (Id tap = 0; tap < taps.GetNumberOfValues(); ++tap)
    {
      const Id2 step = taps.Get(tap);
      const Id2 other = Min(Max(pixel + step, Id2(0)), Size - 1);
      const Float32 rise = depths.Get(other[1] * Size[0] + other[0]) - depth;
      if (IsFinite(rise))
      {
        const Vec3f_32 way(static_cast<Float32>(step[0]), static_cast<Float32>(step[1]), rise);
        const Float32 squared = Dot(way, way);
        const Float32 height = Min(Dot(way, surface.Normal), Dot(way, surface.Facing));
        blocked += Max((height - 1) / Sqrt(squared + 1) - lowest, 0.0F) / (1 + squared / (Reach * Reach));
      }
    }
    return 1 / (1 + 5 * blocked / static_cast<Float32>(taps.GetNumberOfValues()));
  }

  /// A main lamp at the upper left, which also gives a highlight, a weaker one at the eye, and light from all
  /// round.
  VTKMLIKE_EXEC static Vec3f_32 Light(const Vec3f_32& color, const Vec3f_32& normal, Float32 openness)
  {
    const Vec3f_32 lamp(-0.48F, -0.6F, -0.64F);
    const Vec3f_32 halfway(-0.265F, -0.3313F, -0.9055F);
    const Float32 diffuse = 0.12F + 0.7F * Max(Dot(normal, lamp), 0.0F) + 0.4F * normal[2] * normal[2];
    Float32 highlight = Max(Dot(normal, halfway), 0.0F);
    for (int squarings = 0; squarings < 6; ++squarings)
    {
      highlight *= highlight;
    }
    return Min((color * diffuse + 0.2F * highlight) * openness, Vec3f_32(1));
  }
};

} // namespace vtkmlike::cli::render
