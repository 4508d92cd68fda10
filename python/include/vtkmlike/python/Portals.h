// How a worklet that was compiled at run time sees Python's arrays. Both compilers read this.
#pragma once

#include <vtkmlike/exec/BoundaryState.h>
#include <vtkmlike/exec/internal/ErrorReporter.h>

namespace vtkmlike::python
{

/// A grid that is addressed by (i, j, k). `IsPacked` says that the values of a row lie side by side.
template <typename Element, bool IsPacked>
struct PortalPitched
{
  using ValueType = std::remove_const_t<Element>;

  Element* Origin;
  Id3 Extents;
  Id3 Strides;

  VTKMLIKE_INLINE Element* GetOrigin() const { return Origin; }
  VTKMLIKE_INLINE Id3 GetStrides3() const { return { IsPacked ? 1 : Strides[0], Strides[1], Strides[2] }; }
  bool IsNarrow() const { return exec::internal::IsNarrow<Element>(Extents, Strides); }
};

/// An array of any strides that is addressed by its flat index, which costs a division for each axis but one.
template <typename Element, IdComponent Rank>
struct PortalStrided
{
  using ValueType = std::remove_const_t<Element>;

  Element* Origin;
  Vec<Id, Rank> Extents;
  Vec<Id, Rank> Strides;

  VTKMLIKE_INLINE Element& At(Id index) const
  {
    Id offset = 0;
    for (IdComponent axis = 0; axis + 1 < Rank; ++axis)
    {
      offset += index % Extents[axis] * Strides[axis];
      index /= Extents[axis];
    }
    return Origin[offset + index * Strides[Rank - 1]];
  }

  VTKMLIKE_INLINE ValueType Get(Id index) const { return At(index); }
  VTKMLIKE_INLINE void Set(Id index, const ValueType& value) const { At(index) = value; }
};

/// A `raw` argument. An index outside it fails the call, and touches none of the caller's memory.
template <typename Element, IdComponent Rank>
struct RawArray
{
  PortalStrided<Element, Rank> Values;
  Id Count;
  exec::internal::ErrorReporter Reporter;

  VTKMLIKE_INLINE Id size() const { return Count; }

  VTKMLIKE_INLINE Element& operator[](Id index) const
  {
    if (static_cast<UInt64>(index) >= static_cast<UInt64>(Count))
    {
      Reporter.Report("The index ", index, " is outside a raw array of ", Count, " values.");
      return *Nowhere();
    }
    return Values.At(index);
  }

private:
  VTKMLIKE_EXEC static Element* Nowhere()
  {
    alignas(Element) static unsigned char bytes[sizeof(Element)];
    return reinterpret_cast<Element*>(bytes);
  }
};

/// The launch walks a grid in the order of its memory. `Axes` has the launch's axis for each of the array's.
template <IdComponent... Axes>
struct AxisOrder
{
  using Index = Vec<Id, sizeof...(Axes)>;

  /// A `near` argument.
  template <typename Neighborhood>
  struct Near
  {
    const Neighborhood& Around;

    template <typename... Offsets>
    VTKMLIKE_INLINE auto operator()(Offsets... offsets) const
    {
      constexpr bool fits = sizeof...(Offsets) == sizeof...(Axes) && (std::is_integral_v<Offsets> && ...);
      static_assert(fits, "A near argument takes one integer offset for each axis of the array.");
      IdComponent3 offset{ 0, 0, 0 };
      if constexpr (fits)
      {
        ((offset[Axes] = static_cast<IdComponent>(offsets)), ...);
      }
      return Around.Get(offset);
    }
  };

  template <typename Neighborhood>
  VTKMLIKE_INLINE static Near<Neighborhood> Of(const Neighborhood& around)
  {
    return { around };
  }

  VTKMLIKE_INLINE static Index Of(const Id3& point) { return Index{ point[Axes]... }; }

  /// The point's flat index in C order.
  VTKMLIKE_INLINE static Id Flatten(const exec::BoundaryState& at)
  {
    Id index = 0;
    ((index = index * at.PointDimensions[Axes] + at.IJK[Axes]), ...);
    return index;
  }
};

} // namespace vtkmlike::python
