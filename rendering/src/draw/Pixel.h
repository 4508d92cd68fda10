// Reads the surfaces of one pixel.
#pragma once

#include "../Worklets.h"
#include "Draw.h"
#include "Sample.h"

namespace vtkmlike::rendering::internal
{

VTKMLIKE_INLINE Vec4f_32 WithOpacityOne(const Vec3f_32& color)
{
  return { color[0], color[1], color[2], 1 };
}

VTKMLIKE_INLINE Vec2i_32 ToPixel(Id index, const Projection& screen)
{
  const auto narrow = static_cast<Int32>(index);
  return { narrow % screen.Size[0], narrow / screen.Size[0] };
}

/// Surfaces, in a kernel. A place is the number of a sample within its pixel.
struct SurfaceReader
{
  Projection Screen;
  Portal<UInt64> Samples;
  Portal<UInt64> Fragments;
  Portal<Id> Starts;

  VTKMLIKE_INLINE Int32 CountPlaces() const { return Screen.PerPixel * Screen.PerPixel; }

  VTKMLIKE_INLINE Sample GetSample(const Vec2i_32& pixel, Int32 x, Int32 y) const
  {
    return { Samples.Get(
      Screen.GetSampleIndex(pixel[0] * Screen.PerPixel + x, pixel[1] * Screen.PerPixel + y)) };
  }

  /// The first index and the end of a pixel's fragments.
  VTKMLIKE_INLINE Id2 FindFragments(const Vec2i_32& pixel) const
  {
    const Id index = Id{ pixel[1] } * Screen.Size[0] + pixel[0];
    return Starts.GetNumberOfValues() > 0 ? Id2(Starts.Get(index), Starts.Get(index + 1)) : Id2(0);
  }

  VTKMLIKE_INLINE static Vec4f_32 GetColor(const Sample& sample, const Vec4f_32& canvas)
  {
    return sample.GetNote() == Sample::Canvas ? canvas : WithOpacityOne(sample.GetColor());
  }

  /// The pixel's colour, from its fragments over its opaque samples. Edges look smoothest if those are
  /// averaged as light; but volumes need the sum of each one's part.
  VTKMLIKE_INLINE Vec4f_32 Blend(const Vec2i_32& pixel, const Vec4f_32& canvas, bool averagesLight) const
  {
    const Id2 fragments = FindFragments(pixel);
    const bool hasFragments = fragments[0] < fragments[1];
    Float32 through[Sample::MostPerPixel];
    for (Int32 place = 0; hasFragments && place < CountPlaces(); ++place)
    {
      through[place] = 1;
    }
    Vec4f_32 front(0);
    for (Id at = fragments[0]; at < fragments[1]; ++at)
    {
      const Sample fragment{ Fragments.Get(at) };
      const Float32 weight = through[fragment.GetPlace()] * fragment.GetOpacity();
      front += weight * WithOpacityOne(fragment.GetColor());
      through[fragment.GetPlace()] -= weight;
    }

    const bool squares = averagesLight && CountPlaces() > 1 && canvas[3] == 1;
    bool isUntouched = !hasFragments;
    Vec4f_32 back(0);
    for (Int32 y = 0; y < Screen.PerPixel; ++y)
    {
      for (Int32 x = 0; x < Screen.PerPixel; ++x)
      {
        const Sample sample = GetSample(pixel, x, y);
        const Vec4f_32 color = GetColor(sample, canvas);
        back += (hasFragments ? through[y * Screen.PerPixel + x] : 1.0F) * (squares ? color * color : color);
        isUntouched = isUntouched && sample.GetNote() == Sample::Canvas;
      }
    }
    return isUntouched
      ? canvas
      : (front + (squares ? Sqrt(back * back[3]) : back)) / static_cast<Float32>(CountPlaces());
  }
};

struct SurfaceObject : cont::ExecutionObjectBase
{
  const Projection* Screen;
  const Surfaces* Whole;

  SurfaceReader PrepareForExecution(cont::DeviceAdapterId device, cont::Token& token) const
  {
    return { *Screen, Whole->Samples.PrepareForInput(device, token),
             Whole->Fragments.PrepareForInput(device, token), Whole->Starts.PrepareForInput(device, token) };
  }
};

} // namespace vtkmlike::rendering::internal
