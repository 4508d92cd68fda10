// One bit for each point of a volume, saying whether its value is in a range. The field is read once, and
// everything after works on 32 points at a time, from bits that fit in the cache.
#pragma once

#include "Common.h"

namespace vtkmlike::filter::internal
{

/// Each row starts a new word, and bits past its end are 0.
struct PointBits
{
  const UInt32* Words;
  Id3 Points;
  /// Words in a row.
  Id Across;

  VTKMLIKE_INLINE Id GetCount() const { return Across * Points[1] * Points[2]; }

  /// A word's place along its row, and that row's j and k.
  VTKMLIKE_INLINE Id3 Locate(Id word) const { return Unflatten(word, Across, Points[1]); }

  /// The word's points, and in bit 32 the next one. `place` is its place along its row.
  VTKMLIKE_INLINE UInt64 GetRun(Id word, Id place) const
  {
    return Words[word] | (place + 1 < Across ? UInt64{ Words[word + 1] } << 32 : 0);
  }

  /// Those of its points that are not the last of the row.
  VTKMLIKE_INLINE UInt32 GetInner(Id place) const
  {
    const Id left = Points[0] - 1 - 32 * place;
    return left >= 32 ? ~0U : (1U << left) - 1;
  }

  /// The corners of the cells whose first points are a word's: the runs of four rows, in the order j + 2k.
  struct Corners
  {
    UInt64 Rows[4];
    /// The cells that exist.
    UInt32 Exist;

    VTKMLIKE_INLINE UInt32 Any() const
    {
      const UInt64 any = Rows[0] | Rows[1] | Rows[2] | Rows[3];
      return static_cast<UInt32>(any | any >> 1) & Exist;
    }

    VTKMLIKE_INLINE UInt32 All() const
    {
      const UInt64 all = Rows[0] & Rows[1] & Rows[2] & Rows[3];
      return static_cast<UInt32>(all & all >> 1) & Exist;
    }

    /// One cell's corners, as bits in the order i + 2j + 4k.
    VTKMLIKE_INLINE UInt32 GetCase(int bit) const
    {
      const auto pair = [&](int row) { return (static_cast<UInt32>(Rows[row] >> bit) & 3) << 2 * row; };
      return pair(0) | pair(1) | pair(2) | pair(3);
    }
  };

  VTKMLIKE_INLINE Corners GetCorners(Id word, const Id3& at) const
  {
    // Past a face a row stands for its neighbour, so that no edge seems to be crossed there.
    const Id up = at[1] + 1 < Points[1] ? Across : 0;
    const Id above = at[2] + 1 < Points[2] ? Across * Points[1] : 0;
    return { { GetRun(word, at[0]), GetRun(word + up, at[0]), GetRun(word + above, at[0]),
               GetRun(word + up + above, at[0]) },
             up != 0 && above != 0 ? GetInner(at[0]) : 0 };
  }

  /// A point's place is 32 times its word, plus its bit. This is that of corner i + 2j + 4k of the cell
  /// there.
  VTKMLIKE_INLINE Id GetCorner(Id place, int corner) const
  {
    return place + (corner & 1) + 32 * Across * ((corner >> 1 & 1) + (corner >> 2) * Points[1]);
  }

  /// How many of a word's `bits` come before the place.
  VTKMLIKE_INLINE static int CountBefore(UInt32 bits, Id place)
  {
    return CountSetBits(bits & ((1U << (place & 31)) - 1));
  }

  /// The ids of the first point and the first cell of the word at `at`.
  VTKMLIKE_INLINE Id GetFirstPoint(const Id3& at) const
  {
    return 32 * at[0] + Points[0] * (at[1] + Points[1] * at[2]);
  }
  VTKMLIKE_INLINE Id GetFirstCell(const Id3& at) const
  {
    return 32 * at[0] + (Points[0] - 1) * (at[1] + (Points[1] - 1) * at[2]);
  }
};

/// Marks the points whose value is from `low` to `high`. The bits last as long as the launch.
PointBits MarkPoints(Launch& launch, const AnyScalars& values, const Id3& points, Float64 low, Float64 high);

} // namespace vtkmlike::filter::internal
