// Looks up the colour and the shading of a volume at places along a ray.
#pragma once

#include "Sample.h"
#include "Voxels.h"

namespace vtkmlike::rendering::internal
{

/// What one step of a ray adds: red, green and blue, each times the opacity, and then the opacity.
struct alignas(16) Glow
{
  Float32 Parts[4];
};

/// A volume's grid and colours, in a kernel.
struct Fog
{
  Voxels Values;
  Portal<Glow> Palette;
  /// For each block of cells, how far it is from any that can be seen: see FindClearance.
  Portal<UInt8> Clearance;
  Portal<UInt8> Omitted;
  Portal<Float32> Planes;
  Vec3i_32 Cells;
  Vec3i_32 Blocks;
  /// Whether a value holds up to half way to the next point, or throughout a cell.
  bool IsNearest;
  bool IsInCells;

  /// The indices of the points at the two corners of the part to draw.
  Vec3i_32 Low;
  Vec3i_32 High;
  /// The grid coordinates of view space's origin, and their change along each of its axes.
  Vec3f_64 Eye;
  Vec<Vec3f_64, 3> Axes;
  /// Those axes, scaled to suit floats.
  Vec<Vec3f_32, 3> Turn;
  /// The length of a step, in view space.
  Float64 Step;
  /// Whether neighbouring pixels' steps are out of phase.
  bool IsJittered;

  VTKMLIKE_INLINE Float32 GetPlane(IdComponent axis, Int32 index) const
  {
    if (Planes.GetNumberOfValues() == 0)
    {
      return static_cast<Float32>(index);
    }
    return Planes.Get(index + (axis > 0 ? Cells[0] + 1 : 0) + (axis > 1 ? Cells[1] + 1 : 0));
  }

  /// Finds `start + way * (first + i)` for each i. A rectilinear grid is searched from the cell `last`, which
  /// then moves on.
  template <int Count>
  VTKMLIKE_INLINE Places<Count> Locate(const Vec3f_32& start,
                                       const Vec3f_32& way,
                                       Float32 first,
                                       Vec3i_32& last) const
  {
    Places<Count> places;
    VTKMLIKE_UNROLL
    for (IdComponent axis = 0; axis < 3; ++axis)
    {
      const auto highest = static_cast<Float32>(Cells[axis] - 1);
      for (int i = 0; i < Count; ++i)
      {
        const Float32 place = start[axis] + way[axis] * (first + static_cast<Float32>(i));
        places.Cells[axis][i] = static_cast<Int32>(Lesser(Greater(place, 0.0F), highest));
        places.Shares[axis][i] = place - static_cast<Float32>(places.Cells[axis][i]);
      }
    }
    if (Planes.GetNumberOfValues() > 0)
    {
      VTKMLIKE_UNROLL
      for (IdComponent axis = 0; axis < 3; ++axis)
      {
        for (int i = 0; i < Count; ++i)
        {
          places.Shares[axis][i] =
            Search(axis, start[axis] + way[axis] * (first + static_cast<Float32>(i)), last[axis]);
          places.Cells[axis][i] = last[axis];
        }
      }
    }
    return places;
  }

  /// Moves `cell` to the one that holds `place` along an axis, and returns the share of the way through it.
  VTKMLIKE_INLINE Float32 Search(IdComponent axis, Float32 place, Int32& cell) const
  {
    while (cell > 0 && place < GetPlane(axis, cell))
    {
      --cell;
    }
    while (cell < Cells[axis] - 1 && place >= GetPlane(axis, cell + 1))
    {
      ++cell;
    }
    const Float32 first = GetPlane(axis, cell);
    return Lesser(Greater((place - first) / (GetPlane(axis, cell + 1) - first), 0.0F), 1.0F);
  }

  template <int Count>
  VTKMLIKE_INLINE void GetTones(const Places<Count>& places, Float32 (&tones)[Count]) const
  {
    if (!IsNearest)
    {
      return Values.Interpolate(places, tones);
    }
    for (int i = 0; i < Count; ++i)
    {
      const auto isPast = [&](int axis) { return !IsInCells && places.Shares[axis][i] >= 0.5F ? 1 : 0; };
      tones[i] = Values.GetTone(places.GetCell(i) + Vec3i_32(isPast(0), isPast(1), isPast(2)));
    }
  }

  /// The lighting at a place: the factor for its colour, and the white that is then added. The normal is the
  /// gradient, by differences over a cell each way. Where those are slight their direction is only noise, so
  /// the lighting fades out.
  VTKMLIKE_INLINE Vec2f_32 Shade(const Vec3i_32& cell, const Vec3f_32& shares) const
  {
    Vec3f_32 gradient(0);
    Float32 contrast = 0;
    for (IdComponent axis = 0; axis < 3; ++axis)
    {
      const Vec3i_32 step(axis == 0, axis == 1, axis == 2);
      const auto getTone = [&](const Vec3i_32& at)
      {
        Float32 tone[1];
        GetTones<1>({ { { at[0] }, { at[1] }, { at[2] } }, { { shares[0] }, { shares[1] }, { shares[2] } } },
                    tone);
        return tone[0];
      };
      const Vec3i_32 before = Max(cell - step, Vec3i_32(0));
      const Vec3i_32 after = Min(cell + step, Cells - 1);
      const Float32 rise = getTone(after) - getTone(before);
      const Float32 run = GetPlane(axis, Dot(after, step)) - GetPlane(axis, Dot(before, step));
      gradient += Vec3f_32(step) * (run > 0 ? rise / run : 0.0F);
      contrast += Abs(rise);
    }
    const Vec3f_32 normal =
      Normal(Vec3f_32(Dot(gradient, Turn[0]), Dot(gradient, Turn[1]), Dot(gradient, Turn[2])));
    if (!AreFinite(normal) || !IsFinite(contrast))
    {
      return { 1, 0 };
    }
    const Float32 sureness = IsNearest ? 1 : contrast / (contrast + 8);
    const Vec2f_32 light = FindLight(normal[2] > 0 ? -normal : normal);
    return { 1 + sureness * (Sqrt(light[0]) - 1), sureness * light[1] };
  }
};

} // namespace vtkmlike::rendering::internal
