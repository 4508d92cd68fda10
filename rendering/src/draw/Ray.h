#pragma once

#include "Fog.h"

namespace vtkmlike::rendering::internal
{

/// A ray ends once it lets less than this through.
inline constexpr Float32 Dark = 1.0F / 512;

/// One ray on its way through a volume. Distances along it are counted in steps, and the steps of every rank
/// start at the same whole numbers. It samples `Batch` steps at once, which changes no bit of the result.
template <bool IsLit, int Batch>
struct Ray
{
  /// In grid coordinates: where step 0 starts, and the change for each step.
  Vec3f_32 Start{ 0, 0, 0 };
  Vec3f_32 Way{ 0, 0, 0 };
  /// The reciprocal of each component of Way.
  Vec3f_32 Inverse{ 0, 0, 0 };
  /// How far it has come.
  Float32 Now = 0;
  /// The share of the light from further on that still gets through.
  Float32 Through = 1;
  Vec3i_32 Cell{ 0, 0, 0 };
  bool WasClear = true;
  /// The last result of Shade, and how much has been gathered since. Faint steps share one.
  Vec2f_32 Shading{ 1, 0 };
  Float32 SinceShading = 1;

  /// The distance at which it leaves the clear blocks round `block`.
  VTKMLIKE_INLINE Float32 FindExit(const Fog& fog, const Vec3i_32& block, Int32 clearance) const
  {
    Float32 exit = Infinity32();
    VTKMLIKE_UNROLL
    for (IdComponent axis = 0; axis < 3; ++axis)
    {
      const Int32 plane = (block[axis] + (Way[axis] > 0 ? clearance : 1 - clearance)) * BlockSide;
      const Float32 distance =
        (fog.GetPlane(axis, Min(Max(plane, 0), fog.Cells[axis])) - Start[axis]) * Inverse[axis];
      exit = Way[axis] != 0 ? Lesser(distance, exit) : exit;
    }
    return exit;
  }

  /// If the next step is in a clear block, skips to the end of the clear blocks and returns true.
  VTKMLIKE_INLINE bool TryToLeap(const Fog& fog, Float32 next, Float32 end)
  {
    const Vec3i_32 block = Vec3ui_32(fog.Locate<1>(Start, Way, (Now + next) * 0.5F, Cell).GetCell(0)) /
      static_cast<UInt32>(BlockSide);
    const Int32 clearance =
      fog.Clearance.Get((Id{ block[2] } * fog.Blocks[1] + block[1]) * fog.Blocks[0] + block[0]);
    if (clearance > 0)
    {
      // Past the steps whose middles are well before the exit.
      const Float32 exit = Lesser(Greater(FindExit(fog, block, clearance) + 0.45F, 0.0F), end);
      Now = Greater(static_cast<Float32>(static_cast<Int32>(exit)), next);
    }
    return clearance > 0;
  }

  /// Takes several whole steps, or a part of one, and adds their light.
  template <int Count>
  VTKMLIKE_INLINE void Take(const Fog& fog, Float32 part, Glow& light)
  {
    const Places<Count> places = fog.Locate<Count>(Start, Way, Now + part * 0.5F, Cell);
    Float32 tones[Count];
    fog.GetTones(places, tones);
    Int32 indices[Count];
    for (int i = 0; i < Count; ++i)
    {
      indices[i] = Tones::ToIndex(tones[i]);
    }
    for (int i = 0; i < Count && fog.Omitted.GetNumberOfValues() > 0; ++i)
    {
      const Vec3i_32 cell = places.GetCell(i);
      indices[i] = fog.Omitted.Get((Id{ cell[2] } * fog.Cells[1] + cell[1]) * fog.Cells[0] + cell[0]) != 0
        ? +Tones::Missing
        : indices[i];
    }
    Glow sum = light;
    for (int i = 0; i < Count && Through > Dark; ++i)
    {
      Glow glow = fog.Palette.Get(indices[i]);
      const Float32 opacity = glow.Parts[3];
      Float32 weight = Through;
      if (Count == 1 && part < 1)
      {
        // So that its opacity is nearly 1 - (1 - opacity)^part.
        weight *= part / (1 - opacity * (1 - part) * (0.5F + 0.4F * opacity));
      }
      WasClear = !(opacity > 0);
      if constexpr (IsLit)
      {
        SinceShading = WasClear ? 1 : SinceShading + weight * opacity;
        if (!WasClear && SinceShading > 0.01F)
        {
          Shading =
            fog.Shade(places.GetCell(i), { places.Shares[0][i], places.Shares[1][i], places.Shares[2][i] });
          SinceShading = 0;
        }
        for (Float32& color : glow.Parts)
        {
          color = color * Shading[0] + opacity * Shading[1];
        }
      }
      for (int each = 0; each < 4; ++each)
      {
        sum.Parts[each] += weight * glow.Parts[each];
      }
      Through -= weight * opacity;
    }
    light = sum;
  }

  /// Goes on to the distance `end`, and returns the light that it has gathered on the way.
  VTKMLIKE_INLINE Vec3f_32 Advance(const Fog& fog, Float32 end)
  {
    Glow light{};
    while (Now < end && Through > Dark)
    {
      const Float32 next = Lesser(static_cast<Float32>(static_cast<Int32>(Now) + 1), end);
      if (WasClear && TryToLeap(fog, next, end))
      {
        continue;
      }
      if (Batch > 1 && next - 1 == Now && Now + Batch <= end)
      {
        do
        {
          Take<Batch>(fog, 1, light);
          Now += Batch;
        } while (!WasClear && Now + Batch <= end && Through > Dark);
      }
      else
      {
        Take<1>(fog, next - Now, light);
        Now = next;
      }
    }
    return { light.Parts[0], light.Parts[1], light.Parts[2] };
  }
};

} // namespace vtkmlike::rendering::internal
