#include "Rasterizer.h"

#include "Shading.h"

#include <vtkmlike/cont/ArrayHandleIndex.h>
#include <vtkmlike/cont/ErrorBadValue.h>
#include <vtkmlike/cont/Invoker.h>

namespace vtkmlike::cli::render
{
namespace
{

SampleGrid MakeGrid(const Frame& frame)
{
  const Id perPixel = ReduceProduct(frame.Size) <= 4'200'000 ? 3 : 2;
  const Float64 margin = frame.TubeRadius + 1;
  return { frame.Size * perPixel, perPixel, 1 / static_cast<Float64>(perPixel), frame.Depths.Min - margin,
           SampleGrid::LastLevel / (frame.Depths.Length() + 2 * margin) };
}

/// Steps to the pixels where a pixel looks for what shades it: a spiral by the golden angle, densest in the
/// middle.
cont::ArrayHandle<Id2> MakeTaps(Float64 reach)
{
  constexpr int count = 96;
  const Vec2f_64 turn(-0.7373688780783197, 0.6754902942615238);
  std::vector<Id2> taps;
  Vec2f_64 way(1, 0);
  for (int tap = 1; tap <= count; ++tap)
  {
    taps.emplace_back(Round(way * (1 + reach * tap / count)));
    way = Vec2f_64(way[0] * turn[0] - way[1] * turn[1], way[0] * turn[1] + way[1] * turn[0]);
  }
  return cont::make_ArrayHandleMove(std::move(taps));
}

} // namespace

Image Rasterize(const Frame& frame)
{
  if (frame.Pieces.GetNumberOfValues() > SampleGrid::MaxPieces)
  {
    throw cont::ErrorBadValue("there are more than 2^32 triangles and segments to draw.");
  }
  const cont::Invoker invoke;
  const SampleGrid grid = MakeGrid(frame);

  cont::ArrayHandle<IdComponent> tiles;
  invoke(CountTiles{ {}, grid, frame.TubeRadius }, frame.Pieces, frame.Points, tiles);
  cont::ArrayHandle<UInt64> samples;
  samples.AllocateAndFill(ReduceProduct(grid.Size), SampleGrid::Empty);
  invoke(CoverTile{ {}, grid, frame.TubeRadius }, worklet::ScatterCounting(tiles), frame.Pieces, frame.Points,
         samples);

  const Id count = ReduceProduct(frame.Size);
  const cont::ArrayHandleIndex pixels(count);
  cont::ArrayHandle<Float32> depths;
  invoke(FindDepths{ {}, grid }, pixels, samples, depths);
  const Float32 reach = static_cast<Float32>(Min(frame.Size[0], frame.Size[1])) / 16;
  cont::ArrayHandle<Color> colors;
  invoke(ShadePixel{ {}, grid, frame.Size, reach }, pixels, FrameObject{ {}, &frame }, samples, depths,
         MakeTaps(reach), colors);

  const Color* const first = colors.ReadPortal().GetArray();
  return { frame.Size, std::vector<Color>(first, first + count) };
}

} // namespace vtkmlike::cli::render
