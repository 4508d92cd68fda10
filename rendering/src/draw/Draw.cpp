#include "Finish.h"
#include "Pixel.h"

#include <vtkmlike/worklet/internal/Lists.h>

#include <numeric>

namespace vtkmlike::rendering::internal
{
namespace
{

constexpr Id MostFragments = Id{ 1 } << 31;

/// Starts each sample at the depth that the canvas holds, with the note Sample::Canvas.
struct StartSample : MapOnce
{
  using ControlSignature = void(FieldIn, WholeArrayIn, FieldOut);
  using ExecutionSignature = _3(_1, _2);

  Projection Screen;

  VTKMLIKE_EXEC UInt64 operator()(Id index, const Portal<Float32>& depths) const
  {
    // The largest canvas has just 2^32 samples.
    const auto narrow = static_cast<UInt32>(index);
    const Vec2ui_32 sizes = Vec2i_32(Screen.Size[0] * Screen.PerPixel, Screen.PerPixel);
    const Float32 held =
      depths.Get(Id{ narrow / sizes[0] / sizes[1] } * Screen.Size[0] + narrow % sizes[0] / sizes[1]);
    return Sample::Of(held < 1 ? Screen.ToLevel(Screen.FromCanvas(held)) : +Sample::EmptyLevel,
                      Sample::Canvas, 0)
      .Bits;
  }
};

/// Sorts a pixel's fragments by depth. Shell's sort is as quick as any for a few, and is not quadratic for
/// many.
struct SortFragments : MapOnce
{
  using ControlSignature = void(FieldIn, WholeArrayIn, WholeArrayInOut);

  template <typename Fragments>
  VTKMLIKE_EXEC void operator()(Id pixel, const Portal<Id>& starts, const Fragments& fragments) const
  {
    const Id first = starts.Get(pixel);
    const Id end = starts.Get(pixel + 1);
    Id gap = 1;
    while (gap * 6 < end - first)
    {
      gap = 3 * gap + 1;
    }
    for (; gap > 0; gap /= 3)
    {
      for (Id next = first + gap; next < end; ++next)
      {
        const UInt64 moved = fragments.Get(next);
        Id at = next;
        for (; at - gap >= first && fragments.Get(at - gap) > moved; at -= gap)
        {
          fragments.Set(at, fragments.Get(at - gap));
        }
        fragments.Set(at, moved);
      }
    }
  }
};

/// Composites a pixel's volumes in the order in which its ray enters them. Their values lie `Count` apart.
struct JoinVolumes : MapOnce
{
  using ControlSignature = void(FieldIn, WholeArrayIn, FieldOut);
  using ExecutionSignature = _3(_1, _2);

  Id Count;

  VTKMLIKE_EXEC VolumePixel operator()(Id pixel, const Portal<VolumePixel>& volumes) const
  {
    VolumePixel all;
    for (Id own = pixel; own < volumes.GetNumberOfValues(); own += Count)
    {
      const VolumePixel volume = volumes.Get(own);
      Float32 through = 1;
      for (Id other = pixel; volume.Through < 1 && other < volumes.GetNumberOfValues(); other += Count)
      {
        const Float32 depth = volumes.Get(other).Depth;
        through *=
          depth < volume.Depth || (depth == volume.Depth && other < own) ? volumes.Get(other).Through : 1.0F;
      }
      all.Change += through * volume.Change;
    }
    return all;
  }
};

struct CopyVolume : MapOnce
{
  using ControlSignature = void(FieldIn, WholeArrayOut);
  using ExecutionSignature = void(WorkIndex, _1, _2);

  Id First;

  template <typename All>
  VTKMLIKE_EXEC void operator()(Id index, const VolumePixel& value, const All& all) const
  {
    all.Set(First + index, value);
  }
};

struct FinishPixel : MapOnce
{
  using ControlSignature = void(FieldInOut color, FieldInOut depth, ExecObject, WholeArrayIn);
  using ExecutionSignature = void(WorkIndex, _1, _2, _3, _4);

