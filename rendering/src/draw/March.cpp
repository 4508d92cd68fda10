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
/// The steps of a ray that the host samples together, in vectors. A GPU has its rays for that.
constexpr int HostBatch = 8;

/// What one step adds: red, green and blue times its opacity, and that.
struct alignas(16) Glow
{
  Float32 Parts[4];
};

/// A volume's grid and colours, in a kernel.
struct Fog
{
  Voxels Values;
  Portal<Glow> Palette;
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
  /// Those axes, scaled to suit floats.
  Vec<Vec3f_32, 3> Turn;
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

  /// What a colour is multiplied by, and what is then added, by the differences over a cell each way. Where
  /// those are slight, their direction is only noise.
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

/// Distances along it are in steps. Those of every rank start at the same whole numbers. The size of a batch
/// changes no bit.
template <bool IsLit, int Batch>
struct Ray
{
  Vec3f_32 Start{ 0, 0, 0 };
  Vec3f_32 Way{ 0, 0, 0 };
  /// Of each component of Way.
  Vec3f_32 Inverse{ 0, 0, 0 };
  Float32 Now = 0;
  Float32 Through = 1;
  Vec3i_32 Cell{ 0, 0, 0 };
  bool WasClear = true;
  /// The last result of Shade, and how much has been gathered since. Faint steps share one.
  Vec2f_32 Shading{ 1, 0 };
  Float32 SinceShading = 1;

  /// Where it leaves the clear blocks round its cell.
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

  /// Leaps over clear blocks, if it is in one, and says so.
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

  /// Returns the light that it gathers up to `end`.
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

/// Items take the pixels in tiles of 16 x 16, and 32 in a row take 8 x 4, so that rays share what they load.
template <bool IsLit, int Batch>
struct MarchRay : MapOnce
{
  using ControlSignature =
    void(FieldIn, ExecObject fog, ExecObject surfaces, WholeArrayIn canvas, WholeArrayOut);

  template <typename Results>
  VTKMLIKE_EXEC void operator()(Id item,
                                const Fog& fog,
                                const SurfaceReader& surfaces,
                                const Portal<Vec4f_32>& canvas,
                                const Results& results) const
  {
    const Projection& screen = surfaces.Screen;
    const auto tile = static_cast<Int32>(item >> 8);
    const auto within = static_cast<Int32>(item & 255);
    const Int32 across = (screen.Size[0] + 15) / 16;
    const Vec2i_32 pixel(tile % across * 16 + (within >> 2 & 8) + (within & 7),
                         tile / across * 16 + (within >> 4 & 12) + (within >> 3 & 3));
    if (pixel[0] < screen.Size[0] && pixel[1] < screen.Size[1])
    {
      const Id index = Id{ pixel[1] } * screen.Size[0] + pixel[0];
      results.Set(index, Follow(pixel, fog, surfaces, canvas.Get(index)));
    }
  }

