// One bit for each point of a volume, saying whether its value is in a range. The field is read once, and
// everything after works on 32 points at a time, from bits that fit in the cache.
#pragma once

#include "Addresses.h"

#include <cstring>

namespace vtkmlike::filter::internal
{

/// Each row starts a new word, and bits past its end are 0. One more word follows the last.
struct PointBits
{
  /// Where a word is: its place along its row, and that row's j and k.
  using Position = Vec3ui_32;

  const UInt32* Words = nullptr;
  Id3 Points;
  /// Words in a row, and in a plane.
  Id Across = DivideUp(Points[0], 32);
  Id Plane = Across * Points[1];
  Position Last = Id3(Across, Points[1], Points[2]) - 1;
  UInt32 InnerOfLast = (1U << (Points[0] - 1) % 32) - 1;
  /// 2^64 over Across and over the rows in a plane. Dividing by them is exact within MarkPoints' limit.
  Vec<UInt64, 2> Reciprocals = ~UInt64{ 0 } / Vec<UInt64, 2>(Id2(Across, Points[1]));

  VTKMLIKE_INLINE Id GetCount() const { return Plane * Points[2]; }

  VTKMLIKE_INLINE Position Locate(Id word) const
  {
    const auto divide = [](UInt64 value, UInt64 reciprocal)
    { return static_cast<UInt64>(__uint128_t{ value + 1 } * reciprocal >> 64); };
    const UInt64 row = divide(static_cast<UInt64>(word), Reciprocals[0]);
    const auto k = static_cast<UInt32>(divide(row, Reciprocals[1]));
    return { static_cast<UInt32>(word) - static_cast<UInt32>(row) * (Last[0] + 1),
             static_cast<UInt32>(row) - k * (Last[1] + 1), k };
  }

  /// Those of a word's points that are not the last of the row.
  VTKMLIKE_INLINE UInt32 GetInner(const Position& at) const { return at[0] < Last[0] ? ~0U : InnerOfLast; }

  /// The corners of the cells whose first points are a word's.
  struct Corners
  {
    /// Four rows, in the order j + 2k. Each has the word's points, and in bit 32 the next one if there is
    /// one.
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
    VTKMLIKE_INLINE UInt32 GetCase(UInt32 bit) const
    {
      const auto pair = [&](int row) { return (static_cast<UInt32>(Rows[row] >> bit) & 3) << 2 * row; };
      return pair(0) | pair(1) | pair(2) | pair(3);
    }
  };

  VTKMLIKE_INLINE Corners GetCorners(Id word, const Position& at) const
  {
    // Past a face a row stands for its neighbour, so that no edge seems to be crossed there.
    const Id up = at[1] < Last[1] ? Across : 0;
    const Id above = at[2] < Last[2] ? Plane : 0;
    const auto run = [](const UInt32* words) { return words[0] | UInt64{ words[1] } << 32; };
    const UInt32* const own = Words + word;
    return { { run(own), run(own + up), run(own + above), run(own + up + above) },
             at[1] < Last[1] && at[2] < Last[2] ? GetInner(at) : 0 };
  }

  /// The word that is `row`, as j + 2k, from another.
  VTKMLIKE_INLINE Id GetRow(Id word, UInt32 row) const
  {
    return word + ((row & 1) != 0 ? Across : 0) + ((row & 2) != 0 ? Plane : 0);
  }

  /// A point's place is 32 times its word, plus its bit. This is that of corner i + 2j + 4k of the cell
  /// there.
  VTKMLIKE_INLINE Id GetCorner(Id place, UInt32 corner) const
  {
    return place + (corner & 1) + 32 * GetRow(0, corner >> 1);
  }

  /// How many of a word's `bits` come before the place.
  VTKMLIKE_INLINE static int CountBefore(UInt32 bits, Id place)
  {
    return CountSetBits(bits & ((1U << (place & 31)) - 1));
  }

  /// The ids of a word's first point and first cell.
  VTKMLIKE_INLINE Id GetFirstPoint(const Position& at) const
  {
    return Id{ 32 } * at[0] + Points[0] * (at[1] + Points[1] * at[2]);
  }
  VTKMLIKE_INLINE Id GetFirstCell(const Position& at) const
  {
    return Id{ 32 } * at[0] + (Points[0] - 1) * (at[1] + (Points[1] - 1) * at[2]);
  }
};

/// A word from 32 bytes that are each 0 or 1. A host compares into bytes, which vectorises, and then gathers
/// each eight of those with one multiplication.
inline UInt32 PackFlags(const UInt8* flags)
{
  UInt32 word = 0;
  for (int i = 0; i < 32; i += 8)
  {
    UInt64 eight = 0;
    std::memcpy(&eight, flags + i, 8);
    word |= static_cast<UInt32>(eight * 0x0102040810204080ULL >> 56) << i;
  }
  return word;
}

/// Marks the points whose value is from `low` to `high`. The bits last as long as the launch. `hasNan` may
/// be null. Throws ErrorFilterExecution if the number of points times the longest extent reaches 2^63.
PointBits MarkPoints(
  Launch& launch, const AnyScalars& values, const Id3& points, Float64 low, Float64 high, const Flag* hasNan);

} // namespace vtkmlike::filter::internal
