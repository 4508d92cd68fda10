// One ray a pixel steps through a volume. Each step hides a share of the surfaces behind it and adds its own
// colour, dimmed by the surfaces in front. The sum of those changes needs nothing from other volumes.
#include "Pixel.h"
#include "Voxels.h"

namespace vtkmlike::rendering::internal
{
namespace
{

/// A ray ends once it lets less than this through.
constexpr Float32 Dark = 1.0F / 512;
constexpr Float64 MostSteps = 1e5;

/// A volume's grid and colours, in a kernel.
struct Fog
{
  Voxels Values;
  Portal<Swatch> Palette;
  Portal<UInt8> Clearance;
  Portal<UInt8> Omitted;
  Portal<Float32> Planes;
  Vec3i_32 Cells;
  Vec3i_32 Blocks;
  /// Whether a value holds up to half way to the next point, or throughout a cell.
  bool IsNearest;
  bool IsInCells;

  /// The points round the part to draw.
  Vec3i_32 Low;
  Vec3i_32 High;
  /// The grid coordinates of view space's origin, and their change along each of its axes.
  Vec3f_64 Eye;
  Vec<Vec3f_64, 3> Axes;
  /// In view space.
  Float64 Step;
  bool IsJittered;

  VTKMLIKE_INLINE Float32 GetPlane(IdComponent axis, Int32 index) const
  {
    if (Planes.GetNumberOfValues() == 0)
    {
      return static_cast<Float32>(index);
    }
    return Planes.Get(index + (axis > 0 ? Cells[0] + 1 : 0) + (axis > 1 ? Cells[1] + 1 : 0));
  }

  /// Moves `cell` to the one that holds a place, and returns the shares of the way through it.
  VTKMLIKE_INLINE Vec3f_32 Locate(const Vec3f_32& place, Vec3i_32& cell) const
  {
    Vec3f_32 shares;
    if (Planes.GetNumberOfValues() == 0)
    {
      VTKMLIKE_UNROLL
      for (IdComponent axis = 0; axis < 3; ++axis)
      {
        cell[axis] = Min(static_cast<Int32>(Greater(place[axis], 0.0F)), Cells[axis] - 1);
        shares[axis] = place[axis] - static_cast<Float32>(cell[axis]);
      }
      return shares;
    }
    VTKMLIKE_UNROLL
    for (IdComponent axis = 0; axis < 3; ++axis)
    {
      while (cell[axis] > 0 && place[axis] < GetPlane(axis, cell[axis]))
      {
        --cell[axis];
      }
      while (cell[axis] < Cells[axis] - 1 && place[axis] >= GetPlane(axis, cell[axis] + 1))
      {
        ++cell[axis];
      }
      const Float32 first = GetPlane(axis, cell[axis]);
      shares[axis] = Lesser(Greater((place[axis] - first) / (GetPlane(axis, cell[axis] + 1) - first), 0.0F), 1.0F);
    }
    return shares;
  }

  VTKMLIKE_INLINE Float32 GetTone(const Vec3i_32& cell, const Vec3f_32& shares) const
  {
    if (IsNearest)
    {
      return Values.GetTone(IsInCells ? cell : cell + Vec3i_32(shares[0] >= 0.5F, shares[1] >= 0.5F, shares[2] >= 0.5F));
    }
    return Values.Interpolate(cell, shares);
  }