  VTKMLIKE_INLINE static VolumePixel Follow(const Vec2i_32& pixel,
                                            const Fog& fog,
                                            const SurfaceReader& surfaces,
                                            const Vec4f_32& canvas)
  {
    const Projection& screen = surfaces.Screen;
    const Vec2f_64 middle = Vec2f_64(pixel * screen.PerPixel) + (screen.PerPixel - 1) / 2.0;
    const Vec2f_64 aside(screen.GetU(middle[0]), screen.GetV(middle[1]));
    const Vec3f_64 sideways = aside[0] * fog.Axes[0] + aside[1] * fog.Axes[1];
    const Vec3f_64 eye = screen.IsPerspective ? fog.Eye : fog.Eye + sideways;
    const Vec3f_64 way = screen.IsPerspective ? fog.Axes[2] + sideways : fog.Axes[2];
    Vec2f_64 depths(screen.Near, screen.Far);
    bool isMissed = middle[0] < screen.First[0] || middle[0] >= screen.End[0] ||
      middle[1] < screen.First[1] || middle[1] >= screen.End[1];
    VTKMLIKE_UNROLL
    for (IdComponent axis = 0; axis < 3; ++axis)
    {
      const Vec2f_64 gaps =
        Vec2f_64(fog.GetPlane(axis, fog.Low[axis]), fog.GetPlane(axis, fog.High[axis])) - eye[axis];
      if (way[axis] != 0)
      {
        const Vec2f_64 ends = gaps * (1 / way[axis]);
        depths = { Greater(Lesser(ends[0], ends[1]), depths[0]),
                   Lesser(Greater(ends[0], ends[1]), depths[1]) };
      }
      isMissed = isMissed || (way[axis] == 0 && !(gaps[0] <= 0 && gaps[1] > 0));
    }
    const Float64 step = fog.Step / (screen.IsPerspective ? Sqrt(1 + Dot(aside, aside)) : 1.0);
    if (isMissed || !(depths[0] < depths[1]) || !((depths[1] - depths[0]) / step < 4 * MostSteps))
    {
      return {};
    }

    // Neighbouring pixels' steps are out of phase, which turns rings into a fine grain.
    const Float64 phase =
      depths[0] / step + (fog.IsJittered ? 0.7548776662 * pixel[0] + 0.569840291 * pixel[1] : 0.0);
    Ray<IsLit, Batch> ray;
    ray.Now = static_cast<Float32>(phase - Floor(phase));
    const Float64 base = depths[0] - ray.Now * step;
    ray.Start = eye + way * base;
    ray.Way = way * step;
    ray.Inverse = 1.0F / ray.Way;
    const auto end = static_cast<Float32>((depths[1] - base) / step);

    // The opaque samples, with their places for notes, in order; and how much of each place can still be
    // seen.
    UInt32 stops[Sample::MostPerPixel];
    Float32 open[Sample::MostPerPixel];
    const Int32 places = surfaces.CountPlaces();
    Int32 count = 0;
    for (Int32 place = 0; place < places; ++place)
    {
      open[place] = 1 / static_cast<Float32>(places);
      const UInt32 level =
        surfaces.GetSample(pixel, place % screen.PerPixel, place / screen.PerPixel).GetLevel();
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
      const Sample fragment{ fragments[0] < fragments[1] ? surfaces.Fragments.Get(fragments[0])
                                                         : ~UInt64{ 0 } };
      const UInt32 level = Min(fragment.GetLevel(), stop < count ? stops[stop] >> 4 : +Sample::EmptyLevel);
      const Float32 until = level == Sample::EmptyLevel
        ? end
        : Lesser(static_cast<Float32>((screen.FromLevel(level) - base) / step), end);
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
      const Sample sample =
        isFragment ? fragment : surfaces.GetSample(pixel, place % screen.PerPixel, place / screen.PerPixel);
      const Float32 weight = open[place] * (isFragment ? fragment.GetOpacity() : 1.0F);
      behind -=
        weight * (isFragment ? WithOpacityOne(fragment.GetColor()) : SurfaceReader::GetColor(sample, canvas));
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
  ArrayHandle<Glow> Palette;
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
  Require(IsFinite(*figure.SampleDistance) && *figure.SampleDistance >= grid.Diagonal / MostSteps,
          "The sample distance", *figure.SampleDistance,
          "finite, and at least 1/100,000 of the volume's diagonal");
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

/// Sets Eye, Axes and Turn.
void AimAtGrid(Fog& fog, const Grid& grid, const Frame& view)
{
  // The rows of the inverse of the steps, which are taken in view space's unit so that no product overflows.
  const Vec3f_64 steps[3] = { grid.Steps[0] / view.Unit, grid.Steps[1] / view.Unit,
                              grid.Steps[2] / view.Unit };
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
  const Float64 largest =
    Max(Max(FindLargest(fog.Axes[0]), FindLargest(fog.Axes[1])), FindLargest(fog.Axes[2]));
  fog.Turn = { fog.Axes[0] / largest, fog.Axes[1] / largest, fog.Axes[2] / largest };
}

} // namespace

ArrayHandle<VolumePixel> March(const Figure& figure,
                               const Projection& projection,
                               const Surfaces& surfaces,
                               const Canvas& canvas)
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
  const std::vector<Swatch> palette = MakeFogPalette(figure, step);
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
  std::vector<Glow> glows;
  for (const Swatch& swatch : palette)
  {
    const Vec3f_32 color = UnpackColor(swatch.Bits) * swatch.Opacity;
    glows.push_back({ { color[0], color[1], color[2], swatch.Opacity } });
  }
  object.Palette = cont::make_ArrayHandleMove(std::move(glows));

  results.Allocate(projection.CountPixels());
  const ArrayHandleIndex items(ReduceProduct((Id2(projection.Size) + 15) / 16) * 256);
  const SurfaceObject reader{ {}, &projection, &surfaces };
  const auto march = [&]([[maybe_unused]] const auto& onGpu, const auto& onHost)
  {
    if constexpr (cont::DeviceAdapterTagCuda::IsEnabled)
    {
      if (Invoke.GetDevice() == cont::DeviceAdapterTagCuda{})
      {
        return Invoke(onGpu, items, object, reader, canvas.GetColorBuffer(), results);
      }
    }
    Invoke(onHost, items, object, reader, canvas.GetColorBuffer(), results);
  };
  if (figure.AreFacesLit)
  {
    march(MarchRay<true, 1>{}, MarchRay<true, HostBatch>{});
  }
  else
  {
    march(MarchRay<false, 1>{}, MarchRay<false, HostBatch>{});
  }
  return results;
}

} // namespace vtkmlike::rendering::internal
