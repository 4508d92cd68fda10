#include "Overlay.h"

#include "../draw/Finish.h"
#include "Font.h"

#include <algorithm>

namespace vtkmlike::rendering::internal
{

void Overlay::Cover(const Id2& pixel, const Color& color, Float32 share)
{
  if (!(share > 0) || Min(pixel[0], pixel[1]) < 0 || pixel[0] >= Size[0] || pixel[1] >= Size[1])
  {
    return;
  }
  const Id2 tile = pixel / +TileSide;
  Int32& slot = Slots[static_cast<std::size_t>(tile[1] * ((Size[0] + TileSide - 1) / TileSide) + tile[0])];
  if (slot < 0)
  {
    slot = static_cast<Int32>(Corners.size());
    Corners.push_back(tile * +TileSide);
    Colors.resize(Colors.size() + TileSide * TileSide, Vec4f_32(0));
  }
  Vec4f_32& held = Colors[static_cast<std::size_t>((slot * TileSide + pixel[1] % TileSide) * TileSide +
                                                   pixel[0] % TileSide)];
  const Vec4f_32 added = Premultiply(color) * share;
  held = added + held * (1 - added[3]);
}

void Overlay::Fill(const Id2& first, const Id2& end, const Color& color)
{
  for (Id y = Max(first[1], Id{ 0 }); y < Min(end[1], Size[1]); ++y)
  {
    for (Id x = Max(first[0], Id{ 0 }); x < Min(end[0], Size[0]); ++x)
    {
      Cover({ x, y }, color, 1);
    }
  }
}

void Overlay::Stroke(const std::vector<Vec2f_64>& points, Float64 width, const Color& color)
{
  const Float64 reach = width / 2 + 0.5;
  const auto toIndex = [&](Float64 place, IdComponent axis)
  { return static_cast<Id>(Clamp(place, 0.0, static_cast<Float64>(Size[axis]))); };
  std::vector<std::pair<Id, Float64>> covered;
  for (std::size_t i = 1; i < points.size(); ++i)
  {
    const Vec2f_64 a = points[i - 1];
    const Vec2f_64 way = points[i] - a;
    for (Id y = toIndex(Min(a[1], a[1] + way[1]) - reach, 1);
         y < toIndex(Max(a[1], a[1] + way[1]) + reach + 1, 1); ++y)
    {
      const Float64 height = static_cast<Float64>(y) + 0.5 - a[1];
      const Vec2f_64 shares = way[1] == 0
        ? Vec2f_64(0, 1)
        : Clamp(Vec2f_64(height - reach, height + reach) / way[1], Vec2f_64(0), Vec2f_64(1));
      const Vec2f_64 ends = a[0] + shares * way[0];
      for (Id x = toIndex(Min(ends[0], ends[1]) - reach, 0);
           x < toIndex(Max(ends[0], ends[1]) + reach + 1, 0); ++x)
      {
        const Vec2f_64 offset = Vec2f_64(Id2(x, y)) + 0.5 - a;
        const Float64 along = Clamp(ProjectedDistance(offset, way), 0.0, 1.0);
        covered.emplace_back(y * Size[0] + x, reach - Magnitude(offset - along * way));
      }
    }
  }
  // A pixel is covered once, by its greatest share, so that the joints are no darker than the rest.
  std::erase_if(covered, [](const auto& entry) { return !(entry.second > 0); });
  std::ranges::sort(covered);
  for (std::size_t i = 0; i < covered.size(); ++i)
  {
    if (const auto [index, share] = covered[i]; i + 1 == covered.size() || covered[i + 1].first != index)
    {
      Cover({ index % Size[0], index / Size[0] }, color, static_cast<Float32>(Min(share, Min(width, 1.0))));
    }
  }
}

void Overlay::Write(const std::string& text,
                    const Vec2f_64& place,
                    const Vec2f_64& anchor,
                    Float64 height,
                    const Color& color,
                    const Vec2f_64& along)
{
  Require(height >= 0 && height <= 8192, "The height of a text", height, "from 0 to 8192 pixels");
  const Vec2f_64 back = (anchor + 1.0) / 2.0 * Vec2f_64(MeasureText(text), CapitalHeight) * height;
  const Vec2f_64 start = place - back[0] * along - back[1] * Vec2f_64(-along[1], along[0]);
  TraceText(text, start, along * height, Size,
            [&](const Id2& pixel, Float32 share) { Cover(pixel, color, share); });
}

void Overlay::LayOver(const Canvas& canvas) const
{
  if (!Corners.empty())
  {
    BlendTiles(canvas, TileSide, cont::make_ArrayHandle(Corners, CopyFlag::On),
               cont::make_ArrayHandle(Colors, CopyFlag::On));
  }
}

Color ChooseInk(const Color& background)
{
  return Dot(background.Components, Vec4f_32(0.3F, 0.6F, 0.1F, 0)) > 0.5F ? Color::black : Color::white;
}

} // namespace vtkmlike::rendering::internal