  /// Lit by the differences over a cell each way. Where they are slight, their direction is only noise.
  VTKMLIKE_INLINE Vec3f_32 Shade(const Vec3f_32& color, const Vec3i_32& cell, const Vec3f_32& shares) const
  {
    Vec3f_32 gradient(0);
    Float32 contrast = 0;
    for (IdComponent axis = 0; axis < 3; ++axis)
    {
      const Vec3i_32 step(axis == 0, axis == 1, axis == 2);
      const Vec3i_32 before = Max(cell - step, Vec3i_32(0));
      const Vec3i_32 after = Min(cell + step, Cells - 1);
      const Float32 rise = GetTone(after, shares) - GetTone(before, shares);
      const Float32 run = GetPlane(axis, Dot(after, step)) - GetPlane(axis, Dot(before, step));
      const Vec3f_32 along(step);
      gradient += along * (run > 0 ? rise / run : 0.0F);
      contrast += Abs(rise);
    }
    const Vec3f_64 wide = gradient;
    const Vec3f_32 normal = Normal(Vec3f_32(Vec3f_64(Dot(wide, Axes[0]), Dot(wide, Axes[1]), Dot(wide, Axes[2]))));
    if (!AreFinite(normal) || !IsFinite(contrast))
    {
      return color;
    }
    const Float32 sureness = IsNearest ? 1 : contrast / (contrast + 8);
    return color + sureness * (Light(color, normal[2] > 0 ? -normal : normal) - color);
  }
};

/// Distances along it are in steps. Those of every rank start at the same whole numbers.
template <bool IsLit>
struct Ray
{
  Vec3f_32 Start{ 0, 0, 0 };
  Vec3f_32 Way{ 0, 0, 0 };
  Float32 Now = 0;
  Float32 Through = 1;
  Vec3i_32 Cell{ 0, 0, 0 };
  bool WasClear = true;

  /// Where it leaves the clear blocks round its cell.
  VTKMLIKE_INLINE Float32 FindExit(const Fog& fog, const Vec3i_32& block, Int32 clearance) const
  {
    Float32 exit = Infinity32();
    VTKMLIKE_UNROLL
    for (IdComponent axis = 0; axis < 3; ++axis)
    {
      const Int32 plane = (block[axis] + (Way[axis] > 0 ? clearance : 1 - clearance)) * BlockSide;
      const Float32 distance = (fog.GetPlane(axis, Min(Max(plane, 0), fog.Cells[axis])) - Start[axis]) / Way[axis];
      exit = Way[axis] != 0 ? Lesser(distance, exit) : exit;
    }
    return exit;
  }

  /// Returns the light that it gathers up to `end`.
  VTKMLIKE_INLINE Vec3f_32 Advance(const Fog& fog, Float32 end)
  {
    Vec3f_32 light(0);
    while (Now < end && Through > Dark)
    {
      const Float32 from = Now;
      Now = Lesser(static_cast<Float32>(static_cast<Int32>(from) + 1), end);
      const Vec3f_32 shares = fog.Locate(Start + Way * ((from + Now) * 0.5F), Cell);
      if (WasClear)
      {
        const Vec3i_32 block = Vec3ui_32(Cell) / static_cast<UInt32>(BlockSide);
        const Int32 clearance = fog.Clearance.Get((Id{ block[2] } * fog.Blocks[1] + block[1]) * fog.Blocks[0] + block[0]);
        if (clearance > 0)
        {
          // The steps whose middles are well before the exit.
          const Float32 exit = Lesser(Greater(FindExit(fog, block, clearance) + 0.45F, 0.0F), end);
          Now = Greater(static_cast<Float32>(static_cast<Int32>(exit)), Now);
          continue;
        }
      }
      const Swatch swatch = fog.Palette.Get(Tones::ToIndex(fog.GetTone(Cell, shares)));
      WasClear = swatch.Opacity == 0;
      if (WasClear || IsOmitted(fog.Omitted, (Id{ Cell[2] } * fog.Cells[1] + Cell[1]) * fog.Cells[0] + Cell[0]))
      {
        continue;
      }
      Float32 opacity = swatch.Opacity;
      if (const Float32 part = Now - from; part < 1)
      {
        // Nearly 1 - (1 - opacity)^part.
        opacity = opacity * part / (1 - opacity * (1 - part) * (0.5F + 0.4F * opacity));
      }
      const Float32 weight = Through * opacity;
      Vec3f_32 color = UnpackColor(swatch.Bits);
      if (IsLit && weight > 1e-4F)
      {
        color = fog.Shade(color, Cell, shares);
      }
      light += weight * color;
      Through -= weight;
    }
    return light;
  }
};

/// Items take the pixels in tiles of 16 x 16, and 32 in a row take 8 x 4, so that rays share what they load.
template <bool IsLit>
struct MarchRay : MapOnce
{
  using ControlSignature = void(FieldIn, ExecObject fog, ExecObject surfaces, WholeArrayIn canvas, WholeArrayOut);

