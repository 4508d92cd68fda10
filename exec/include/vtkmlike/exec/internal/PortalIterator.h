#pragma once

#include <vtkmlike/exec/internal/PortalConcepts.h>
#include <vtkmlike/internal/Attributes.h>

// For the iterator tags: <iterator> would bring in the stream library as well.
#include <vector>

namespace vtkmlike::exec::internal
{

/// Stands for one value of a portal: reading it calls Get and assigning to it calls Set.
template <typename Portal>
struct PortalReference
{
  using ValueType = typename Portal::ValueType;

  Portal Values;
  Id Index;

  VTKMLIKE_INLINE PortalReference(const Portal& values, Id index)
    : Values(values)
    , Index(index)
  {
  }
  PortalReference(const PortalReference&) = default;

  VTKMLIKE_INLINE ValueType Get() const { return Values.Get(Index); }
  VTKMLIKE_INLINE operator ValueType() const { return Get(); }

  // Assignment writes the value and leaves the reference as it is, so it is const.
  // NOLINTBEGIN(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment)
  VTKMLIKE_INLINE const PortalReference& operator=(const ValueType& value) const
  {
    Values.Set(Index, value);
    return *this;
  }
  VTKMLIKE_INLINE const PortalReference& operator=(const PortalReference& other) const
  {
    return *this = other.Get();
  }
  // NOLINTEND(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment)

  VTKMLIKE_INLINE const PortalReference& operator+=(const ValueType& other) const
  {
    return *this = static_cast<ValueType>(Get() + other);
  }
  VTKMLIKE_INLINE const PortalReference& operator-=(const ValueType& other) const
  {
    return *this = static_cast<ValueType>(Get() - other);
  }
  VTKMLIKE_INLINE const PortalReference& operator*=(const ValueType& other) const
  {
    return *this = static_cast<ValueType>(Get() * other);
  }
  VTKMLIKE_INLINE const PortalReference& operator/=(const ValueType& other) const
  {
    return *this = static_cast<ValueType>(Get() / other);
  }

  VTKMLIKE_INLINE friend void swap(const PortalReference& a, const PortalReference& b)
  {
    const ValueType saved = a;
    a = b;
    b = saved;
  }
};

/// A random-access iterator over any portal.
template <typename Portal, typename Category = std::random_access_iterator_tag>
class PortalIterator
{
public:
  using iterator_category = Category;
  using value_type = typename Portal::ValueType;
  using difference_type = Id;
  using reference = std::conditional_t<WritablePortal<Portal>, PortalReference<Portal>, value_type>;
  using pointer = void;

  PortalIterator() = default;

  VTKMLIKE_INLINE PortalIterator(const Portal& values, Id index)
    : Values(values)
    , Index(index)
  {
  }

  VTKMLIKE_INLINE reference operator*() const { return (*this)[0]; }
  VTKMLIKE_INLINE reference operator[](Id offset) const
  {
    if constexpr (WritablePortal<Portal>)
    {
      return { Values, Index + offset };
    }
    else
    {
      return Values.Get(Index + offset);
    }
  }

  VTKMLIKE_INLINE PortalIterator& operator+=(Id offset)
  {
    Index += offset;
    return *this;
  }
  VTKMLIKE_INLINE PortalIterator& operator-=(Id offset) { return *this += -offset; }
  VTKMLIKE_INLINE PortalIterator& operator++() { return *this += 1; }
  VTKMLIKE_INLINE PortalIterator& operator--() { return *this -= 1; }
  VTKMLIKE_INLINE PortalIterator operator++(int) { return { Values, Index++ }; }
  VTKMLIKE_INLINE PortalIterator operator--(int) { return { Values, Index-- }; }

  VTKMLIKE_INLINE PortalIterator operator+(Id offset) const { return { Values, Index + offset }; }
  VTKMLIKE_INLINE PortalIterator operator-(Id offset) const { return { Values, Index - offset }; }
  VTKMLIKE_INLINE friend PortalIterator operator+(Id offset, const PortalIterator& from)
  {
    return from + offset;
  }
  VTKMLIKE_INLINE Id operator-(const PortalIterator& other) const { return Index - other.Index; }

  VTKMLIKE_INLINE bool operator==(const PortalIterator& other) const { return Index == other.Index; }
  VTKMLIKE_INLINE bool operator<(const PortalIterator& other) const { return Index < other.Index; }
  VTKMLIKE_INLINE bool operator>(const PortalIterator& other) const { return Index > other.Index; }
  VTKMLIKE_INLINE bool operator<=(const PortalIterator& other) const { return Index <= other.Index; }
  VTKMLIKE_INLINE bool operator>=(const PortalIterator& other) const { return Index >= other.Index; }

private:
  Portal Values;
  Id Index = 0;
};

} // namespace vtkmlike::exec::internal
