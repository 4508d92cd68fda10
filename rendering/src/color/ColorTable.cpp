#include "../Common.h"
#include "Spaces.h"

#include <vtkmlike/VectorAnalysis.h>
#include <vtkmlike/cont/ErrorBadValue.h>

#include <algorithm>

namespace vtkmlike::cont
{
namespace
{

/// In order of their first number, which is the position.
using TablePoints = std::vector<Vec4f_64>;

Float64 PositionOf(const Vec4f_64& point)
{
  return point[0];
}

Vec3f_64 ValuesOf(const Vec4f_64& point)
{
  return { point[1], point[2], point[3] };
}

void RequireValid(Float64 x, const Vec3f_64& values)
{
  if (!IsFinite(x))
  {
    throw ErrorBadValue("A colour table's point is at " + rendering::internal::ToText(x) +
                        "; its position must be finite.");
  }
  for (IdComponent i = 0; i < 3; ++i)
  {
    if (!Range(0, 1).Contains(values[i]))
    {
      throw ErrorBadValue("A colour table's point has the component " +
                          rendering::internal::ToText(values[i]) + "; each must be from 0 to 1.");
    }
  }
}

Int32 InsertPoint(TablePoints& points, Float64 x, const Vec3f_64& values)
{
  RequireValid(x, values);
  auto at = std::ranges::lower_bound(points, x, {}, PositionOf);
  at = at != points.end() && (*at)[0] == x ? at : points.emplace(at);
  *at = Vec4f_64(x, values[0], values[1], values[2]);
  return static_cast<Int32>(at - points.begin());
}

Int32 InsertSegment(TablePoints& points, Float64 x1, const Vec3f_64& first, Float64 x2, const Vec3f_64& last)
{
  RequireValid(x1, first);
  RequireValid(x2, last);
  std::erase_if(points,
                [&](const Vec4f_64& point) { return Range(Min(x1, x2), Max(x1, x2)).Contains(point[0]); });
  InsertPoint(points, x2, last);
  return InsertPoint(points, x1, first);
}

bool ReadPoint(const TablePoints& points, Int32 index, Vec4f_64& point)
{
  if (index < 0 || index >= std::ssize(points))
  {
    return false;
  }
  point = points[static_cast<std::size_t>(index)];
  return true;
}

bool ErasePoint(TablePoints& points, Float64 x)
{
  return std::erase_if(points, [x](const Vec4f_64& point) { return point[0] == x; }) > 0;
}

bool ErasePoint(TablePoints& points, Int32 index)
{
  Vec4f_64 point(0);
  return ReadPoint(points, index, point) && ErasePoint(points, point[0]);
}

Int32 ReplacePoint(TablePoints& points, Int32 index, const Vec4f_64& point)
{
  RequireValid(point[0], ValuesOf(point));
  return ErasePoint(points, index) ? InsertPoint(points, point[0], ValuesOf(point)) : -1;
}

bool FillPoints(TablePoints& points, Int32 count, const Float64* numbers)
{
  if (count < 4 || numbers == nullptr)
  {
    return false;
  }
  TablePoints filled;
  for (Int32 at = 0; at + 4 <= count; at += 4)
  {
    InsertPoint(filled, numbers[at], { numbers[at + 1], numbers[at + 2], numbers[at + 3] });
  }
  points = filled;
  return true;
}

/// Halves, since the difference of two doubles can overflow.
Float64 ShareOf(Float64 x, Float64 from, Float64 to)
{
  return to / 2 > from / 2 ? Clamp((x / 2 - from / 2) / (to / 2 - from / 2), 0.0, 1.0) : 0;
}

void MovePoints(TablePoints& points, const Range& from, Float64 first, Float64 last)
{
  for (Vec4f_64& point : points)
  {
    point[0] = Lerp(first, last, ShareOf(point[0], from.Min, from.Max));
  }
  if (first > last)
  {
    std::ranges::reverse(points);
  }
}

/// The points on both sides of `x`, and the share of the way between them.
struct Between
{
  Vec3f_64 From;
  Vec3f_64 To;
  Float64 Share;
};

Between FindBetween(const TablePoints& points, Float64 x)
{
  const auto above = std::ranges::upper_bound(points, x, {}, PositionOf);
  const Vec4f_64& from = above == points.begin() ? *above : above[-1];
  const Vec4f_64& to = above == points.end() ? from : *above;
  return { ValuesOf(from), ValuesOf(to), ShareOf(x, from[0], to[0]) };
}

Float64 BlendOpacities(const Between& at)
{
  const Float64 midpoint = Clamp(at.From[1], 1e-6, 1 - 1e-6);
  const Float64 centred = (at.Share - midpoint) / (at.Share < midpoint ? midpoint : 1 - midpoint);
  return Lerp(at.From[0], at.To[0], Clamp(centred / Max(1 - at.From[2], 1e-9), -1.0, 1.0) / 2 + 0.5);
}

template <IdComponent N>
bool SampleTable(const ColorTable& table, Int32 count, ArrayHandle<Vec<UInt8, N>>& colors)
{
  const Range range = table.GetRange();
  if (count < 2 || !range.IsNonEmpty())
  {
    return false;
  }
  colors.Allocate(count);
  const auto portal = colors.WritePortal();
  for (Int32 i = 0; i < count; ++i)
  {
    const Vec4f_32 color =
      table.Map(Clamp(Lerp(range.Min, range.Max, i / (count - 1.0)), range.Min, range.Max));
    Vec<UInt8, N> bytes;
    for (IdComponent c = 0; c < N; ++c)
    {
      bytes[c] = static_cast<UInt8>(Round(color[c] * 255));
    }
    portal.Set(i, bytes);
  }
  return true;
}

} // namespace

ColorTable::ColorTable(ColorSpace space)
{
  Shared->Space = space;
}

ColorTable::ColorTable(const Range& range, const Vec3f_32& first, const Vec3f_32& last, ColorSpace space)
  : ColorTable(
      range, Vec4f_32(first[0], first[1], first[2], 1), Vec4f_32(last[0], last[1], last[2], 1), space)
{
}

ColorTable::ColorTable(const Range& range, const Vec4f_32& first, const Vec4f_32& last, ColorSpace space)
  : ColorTable(space)
{
  AddSegment(range.Min, { first[0], first[1], first[2] }, range.Max, { last[0], last[1], last[2] });
  AddSegmentAlpha(range.Min, first[3], range.Max, last[3]);
  Shared->HasOpacity = first[3] < 1 || last[3] < 1;
}

ColorTable ColorTable::MakeDeepCopy() const
{
  ColorTable copy(ColorSpace::RGB);
  *copy.Shared = *Shared;
  return copy;
}

Range ColorTable::GetRange() const
{
  Range range;
  for (const TablePoints* points : { &Shared->Colors, &Shared->Alphas })
  {
    range.Include(points->empty() ? Range() : Range(points->front()[0], points->back()[0]));
  }
  return range;
}

void ColorTable::RescaleToRange(const Range& range)
{
  RequireValid(range.Min, Vec3f_64(0));
  RequireValid(range.Max, Vec3f_64(0));
  const Range old = GetRange();
  MovePoints(Shared->Colors, old, range.Min, range.Max);
  MovePoints(Shared->Alphas, old, range.Min, range.Max);
}

Int32 ColorTable::AddPoint(Float64 x, const Vec3f_32& rgb)
{
  return InsertPoint(Shared->Colors, x, rgb);
}

Int32 ColorTable::AddPointHSV(Float64 x, const Vec3f_32& hsv)
{
  RequireValid(x, hsv);
  return AddPoint(x, rendering::internal::FromHsv(hsv));
}

Int32 ColorTable::AddSegment(Float64 x1, const Vec3f_32& rgb1, Float64 x2, const Vec3f_32& rgb2)
{
  return InsertSegment(Shared->Colors, x1, rgb1, x2, rgb2);
}

Int32 ColorTable::AddSegmentHSV(Float64 x1, const Vec3f_32& hsv1, Float64 x2, const Vec3f_32& hsv2)
{
  RequireValid(x1, hsv1);
  RequireValid(x2, hsv2);
  return AddSegment(x1, rendering::internal::FromHsv(hsv1), x2, rendering::internal::FromHsv(hsv2));
}

bool ColorTable::GetPoint(Int32 index, Vec4f_64& point) const
{
  return ReadPoint(Shared->Colors, index, point);
}

Int32 ColorTable::UpdatePoint(Int32 index, const Vec4f_64& point)
{
  return ReplacePoint(Shared->Colors, index, point);
}

bool ColorTable::RemovePoint(Float64 x)
{
  return ErasePoint(Shared->Colors, x);
}

bool ColorTable::RemovePoint(Int32 index)
{
  return ErasePoint(Shared->Colors, index);
}

Int32 ColorTable::AddPointAlpha(Float64 x, Float32 alpha, Float32 midpoint, Float32 sharpness)
{
  const Int32 index = InsertPoint(Shared->Alphas, x, Vec3f_64(alpha, midpoint, sharpness));
  Shared->HasOpacity = true;
  return index;
}

Int32 ColorTable::AddSegmentAlpha(Float64 x1, Float32 alpha1, Float64 x2, Float32 alpha2)
{
  const Int32 index =
    InsertSegment(Shared->Alphas, x1, Vec3f_64(alpha1, 0.5, 0), x2, Vec3f_64(alpha2, 0.5, 0));
  Shared->HasOpacity = true;
  return index;
}

bool ColorTable::GetPointAlpha(Int32 index, Vec4f_64& point) const
{
  return ReadPoint(Shared->Alphas, index, point);
}

Int32 ColorTable::UpdatePointAlpha(Int32 index, const Vec4f_64& point)
{
  const Int32 moved = ReplacePoint(Shared->Alphas, index, point);
  Shared->HasOpacity = Shared->HasOpacity || moved >= 0;
  return moved;
}

bool ColorTable::RemovePointAlpha(Float64 x)
{
  return ErasePoint(Shared->Alphas, x);
}

bool ColorTable::RemovePointAlpha(Int32 index)
{
  return ErasePoint(Shared->Alphas, index);
}

bool ColorTable::FillColorTableFromDataPointer(Int32 count, const Float64* numbers)
{
  return FillPoints(Shared->Colors, count, numbers);
}

bool ColorTable::FillOpacityTableFromDataPointer(Int32 count, const Float64* numbers)
{
  const bool isFilled = FillPoints(Shared->Alphas, count, numbers);
  Shared->HasOpacity = Shared->HasOpacity || isFilled;
  return isFilled;
}

void ColorTable::Clear()
{
  ClearColors();
  ClearAlpha();
}

void ColorTable::ClearAlpha()
{
  Shared->Alphas.clear();
  Shared->HasOpacity = false;
}

void ColorTable::ReverseColors()
{
  const Range range = GetRange();
  MovePoints(Shared->Colors, range, range.Max, range.Min);
}

void ColorTable::ReverseAlpha()
{
  const Range range = GetRange();
  TablePoints& points = Shared->Alphas;
  MovePoints(points, range, range.Max, range.Min);
  // A midpoint and a sharpness belong to the segment after their point.
  for (std::size_t i = 1; i < points.size(); ++i)
  {
    points[i - 1][2] = 1 - points[i][2];
    points[i - 1][3] = points[i][3];
  }
}

Vec4f_32 ColorTable::Map(Float64 value) const
{
  const State& state = *Shared;
  Vec3f_32 color(0);
  if (IsNan(value))
  {
    return { state.Missing[0], state.Missing[1], state.Missing[2], 1 };
  }
  if (!state.Clamps && !GetRange().Contains(value))
  {
    color = value < GetRange().Min ? state.Below : state.Above;
  }
  else if (!state.Colors.empty())
  {
    const Between at = FindBetween(state.Colors, value);
    color = rendering::internal::BlendColors(state.Space, at.From, at.To, at.Share);
  }
  const Float64 alpha = state.Alphas.empty() ? 1 : BlendOpacities(FindBetween(state.Alphas, value));
  return { color[0], color[1], color[2], static_cast<Float32>(alpha) };
}

bool ColorTable::Sample(Int32 count, ArrayHandle<Vec4ui_8>& colors) const
{
  return SampleTable(*this, count, colors);
}

bool ColorTable::Sample(Int32 count, ArrayHandle<Vec3ui_8>& colors) const
{
  return SampleTable(*this, count, colors);
}

} // namespace vtkmlike::cont
