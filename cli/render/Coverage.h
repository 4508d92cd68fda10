// Finds which piece is nearest at each of the samples that a pixel is divided into.
#pragma once

#include "Rasterizer.h"

#include <vtkmlike/VectorAnalysis.h>
#include <vtkmlike/worklet/ScatterCounting.h>
#include <vtkmlike/worklet/WorkletMapField.h>

namespace vtkmlike::cli::render
{

/// A sample holds a depth in its high half and a piece in its low half. The least wins, so the order in which
/// pieces are drawn does not matter.
struct SampleGrid
{
  static constexpr UInt64 Empty = ~UInt64{ 0 };
  static constexpr Id MaxPieces = Id{ 1 } << 32;
  static constexpr Float64 LastLevel = 4294967294.0;

  Id2 Size;
  /// Along each axis.
  Id PerPixel;
  Float64 Spacing;
  Float64 Nearest;
  Float64 LevelsPerDepth;

  VTKMLIKE_EXEC Vec2f_64 GetPlace(Id x, Id y) const { return (Vec2f_64(Id2(x, y)) + 0.5) * Spacing; }
  VTKMLIKE_EXEC UInt64 Pack(Float64 depth, Id piece) const
  {
    const Float64 level = Clamp((depth - Nearest) * LevelsPerDepth + 0.5, 0.0, +LastLevel);
    return static_cast<UInt64>(level) << 32 | static_cast<UInt64>(piece);
  }
  /// From the nearest that there can be.
  VTKMLIKE_EXEC Float32 GetDepth(UInt64 sample) const
  {
    return static_cast<Float32>(static_cast<Float64>(sample >> 32) / LevelsPerDepth);
  }
  VTKMLIKE_EXEC static Id GetPiece(UInt64 sample) { return static_cast<Id>(sample & 0xFFFFFFFF); }
};

/// A triangle or a tube.
struct Piece
{
  Vec3f_64 A;
  Vec3f_64 B;
  Vec3f_64 C;
  /// 0 for a triangle.
  Float64 Radius;

  template <typename Points>
  VTKMLIKE_EXEC Piece(const Id3& ids, const Points& points, Float64 tubeRadius)
    : A(points.Get(ids[0]))
    , B(points.Get(ids[1]))
    , C(points.Get(ids[ids[2] == NoPoint ? 1 : 2]))
    , Radius(ids[2] == NoPoint ? tubeRadius : 0)
  {
  }

  /// A triangle's barycentric coordinates, times twice its signed area. Two triangles get the same number but
  /// for its sign at the edge that they share, so no sample falls between them.
  VTKMLIKE_EXEC Vec3f_64 Weigh(const Vec2f_64& place) const
  {
    const Vec2f_64 a(A[0] - place[0], A[1] - place[1]);
    const Vec2f_64 b(B[0] - place[0], B[1] - place[1]);
    const Vec2f_64 c(C[0] - place[0], C[1] - place[1]);
    return { b[0] * c[1] - b[1] * c[0], c[0] * a[1] - c[1] * a[0], a[0] * b[1] - a[1] * b[0] };
  }

  /// How far along a tube the place is, from 0 to 1, and its offset from there.
  VTKMLIKE_EXEC Float64 Follow(const Vec2f_64& place, Vec2f_64& offset) const
  {
    const Vec2f_64 axis(B[0] - A[0], B[1] - A[1]);
    const Vec2f_64 start(place[0] - A[0], place[1] - A[1]);
    const Float64 squared = Dot(axis, axis);
    const Float64 along = squared > 0 ? Clamp(Dot(start, axis) / squared, 0.0, 1.0) : (B[2] < A[2] ? 1 : 0);
    offset = start - along * axis;
    return along;
  }

  /// A least and a greatest x between which the piece lies, within `slack` of a line of constant y. The least
  /// is the greater if it is not there.
  VTKMLIKE_EXEC Vec2f_64 FindSpan(Float64 y, Float64 slack) const
  {
    const Float64 reach = Radius + slack;
    Vec2f_64 span(Infinity64(), NegativeInfinity64());
    const auto include = [&](const Vec3f_64& from, const Vec3f_64& to)
    {
      if (Min(from[1], to[1]) <= y + reach && Max(from[1], to[1]) >= y - reach)
      {
        const Float64 rise = to[1] - from[1];
        const Float64 a =
          rise == 0 ? from[0] : Lerp(from[0], to[0], Clamp((y - reach - from[1]) / rise, 0.0, 1.0));
        const Float64 b =
          rise == 0 ? to[0] : Lerp(from[0], to[0], Clamp((y + reach - from[1]) / rise, 0.0, 1.0));
        span = { Min(span[0], Min(a, b) - reach), Max(span[1], Max(a, b) + reach) };
      }
    };
    include(A, B);
    include(B, C);
    include(C, A);
    return span;
  }

