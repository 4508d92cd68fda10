#pragma once

#include <vtkmlike/RangeId.h>

namespace vtkmlike::internal
{

/// What RangeId2 and RangeId3 share. Each member does what RangeId's does, along every axis of `Box`.
template <typename Box, IdComponent Rank>
struct IndexBox
{
  using Index = Vec<Id, Rank>;

  VTKMLIKE_EXEC_CONT constexpr bool IsNonEmpty() const
  {
    return All([&](IdComponent axis) { return Along(axis).IsNonEmpty(); });
  }
  VTKMLIKE_EXEC_CONT constexpr bool Contains(const Index& index) const
  {
    return All([&](IdComponent axis) { return Along(axis).Contains(index[axis]); });
  }

  VTKMLIKE_EXEC_CONT constexpr Index Center() const
  {
    return GenerateVec<Id, Rank>([&](IdComponent axis) { return Along(axis).Center(); });
  }
  /// Each axis' Length.
  VTKMLIKE_EXEC_CONT constexpr Index Dimensions() const
  {
    return GenerateVec<Id, Rank>([&](IdComponent axis) { return Along(axis).Length(); });
  }

  template <typename T>
  VTKMLIKE_EXEC_CONT constexpr void Include(const Vec<T, Rank>& index)
  {
    Include(Box(Index(index), Index(index) + 1));
  }
  VTKMLIKE_EXEC_CONT constexpr void Include(const Box& other) { static_cast<Box&>(*this) = Union(other); }

  VTKMLIKE_EXEC_CONT constexpr Box Union(const Box& other) const
  {
    Box both;
    for (IdComponent axis = 0; axis < Rank; ++axis)
    {
      both[axis] = Along(axis) + other[axis];
    }
    return both;
  }
  VTKMLIKE_EXEC_CONT constexpr Box operator+(const Box& other) const { return Union(other); }

  VTKMLIKE_EXEC_CONT friend constexpr bool operator==(const Box& a, const Box& b)
  {
    return All([&](IdComponent axis) { return a[axis] == b[axis]; });
  }

  /// Prints "{ X:[min..max), Y:[min..max) }".
  template <typename Char, typename Traits>
  friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& stream,
                                                      const Box& box)
  {
    for (IdComponent axis = 0; axis < Rank; ++axis)
    {
      stream << (axis == 0 ? "{ " : ", ") << "XYZ"[axis] << ':' << box[axis];
    }
    return stream << " }";
  }

private:
  VTKMLIKE_EXEC_CONT constexpr const RangeId& Along(IdComponent axis) const
  {
    return static_cast<const Box&>(*this)[axis];
  }

  VTKMLIKE_EXEC_CONT static constexpr bool All(const auto& holds)
  {
    return holds(0) && holds(1) && holds(Rank - 1);
  }
};

} // namespace vtkmlike::internal
