// One ray a pixel steps through a volume. Each step hides a share of the surfaces behind it and adds its own
// colour, dimmed by the surfaces in front. The sum of those changes needs nothing from other volumes.
#include "Pixel.h"
#include "Ray.h"

namespace vtkmlike::rendering::internal
{
namespace
{

/// The most steps along the diagonal of a volume.
constexpr Float64 MostSteps = 1e5;
/// The steps of a ray that the host samples together, in vectors. A GPU has its rays for that.
constexpr int HostBatch = 8;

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

    // `stops` has the pixel's opaque samples, nearest first, each as its depth level and then its place in
    // four bits. `open` has the share of the pixel that can still be seen through each place.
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

/// The length of a step, in the data's units. A canvas with several samples a pixel asks for finer steps too.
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

/// The figure's palette, with each opacity changed to that of one step.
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

/// Sets the fog's Eye, Axes and Turn, which take view space to the grid's coordinates.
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