  /// Whether the piece covers the place, and if so at what depth.
  VTKMLIKE_EXEC bool Covers(const Vec2f_64& place, Float64& depth) const
  {
    if (Radius > 0)
    {
      Vec2f_64 offset(0);
      const Float64 along = Follow(place, offset);
      const Float64 squaredHeight = Radius * Radius - Dot(offset, offset);
      depth = squaredHeight >= 0 ? Lerp(A[2], B[2], along) - Sqrt(squaredHeight) : 0;
      return squaredHeight >= 0;
    }
    const Vec3f_64 w = Weigh(place);
    const Float64 sum = w[0] + w[1] + w[2];
    if (sum > 0 ? w[0] < 0 || w[1] < 0 || w[2] < 0 : sum == 0 || w[0] > 0 || w[1] > 0 || w[2] > 0)
    {
      return false;
    }
    depth = (w[0] * A[2] + w[1] * B[2] + w[2] * C[2]) / sum;
    return true;
  }
};

/// The samples of a piece, cut into tiles so that a large piece is shared among threads. A tile has `Side`
/// rows, and the same share of each. So a thin, slanting piece costs its length, and not the box around it.
struct Tiling
{
  static constexpr Id Side = 48;
  /// Rows up to this long are quicker to try whole than to narrow down.
  static constexpr Id ShortRow = 16;

  Id2 First;
  Id2 End;
  Id2 Tiles;

  VTKMLIKE_EXEC Tiling(const Piece& piece, const SampleGrid& grid)
    : First(0)
    , End(0)
    , Tiles(0)
  {
    const auto scale = static_cast<Float64>(grid.PerPixel);
    const Vec3f_64 low = (Min(Min(piece.A, piece.B), piece.C) - piece.Radius) * scale;
    const Vec3f_64 high = (Max(Max(piece.A, piece.B), piece.C) + piece.Radius) * scale;
    for (IdComponent axis = 0; axis < 2; ++axis)
    {
      // The slack allows for the rounding of the samples' places.
      const auto size = static_cast<Float64>(grid.Size[axis]);
      First[axis] = static_cast<Id>(Clamp(Ceil(low[axis] - 0.501), 0.0, size));
      End[axis] = static_cast<Id>(Clamp(Floor(high[axis] + 0.501), 0.0, size));
      Tiles[axis] = (End[axis] - First[axis] + Side - 1) / Side;
    }
    if (Tiles[0] > 1 && Tiles[1] > 0)
    {
      // No row of a triangle is longer than twice its area over its height.
      const Float64 body = Abs(piece.Weigh({ piece.A[0], piece.A[1] })[0]) * scale * scale;
      const Float64 rim = static_cast<Float64>(ReduceSum(End - First)) * (2 * piece.Radius * scale + 1);
      const Float64 shares = Ceil((body + rim) / static_cast<Float64>(Tiles[1] * Side * Side));
      Tiles[0] = shares < static_cast<Float64>(Tiles[0]) ? static_cast<Id>(shares) : Tiles[0];
    }
  }

  /// Where one share of a row begins and ends.
  VTKMLIKE_EXEC Id2 FindColumns(const Piece& piece, const SampleGrid& grid, Id row, Id share) const
  {
    if (End[0] - First[0] <= ShortRow)
    {
      return { First[0], End[0] };
    }
    const Vec2f_64 span =
      piece.FindSpan(grid.GetPlace(0, row)[1], grid.Spacing / 4) * static_cast<Float64>(grid.PerPixel);
    const auto last = static_cast<Float64>(End[0]);
    const Float64 begin = Clamp(Ceil(span[0] - 0.5), static_cast<Float64>(First[0]), last);
    const auto count = static_cast<Id>(Clamp(Floor(span[1] + 0.5), begin, last) - begin);
    return Id2(count * share / Tiles[0], count * (share + 1) / Tiles[0]) + static_cast<Id>(begin);
  }
};

struct CountTiles : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, WholeArrayIn, FieldOut);
  using ExecutionSignature = _3(_1, _2);

  SampleGrid Grid;
  Float64 TubeRadius;

  template <typename Points>
  VTKMLIKE_EXEC IdComponent operator()(const Id3& ids, const Points& points) const
  {
    return static_cast<IdComponent>(ReduceProduct(Tiling(Piece(ids, points, TubeRadius), Grid).Tiles));
  }
};

struct CoverTile : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, WholeArrayIn, AtomicArrayInOut);
  using ExecutionSignature = void(_1, _2, _3, InputIndex, VisitIndex);
  using ScatterType = worklet::ScatterCounting;

  SampleGrid Grid;
  Float64 TubeRadius;

  template <typename Points, typename Samples>
  VTKMLIKE_EXEC void operator()(
    const Id3& ids, const Points& points, const Samples& samples, Id number, IdComponent tile) const
  {
    const Piece piece(ids, points, TubeRadius);
    const Tiling tiling(piece, Grid);
    const Id first = tiling.First[1] + Tiling::Side * (tile / tiling.Tiles[0]);
    const Id share = tile % tiling.Tiles[0];
    for (Id y = first; y < Min(first + Tiling::Side, tiling.End[1]); ++y)
    {
      const Id2 columns = tiling.FindColumns(piece, Grid, y, share);
      for (Id x = columns[0]; x < columns[1]; ++x)
      {
        if (Float64 depth = 0; piece.Covers(Grid.GetPlace(x, y), depth))
        {
          const Id index = y * Grid.Size[0] + x;
          const UInt64 sample = Grid.Pack(depth, number);
          if (sample < samples.Get(index, MemoryOrder::Relaxed))
          {
            samples.Min(index, sample, MemoryOrder::Relaxed);
          }
        }
      }
    }
  }
};

} // namespace vtkmlike::cli::render