  template <typename Results>
  VTKMLIKE_EXEC void operator()(Id item, const Fog& fog, const SurfaceReader& surfaces, const Portal<Vec4f_32>& canvas, const Results& results) const
  {
    const Projection& screen = surfaces.Screen;
    const auto tile = static_cast<Int32>(item >> 8);
    const auto within = static_cast<Int32>(item & 255);
    const Int32 across = (screen.Size[0] + 15) / 16;
    const Vec2i_32 pixel(tile % across * 16 + (within >> 2 & 8) + (within & 7), tile / across * 16 + (within >> 4 & 12) + (within >> 3 & 3));
    if (pixel[0] < screen.Size[0] && pixel[1] < screen.Size[1])
    {
      const Id index = Id{ pixel[1] } * screen.Size[0] + pixel[0];
      results.Set(index, Follow(pixel, fog, surfaces, canvas.Get(index)));
    }
  }

  VTKMLIKE_INLINE static VolumePixel Follow(const Vec2i_32& pixel, const Fog& fog, const SurfaceReader& surfaces, const Vec4f_32& canvas)
  {
    const Projection& screen = surfaces.Screen;
    const Vec2f_64 middle = Vec2f_64(pixel * screen.PerPixel) + (screen.PerPixel - 1) / 2.0;
    const Vec2f_64 aside(screen.GetU(middle[0]), screen.GetV(middle[1]));
    const Vec3f_64 sideways = aside[0] * fog.Axes[0] + aside[1] * fog.Axes[1];
    const Vec3f_64 eye = screen.IsPerspective ? fog.Eye : fog.Eye + sideways;
    const Vec3f_64 way = screen.IsPerspective ? fog.Axes[2] + sideways : fog.Axes[2];
    Vec2f_64 depths(screen.Near, screen.Far);
    bool isMissed = middle[0] < screen.First[0] || middle[0] >= screen.End[0] || middle[1] < screen.First[1] || middle[1] >= screen.End[1];
    VTKMLIKE_UNROLL
    for (IdComponent axis = 0; axis < 3; ++axis)
    {
      const Vec2f_64 gaps = Vec2f_64(fog.GetPlane(axis, fog.Low[axis]), fog.GetPlane(axis, fog.High[axis])) - eye[axis];
      if (way[axis] != 0)
      {
        const Vec2f_64 ends = gaps * (1 / way[axis]);
        depths = { Greater(Lesser(ends[0], ends[1]), depths[0]), Lesser(Greater(ends[0], ends[1]), depths[1]) };
      }
      isMissed = isMissed || (way[axis] == 0 && !(gaps[0] <= 0 && gaps[1] > 0));
    }
    const Float64 step = fog.Step / (screen.IsPerspective ? Sqrt(1 + Dot(aside, aside)) : 1.0);
    if (isMissed || !(depths[0] < depths[1]) || !((depths[1] - depths[0]) / step < 4 * MostSteps))
    {
      return {};
    }

    // Neighbouring pixels' steps are out of phase, which turns rings into a fine grain.
    const Float64 phase = depths[0] / step + (fog.IsJittered ? 0.7548776662 * pixel[0] + 0.569840291 * pixel[1] : 0.0);
    Ray<IsLit> ray;
    ray.Now = static_cast<Float32>(phase - Floor(phase));
    const Float64 base = depths[0] - ray.Now * step;
    ray.Start = eye + way * base;
    ray.Way = way * step;
    const auto end = static_cast<Float32>((depths[1] - base) / step);

    // The opaque samples, with their places for notes, in order; and how much of each place can still be seen.
    UInt32 stops[Sample::MostPerPixel];
    Float32 open[Sample::MostPerPixel];
    const Int32 places = surfaces.CountPlaces();
    Int32 count = 0;
    for (Int32 place = 0; place < places; ++place)
    {
      open[place] = 1 / static_cast<Float32>(places);
      const UInt32 level = surfaces.GetSample(pixel, place % screen.PerPixel, place / screen.PerPixel).GetLevel();
      if (level != Sample::EmptyLevel)
      {
        Int32 at = count++;
        for (; at > 0 && stops[at - 1] >> 4 > level; --at)
        {
          stops[at] = stops[at - 1];
        }
        stops[at] = level << 4 | static_cast<UInt32>(place);
      }
    }

    VolumePixel result;
    result.Depth = static_cast<Float32>(depths[0]);
    Vec4f_32 behind = surfaces.Blend(pixel, canvas, false);
    Float32 seen = 1;
    Id2 fragments = surfaces.FindFragments(pixel);
    for (Int32 stop = 0;;)
    {
      const Sample fragment{ fragments[0] < fragments[1] ? surfaces.Fragments.Get(fragments[0]) : ~UInt64{ 0 } };
      const UInt32 level = Min(fragment.GetLevel(), stop < count ? stops[stop] >> 4 : +Sample::EmptyLevel);
      const Float32 until = level == Sample::EmptyLevel ? end : Lesser(static_cast<Float32>((screen.FromLevel(level) - base) / step), end);
      // The samples of one surface are close together, and are not worth a step each.
      if (until == end || until > ray.Now + 0.125F)
      {
        const Float32 before = ray.Through;
        const Vec3f_32 light = ray.Advance(fog, until);
        const Float32 hidden = before - ray.Through;
        result.Change += seen * Vec4f_32(light[0], light[1], light[2], hidden) - hidden * behind;
      }
      if (until == end || ray.Through <= Dark || (stop + 1 == places && level != fragment.GetLevel()))
      {
        break;
      }
      const bool isFragment = level == fragment.GetLevel();
      const Int32 place = isFragment ? fragment.GetPlace() : static_cast<Int32>(stops[stop] & 15);
      const Sample sample = isFragment ? fragment : surfaces.GetSample(pixel, place % screen.PerPixel, place / screen.PerPixel);
      const Float32 weight = open[place] * (isFragment ? fragment.GetOpacity() : 1.0F);
      behind -= weight * (isFragment ? WithOpacityOne(fragment.GetColor()) : SurfaceReader::GetColor(sample, canvas));
      open[place] -= weight;
      seen -= weight;
      fragments[0] += isFragment ? 1 : 0;
      stop += isFragment ? 0 : 1;
    }
    result.Through = ray.Through;
    return result;
  }
};

struct FogObject : cont::ExecutionObjectBase
{
  /// All but its arrays.
  Fog Settings;
  const VoxelObject* Values;
  const Grid* Whole;
  ArrayHandle<Swatch> Palette;
  ArrayHandle<UInt8> Clearance;

