#pragma once

#include <vtkmlike/exec/internal/GridLayout.h>
#include <vtkmlike/exec/internal/PortalGuard.h>
#include <vtkmlike/exec/internal/PortalIterator.h>
#include <vtkmlike/exec/internal/Unflatten.h>

namespace vtkmlike::exec::internal
{

/// The portal of a cont::ArrayHandleGrid. It is read-only when `Element` is const.
template <typename Element, IdComponent Rank>
class ArrayPortalGrid : PortalGuard
{
public:
  using ValueType = std::remove_const_t<Element>;
  using Index = GridIndex<Rank>;

  ArrayPortalGrid() = default;
  VTKMLIKE_INLINE ArrayPortalGrid(Element* memory,
                                  const GridLayout& layout,
                                  const PortalGuard& guard,
                                  const ErrorReporter& reporter)
    : PortalGuard(guard)
    , Origin(memory + layout.Offset)
    , Extents(layout.Extents)
    , Strides(layout.Strides)
    , Reporter(reporter)
  {
  }

  VTKMLIKE_INLINE Index GetExtents() const { return FromId3<Rank>(Extents); }
  VTKMLIKE_INLINE Id GetNumberOfValues() const { return Extents[0] * Extents[1] * Extents[2]; }

  /// The value at (i), (i, j) or (i, j, k). Only a checked build checks the indices.
  template <typename... Indices>
    requires(sizeof...(Indices) == Rank)
  VTKMLIKE_INLINE Element& operator()(Indices... indices) const
  {
    return VTKMLIKE_CHECKED
      ? At(indices...)
      : Origin[OffsetOf(ToId3(make_Vec(static_cast<Id>(indices)...), 0), GetStrides3(), false)];
  }

  /// As `operator()`, but checked in every build. A bad index fails the launch, or on the control side throws
  /// ErrorBadValue.
  template <typename... Indices>
    requires(sizeof...(Indices) == Rank)
  VTKMLIKE_INLINE Element& At(Indices... indices) const
  {
    const Id3 point = ToId3(make_Vec(static_cast<Id>(indices)...), 0);
    if (!GridCut::Box(point, Id3(1)).Fits(Extents))
    {
      Reporter.Report("The point ", point, " is outside a grid of extents ", Extents, ".");
      return *Nowhere();
    }
    return IsCurrent() ? Origin[OffsetOf(point, GetStrides3(), false)] : *Nowhere();
  }

  /// By flat index, with i fastest and the padding left out.
  VTKMLIKE_INLINE ValueType Get(Id index) const
  {
    return Allows(index, GetNumberOfValues()) ? Origin[Locate(index)] : ValueType{};
  }

  VTKMLIKE_INLINE void Set(Id index, const ValueType& value) const
    requires(!std::is_const_v<Element>)
  {
    if (Allows(index, GetNumberOfValues()))
    {
      Origin[Locate(index)] = value;
    }
  }

  VTKMLIKE_INLINE auto begin() const { return PortalIterator<ArrayPortalGrid>(*this, 0); }
  VTKMLIKE_INLINE auto end() const { return PortalIterator<ArrayPortalGrid>(*this, GetNumberOfValues()); }

  /// The views that the grid's handle has. One that does not fit is reported as At reports, and is empty,
  /// so only At and iterators may be used on a view that might not fit.
  VTKMLIKE_INLINE ArrayPortalGrid<Element, 1> GetLine(IdComponent axis, const Index& through) const
  {
    return Cut<1>(GridCut::Line(Extents, Rank, axis, ToId3(through, 0)));
  }

  VTKMLIKE_INLINE ArrayPortalGrid<Element, 2> GetPlane(IdComponent axis, Id index) const
    requires(Rank == 3)
  {
    return Cut<2>(GridCut::Plane(Extents, axis, index));
  }

  VTKMLIKE_INLINE ArrayPortalGrid GetBox(const Index& start, const Index& extents) const
  {
    return Cut<Rank>(GridCut::Box(ToId3(start, 0), ToId3(extents)));
  }

  /// The first value's address, and how many values apart neighbours are along each axis.
  VTKMLIKE_INLINE Element* GetOrigin() const { return IsCurrent() ? Origin : nullptr; }
  VTKMLIKE_INLINE Index GetStrides() const { return FromId3<Rank>(Strides); }

  /// The strides of all three axes. Only a line or a plane can have a first stride other than 1, and making
  /// it a constant for the others lets loops vectorise.
  VTKMLIKE_INLINE Id3 GetStrides3() const { return { Rank == 3 ? 1 : Strides[0], Strides[1], Strides[2] }; }
  bool IsNarrow() const { return internal::IsNarrow<Element>(Extents, Strides); }
  void SetLayout(const GridLayout& layout)
  {
    Extents = layout.Extents;
    Strides = layout.Strides;
  }

private:
  VTKMLIKE_INLINE Id Locate(Id index) const
  {
    if (Strides[1] == Extents[0] * Strides[0] && (Extents[2] == 1 || Strides[2] == Extents[1] * Strides[1]))
    {
      return index * GetStrides3()[0];
    }
    return Extents[1] * Extents[2] == 1
      ? index * Strides[0]
      : OffsetOf(Unflatten(index, Extents[0], Extents[1]), GetStrides3(), false);
  }

  template <IdComponent ViewRank>
  VTKMLIKE_INLINE ArrayPortalGrid<Element, ViewRank> Cut(const GridCut& cut) const
  {
    if (!cut.Fits(Extents))
    {
      Reporter.Report("A view from ", cut.Start, " of extents ", cut.Extents,
                      " is outside a grid of extents ", Extents, ".");
      return { Nowhere(), {}, *this, Reporter };
    }
    return { Origin, GridLayout{ 0, Extents, Strides }.Cut(cut), *this, Reporter };
  }

  /// What a failed access reads and writes.
  VTKMLIKE_EXEC static Element* Nowhere()
  {
    alignas(Element) static unsigned char bytes[sizeof(Element)];
    return reinterpret_cast<Element*>(bytes);
  }

  Element* Origin = nullptr;
  Id3 Extents{};
  Id3 Strides{};
  ErrorReporter Reporter;
};

} // namespace vtkmlike::exec::internal
