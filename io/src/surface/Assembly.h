// What the readers of STL, PLY and OBJ share: they learn a mesh's size only as they read it.
#pragma once

#include "model/Piece.h"

#include <algorithm>
#include <array>

namespace vtkmlike::io::internal
{

/// Numbers distinct keys from 0, in the order in which they first come.
class KeyNumbers
{
public:
  using Key = std::array<UInt64, 3>;

  KeyNumbers();

  Id NumberOf(const Key& key);
  const std::vector<Key>& GetKeys() const { return Keys; }

private:
  Id& SlotOf(const Key& key);

  /// It is random, so that no file can be made whose keys all collide.
  UInt64 Seed;
  std::vector<Key> Keys;
  /// A hash table of indices into `Keys`, with -1 for none. Its size is a power of two.
  std::vector<Id> Slots;
};

/// A list of cells that grows by one corner at a time.
class CellCollector
{
public:
  void AddCorner(Id point) { Corners.push_back(point); }
  /// Makes a cell of the corners since the last one.
  void EndCell(Section section);

  Id CountCells() const { return std::ssize(Types); }
  Id CountCorners() const { return std::ssize(Corners); }
  Id CountOpenCorners() const { return CountCorners() - Offsets.back(); }

  /// Leaves the collector empty. It does not check the ids.
  CellList Finish();

private:
  std::vector<UInt8> Types;
  std::vector<Id> Offsets{ 0 };
  std::vector<Id> Corners;
};

/// A copy, in which each `components` numbers are a value.
template <typename T>
Array ArrayOf(const std::vector<T>& numbers, Id components = 1)
{
  const Array array =
    NewArray({ {}, cont::internal::ScalarTypeOf<T>, components, std::ssize(numbers) / components });
  std::copy(numbers.begin(), numbers.end(), reinterpret_cast<T*>(WritableBytesOf(array)));
  return array;
}

/// Points of doubles, as floats if that changes none of them.
Array NarrowIfExact(const Array& points);

/// Colours of reals as bytes. They run up to 1, or if any is 2 or more, up to 255.
Array ToColorBytes(const Array& reals);

/// Adds a point field from values that the file gives at the corners of cells, whose ids have been checked.
/// `table` has up to three floats in a value, and `rows` has each corner's index in it, or -1 for none. A
/// point whose corners disagree gets a copy for each further value; one without a value gets zeros.
void AddCornerField(Piece& piece, cont::Field table, Role role, const std::vector<Id>& rows);

} // namespace vtkmlike::io::internal