  Fog PrepareForExecution(cont::DeviceAdapterId device, cont::Token& token) const
  {
    Fog fog = Settings;
    fog.Values = Values->PrepareForExecution(device, token);
    fog.Palette = Palette.PrepareForInput(device, token);
    fog.Clearance = Clearance.PrepareForInput(device, token);
    fog.Omitted = Whole->Omitted.PrepareForInput(device, token);
    fog.Planes = Whole->Planes.PrepareForInput(device, token);
    return fog;
  }
};

/// In the data's units. A canvas with several samples a pixel asks for finer steps too.
Float64 ChooseStep(const Figure& figure, bool isFine)
{
  const Grid& grid = *figure.Volume;
  if (!figure.SampleDistance)
  {
    return Max(Min(grid.CellWidth, grid.Diagonal / 200) / (isFine ? 2 : 1), grid.Diagonal / 8192);
  }
  Require(IsFinite(*figure.SampleDistance) && *figure.SampleDistance >= grid.Diagonal / MostSteps, "The sample distance",
    *figure.SampleDistance, "finite, and at least 1/100,000 of the volume's diagonal");
  return *figure.SampleDistance;
}

/// With each swatch's opacity for one step.
std::vector<Swatch> MakeFogPalette(const Figure& figure, Float64 step)
{
  const Float64 thickness = figure.OpacityDistance.value_or(figure.Volume->Diagonal / 200);
  RequirePositive("The opacity distance", thickness);
  std::vector<Swatch> palette = figure.Colors.MakePalette();
  for (Swatch& swatch : palette)
  {
    swatch.Opacity = static_cast<Float32>(1 - Pow(1.0 - swatch.Opacity, step / thickness));
  }
  palette[Tones::Missing].Opacity = 0;
  return palette;
}

/// Sets Eye and Axes.
void AimAtGrid(Fog& fog, const Grid& grid, const Frame& view)
{
  // The rows of the inverse of the steps, which are taken in view space's unit so that no product overflows.
  const Vec3f_64 steps[3] = { grid.Steps[0] / view.Unit, grid.Steps[1] / view.Unit, grid.Steps[2] / view.Unit };
  Frame toGrid{ grid.Origin, view.Unit };
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    const Vec3f_64 across = Cross(steps[(axis + 1) % 3], steps[(axis + 2) % 3]);
    toGrid.Axes[axis] = across / Dot(across, steps[axis]);
  }
  fog.Eye = toGrid.Map(view.Origin);
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    fog.Axes[axis] = toGrid.Turn(view.Axes[axis] / MagnitudeSquared(view.Axes[axis]));
  }
}

} // namespace