  VTKMLIKE_EXEC void operator()(Id index,
                                Vec4f_32& color,
                                Float32& depth,
                                const SurfaceReader& surfaces,
                                const Portal<VolumePixel>& volumes) const
  {
    const Vec2i_32 pixel = ToPixel(index, surfaces.Screen);
    const bool hasVolumes = volumes.GetNumberOfValues() > 0;
    color = surfaces.Blend(pixel, color, !hasVolumes);
    if (hasVolumes)
    {
      color = Clamp(color + volumes.Get(index).Change, Vec4f_32(0), Vec4f_32(1));
    }
    Sample nearest{ ~UInt64{ 0 } };
    for (Int32 y = 0; y < surfaces.Screen.PerPixel; ++y)
    {
      for (Int32 x = 0; x < surfaces.Screen.PerPixel; ++x)
      {
        nearest.Bits = Min(nearest.Bits, surfaces.GetSample(pixel, x, y).Bits);
      }
    }
    if (nearest.GetNote() != Sample::Canvas)
    {
      depth = surfaces.Screen.ToCanvas(surfaces.Screen.FromLevel(nearest.GetLevel()));
    }
  }
};

template <typename T>
std::span<T> WriteOnHost(const ArrayHandle<T>& array)
{
  return { array.WritePortal().GetArray(), static_cast<std::size_t>(array.GetNumberOfValues()) };
}

bool IsTranslucent(const std::vector<Swatch>& palette)
{
  return std::ranges::any_of(palette, [](const Swatch& swatch) { return swatch.Opacity < 0.998F; });
}

Placed Place(const Shape& shape,
             const Figure& figure,
             const ArrayHandle<Swatch>& palette,
             const Projection& projection)
{
  Placed placed;
  placed.Whole = &shape;
  placed.Points = ProjectPoints(shape.Points, projection);
  placed.Palette = palette;
  if (figure.Colors.Scale != Coloring::Plain && shape.Values.IsValid())
  {
    placed.Tones = FindTones(shape.Values, figure.Colors);
  }
  placed.AreLabels = figure.Colors.Scale == Coloring::Categories;
  placed.IsLit = shape.Corners == 3 ? figure.AreFacesLit : figure.AreTubesLit;
  return placed;
}

/// Gives every rank the fragments of all.
void ShareFragments(Surfaces& surfaces, Id pixels, Peers& peers)
{
  struct Entry
  {
    UInt64 Bits;
    Id Pixel;
  };
  std::vector<Entry> entries;
  const std::span<Id> starts = WriteOnHost(surfaces.Starts);
  const std::span<UInt64> own = WriteOnHost(surfaces.Fragments);
  for (std::size_t pixel = 0; pixel < static_cast<std::size_t>(pixels); ++pixel)
  {
    for (Id at = starts[pixel]; at < starts[pixel + 1]; ++at)
    {
      entries.push_back({ own[static_cast<std::size_t>(at)], static_cast<Id>(pixel) });
    }
  }
  entries = peers.Gather(std::span<const Entry>(entries));

  std::ranges::fill(starts, 0);
  for (const Entry& entry : entries)
  {
    ++starts[static_cast<std::size_t>(entry.Pixel)];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<UInt64> all(entries.size());
  for (const Entry& entry : entries)
  {
    all[static_cast<std::size_t>(--starts[static_cast<std::size_t>(entry.Pixel)])] = entry.Bits;
  }
  surfaces.Fragments = cont::make_ArrayHandleMove(std::move(all));
}

void AddFragments(const std::vector<Placed>& shapes,
                  const Projection& projection,
                  Surfaces& surfaces,
                  Peers& peers)
{
  const ArrayHandle<Id> counts;
  counts.AllocateAndFill(projection.CountPixels(), 0);
  for (const Placed& shape : shapes)
  {
    Rasterize(shape, projection, Pass::Count, surfaces, counts);
  }
  const Id total = worklet::internal::lists::ToOffsets(counts, surfaces.Starts);
  Require(total <= MostFragments, "The number of samples of translucent surfaces",
          static_cast<Float64>(total), "at most 2^31, so draw a smaller picture or fewer samples a pixel");
  surfaces.Fragments.AllocateAndFill(total, 0);
  for (const Placed& shape : shapes)
  {
    Rasterize(shape, projection, Pass::Store, surfaces, counts);
  }
  if (peers.Ranks > 1)
  {
    ShareFragments(surfaces, projection.CountPixels(), peers);
  }
  Invoke(SortFragments{}, ArrayHandleIndex(projection.CountPixels()), surfaces.Starts, surfaces.Fragments);
}

/// Each rank joins all volumes of all ranks in its own strip of the pixels, and then gets the other strips.
ArrayHandle<VolumePixel> Join(const std::vector<ArrayHandle<VolumePixel>>& volumes, Id pixels, Peers& peers)
{
  if (std::ssize(volumes) * peers.Ranks <= 1)
  {
    return volumes.empty() ? ArrayHandle<VolumePixel>() : volumes[0];
  }
  const Id strip = DivideUp(pixels, peers.Ranks);
  const Id padded = strip * peers.Ranks;
  const ArrayHandle<VolumePixel> all;
  all.AllocateAndFill(padded * std::ssize(volumes), {});
  for (std::size_t index = 0; index < volumes.size(); ++index)
  {
    Invoke(CopyVolume{ {}, padded * static_cast<Id>(index) }, volumes[index], all);
    if (peers.Ranks > 1)
    {
      const auto size = static_cast<std::size_t>(padded);
      peers.Trade(std::as_writable_bytes(WriteOnHost(all).subspan(index * size, size)));
    }
  }
  ArrayHandle<VolumePixel> joined;
  Invoke(JoinVolumes{ {}, strip }, ArrayHandleIndex(strip), all, joined);
  return peers.Ranks > 1 ? cont::make_ArrayHandleMove(peers.Gather<VolumePixel>(WriteOnHost(joined)))
                         : joined;
}

} // namespace

void Draw(const std::vector<Figure>& figures,
          const Projection& projection,
          const Canvas& canvas,
          Peers& peers)
{
  const Id pixels = projection.CountPixels();
  RequireWhole(canvas);
  Surfaces surfaces;
  Invoke(StartSample{ {}, projection }, ArrayHandleIndex(pixels * projection.PerPixel * projection.PerPixel),
         canvas.GetDepthBuffer(), surfaces.Samples);

  std::vector<Placed> translucent;
  bool hasOpaque = false;
  bool hasTranslucent = false;
  for (const Figure& figure : figures)
  {
    if (figure.Volume)
    {
      continue;
    }
    std::vector<Swatch> swatches = figure.Colors.MakePalette();
    const bool isTranslucent = IsTranslucent(swatches);
    hasTranslucent = hasTranslucent || isTranslucent;
    hasOpaque = hasOpaque || !isTranslucent;
    const ArrayHandle<Swatch> palette = cont::make_ArrayHandleMove(std::move(swatches));
    for (const Shape& shape : figure.Shapes)
    {
      const Placed placed = Place(shape, figure, palette, projection);
      if (isTranslucent)
      {
        translucent.push_back(placed);
      }
      else
      {
        Rasterize(placed, projection, Pass::Opaque, surfaces, {});
      }
    }
  }
  if (hasOpaque && peers.Ranks > 1)
  {
    peers.KeepLeast(WriteOnHost(surfaces.Samples));
  }
  if (hasOpaque && canvas.GetAmbientOcclusion())
  {
    Occlude(surfaces.Samples, projection);
  }
  if (hasTranslucent)
  {
    AddFragments(translucent, projection, surfaces, peers);
  }

  std::vector<ArrayHandle<VolumePixel>> volumes;
  for (const Figure& figure : figures)
  {
    if (figure.Volume)
    {
      volumes.push_back(March(figure, projection, surfaces, canvas));
    }
  }
  Invoke(FinishPixel{}, canvas.GetColorBuffer(), canvas.GetDepthBuffer(),
         SurfaceObject{ {}, &projection, &surfaces }, Join(volumes, pixels, peers));
}

} // namespace vtkmlike::rendering::internal
