#include "surface/Assembly.h"

#include "Limits.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <numeric>
#include <random>

namespace vtkmlike::io::internal
{

namespace
{

/// A copy of the numbers, in 32 bits if all fit.
Ids PackIds(const std::vector<Id>& numbers)
{
  const bool fit =
    std::all_of(numbers.begin(), numbers.end(), [](Id id) { return static_cast<Int32>(id) == id; });
  Ids ids;
  CopyIds(numbers.data(), std::ssize(numbers),
          Allocate(ids, std::ssize(numbers), fit ? 0 : std::numeric_limits<Id>::max()));
  return ids;
}

/// Appends copies of points, with their values. `sources` has every point's original.
void CopyPoints(Piece& piece, const std::vector<Id>& sources)
{
  Id width = 0;
  for (const cont::Field& field : piece.GetFields(Association::Points))
  {
    width += ValueBytesOf(field.GetData());
  }
  if (width > limits::CopiedPointBytes)
  {
    Fail(piece.Source,
         { "points must be copied for the values at their corners, but each one's ", width,
           " bytes of fields pass the limit of ", limits::CopiedPointBytes, "." });
  }
  TakePoints(piece, sources);
}

} // namespace

KeyNumbers::KeyNumbers()
  : Seed(std::random_device()())
  , Slots(64, -1)
{
}

Id& KeyNumbers::SlotOf(const Key& key)
{
  UInt64 hash = Seed;
  for (const UInt64 word : key)
  {
    // Folding the product lets a double's high bits reach the low ones, which choose the slot.
    const __uint128_t product = static_cast<__uint128_t>(hash ^ word) * 0x9E3779B97F4A7C15U;
    hash = static_cast<UInt64>(product) ^ static_cast<UInt64>(product >> 64);
  }
  for (;; ++hash)
  {
    Id& slot = Slots[hash & (Slots.size() - 1)];
    if (slot < 0 || Keys[ToSize(slot)] == key)
    {
      return slot;
    }
  }
}

Id KeyNumbers::NumberOf(const Key& key)
{
  if (2 * Keys.size() >= Slots.size())
  {
    Slots.assign(2 * Slots.size(), -1);
    for (Id number = 0; number < std::ssize(Keys); ++number)
    {
      SlotOf(Keys[ToSize(number)]) = number;
    }
  }
  Id& slot = SlotOf(key);
  if (slot < 0)
  {
    slot = std::ssize(Keys);
    Keys.push_back(key);
  }
  return slot;
}

void CellCollector::EndCell(Section section)
{
  Types.push_back(TypeIn(section, CountOpenCorners()));
  Offsets.push_back(CountCorners());
}

CellList CellCollector::Finish()
{
  const CellCollector all = std::exchange(*this, {});
  CellList cells;
  std::copy(all.Types.begin(), all.Types.end(), Allocate(cells.Types, all.CountCells()));
  cells.Offsets = PackIds(all.Offsets);
  cells.Connectivity = PackIds(all.Corners);
  return cells;
}

Array NarrowIfExact(const Array& points)
{
  const auto needsDouble = [](Float64 real)
  {
    return std::isfinite(real) &&
      (std::abs(real) > std::numeric_limits<Float32>::max() || static_cast<Float32>(real) != real);
  };
  return HasReal(points, needsDouble) ? points : Store(points, ScalarType::Float32);
}

Array ToColorBytes(const Array& reals)
{
  const Float64 scale = HasReal(reals, [](Float64 real) { return real >= 2; }) ? 1 : 255;
  const ArrayShape shape{
    {}, ScalarType::UInt8, reals.GetNumberOfComponentsFlat(), reals.GetNumberOfValues()
  };
  const exec::internal::AnyScalars from{ BytesOf(reals).data(), SizeOf(TypeOf(reals)), TypeOf(reals) };
  const Array bytes = NewArray(shape);
  auto* const to = reinterpret_cast<UInt8*>(WritableBytesOf(bytes));
  for (Id at = 0; at < shape.GetNumbers(); ++at)
  {
    const Float64 level = from.Get(at) * scale;
    to[at] = static_cast<UInt8>(level > 0 ? std::lround(std::min(level, 255.0)) : 0);
  }
  return bytes;
}

void AddCornerField(Piece& piece, cont::Field table, Role role, const std::vector<Id>& rows)
{
  const char* const values = BytesOf(table.GetData()).data();
  const Id width = ValueBytesOf(table.GetData());
  const auto keyOf = [&](Id point, Id row)
  {
    KeyNumbers::Key key{ static_cast<UInt64>(point), 0, 0 };
    std::memcpy(&key[1], values + row * width, ToSize(width));
    return key;
  };

  // For each point, old or new: the point that it is a copy of, and its row.
  const Id points = piece.CountPoints();
  std::vector<Id> sources(ToSize(points));
  std::iota(sources.begin(), sources.end(), Id{ 0 });
  std::vector<Id> chosen(ToSize(points), -1);
  std::vector<Id> corners(rows.size());
  CopyIds(DataOf(piece.Cells.Connectivity), std::ssize(corners), corners.data());
  KeyNumbers copies;
  for (std::size_t corner = 0; corner < rows.size(); ++corner)
  {
    const Id point = corners[corner];
    const Id row = rows[corner];
    const Id first = chosen[ToSize(point)];
    if (first < 0)
    {
      chosen[ToSize(point)] = row;
    }
    else if (row >= 0 && keyOf(point, row) != keyOf(point, first))
    {
      corners[corner] = points + copies.NumberOf(keyOf(point, row));
      if (corners[corner] == std::ssize(sources))
      {
        sources.push_back(point);
        chosen.push_back(row);
      }
    }
  }

  if (std::ssize(sources) > points)
  {
    piece.Cells.Connectivity = PackIds(corners);
    CopyPoints(piece, sources);
  }
  const Array atPoints = NewArrayLike(table.GetData(), std::ssize(chosen));
  char* to = WritableBytesOf(atPoints);
  for (const Id row : chosen)
  {
    to = row < 0 ? std::fill_n(to, width, '\0') : std::copy_n(values + row * width, width, to);
  }
  table.SetData(atPoints);
  table.SetRole(role);
  piece.AddField(table);
}

} // namespace vtkmlike::io::internal