ArrayHandle<VolumePixel> March(const Figure& figure, const Projection& projection, const Surfaces& surfaces, const Canvas& canvas)
{
  const Grid& grid = *figure.Volume;
  ArrayHandle<VolumePixel> results;
  if (!grid.Values.IsValid())
  {
    results.AllocateAndFill(projection.CountPixels(), {});
    return results;
  }
  const bool isFine = canvas.GetSamplesPerPixel() > 1;
  const Float64 step = ChooseStep(figure, isFine);
  std::vector<Swatch> palette = MakeFogPalette(figure, step);
  const VoxelObject voxels(grid, figure.Colors);

  FogObject object{};
  Fog& fog = object.Settings;
  fog.Cells = grid.Points - 1;
  fog.Blocks = (fog.Cells + (BlockSide - 1)) / BlockSide;
  fog.IsInCells = !grid.AreValuesAtPoints;
  fog.IsNearest = fog.IsInCells || figure.Colors.Scale == Coloring::Categories;
  fog.Low = grid.Low;
  fog.High = grid.High;
  fog.Step = step / projection.ToView.Unit;
  fog.IsJittered = isFine;
  AimAtGrid(fog, grid, projection.ToView);
  object.Values = &voxels;
  object.Whole = &grid;
  object.Clearance = FindClearance(voxels, fog.Blocks, palette);
  object.Palette = cont::make_ArrayHandleMove(std::move(palette));

  results.Allocate(projection.CountPixels());
  const ArrayHandleIndex items(ReduceProduct((Id2(projection.Size) + 15) / 16) * 256);
  const SurfaceObject reader{ {}, &projection, &surfaces };
  if (figure.AreFacesLit)
  {
    Invoke(MarchRay<true>{}, items, object, reader, canvas.GetColorBuffer(), results);
  }
  else
  {
    Invoke(MarchRay<false>{}, items, object, reader, canvas.GetColorBuffer(), results);
  }
  return results;
}

} // namespace vtkmlike::rendering::internal
