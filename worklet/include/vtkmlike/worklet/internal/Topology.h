// The ranges and tags of worklets that visit elements together with those incident to them.
#pragma once

#include <vtkmlike/VecFromPortalPermute.h>
#include <vtkmlike/cont/UnknownCellSet.h>
#include <vtkmlike/worklet/WorkletBase.h>

namespace vtkmlike::worklet::internal
{

using cont::internal::Launch;
using exec::internal::ThreadIndices;

/// Adds an element's shape and incident ids to an item's indices.
template <typename Connectivity>
struct TopologyLocator
{
  Connectivity Links;

  VTKMLIKE_INLINE auto operator()(const ThreadIndices& at) const
  {
    using Indices = exec::internal::ThreadIndicesTopology<decltype(Links.GetCellShape(0)),
                                                          decltype(Links.GetIndices(Id{}))>;
    return Indices{ at, Links.GetCellShape(at.Input), Links.GetIndices(at.Input) };
  }
};

/// The items of a topology worklet over any cell set: its cells or its points, as `Visit` says.
template <typename Visit, typename Incident>
struct TopologyRange
{
  static constexpr bool VisitsCells = std::is_same_v<Visit, TopologyElementTagCell>;
  using Locator =
    TopologyLocator<std::conditional_t<VisitsCells, exec::internal::AnyCells, exec::internal::AnyLinks>>;
  using Indices = decltype(std::declval<Locator>()(ThreadIndices(0)));

  const cont::CellSet& Cells;

  Id GetCount() const { return VisitsCells ? Cells.GetNumberOfCells() : Cells.GetNumberOfPoints(); }
  Id GetIncidentCount() const { return VisitsCells ? Cells.GetNumberOfPoints() : Cells.GetNumberOfCells(); }
  static const Id3* GetGrid() { return nullptr; }
  Locator GetLocator(Launch& launch) const
  {
    return Locator{ Cells.PrepareForInput(launch.GetDevice(), Visit{}, Incident{}, launch.GetToken()) };
  }
};

/// A cell set that is known to have only one shape.
template <UInt8 Shape>
struct CellsOfShape : cont::CellSet
{
};

/// The items of a worklet over cells that all have one shape.
template <UInt8 Shape>
struct PackedCellRange : TopologyRange<TopologyElementTagCell, TopologyElementTagPoint>
{
  using Locator = TopologyLocator<exec::internal::PackedCells<Shape>>;
  using Indices = decltype(std::declval<Locator>()(ThreadIndices(0)));

  Locator GetLocator(Launch& launch) const
  {
    const exec::internal::AnyCells cells = TopologyRange::GetLocator(launch).Links;
    return Locator{ { cells.Connectivity, cells.Selection } };
  }
};

/// The cells of a structured grid, which are walked as a grid of their own.
template <IdComponent Rank>
struct GridCellRange
{
  struct Locator : TopologyLocator<exec::internal::GridCells<Rank>>
  {
    using Base = TopologyLocator<exec::internal::GridCells<Rank>>;
    using Indices = decltype(std::declval<Base>()(ThreadIndices(0)));

    VTKMLIKE_INLINE Indices operator()(const ThreadIndices& at) const { return Base::operator()(at); }
    VTKMLIKE_INLINE Indices operator()(const exec::internal::ThreadIndicesGrid& at) const
    {
      return Indices{ at, {}, this->Links.GetIndices(at.Boundary.IJK, at.Boundary.GetHints().Narrow) };
    }
  };
  using Indices = typename Locator::Indices;

  exec::internal::GridCells<Rank> Cells;

  Id GetCount() const { return Cells.GetNumberOfElements(); }
  Id GetIncidentCount() const { return ReduceProduct(Cells.Points); }
  static const Id3* GetGrid() { return nullptr; }
  Locator GetLocator(Launch&) const { return Locator{ { Cells } }; }
};

/// The fetch of an IncidentTag.
template <typename Portal>
struct FetchIncident
{
  static constexpr bool IsMutable = exec::internal::WritablePortal<Portal>;
  static constexpr bool IsRegular = !IsMutable;
  static constexpr bool IsIncident = true;

  Portal Values;

  VTKMLIKE_INLINE auto Load(const auto& at) const
  {
    return VecFromPortalPermute<decltype(at.Incident), Portal>(at.Incident, Values);
  }

  VTKMLIKE_INLINE void Prefetch([[maybe_unused]] const auto& at) const
  {
    using namespace exec::internal;
    if constexpr (ContiguousPortal<Portal> && requires { at.Incident.Cell; })
    {
      PrefetchOnGpu(
        AddressOf(Values.GetArray(), at.Incident.Cell, at.Incident.Strides, at.Incident.IsNarrow));
    }
  }

  bool AllowsNarrow(const Id3& cells) const
  {
    const Id3 points = cells + Id3(1, 1, cells[2] > 1);
    return exec::internal::IsNarrow<typename Portal::ValueType>(points + Id3(0, 0, 1),
                                                                exec::internal::DenseStrides(points));
  }
};

/// A field of the incident elements, given to the worklet as something like a Vec.
template <bool IsRead, bool IsWritten>
struct IncidentTag : ArrayTag<false, IsRead, IsWritten>
{
  static constexpr const char* Name = "a field of the incident elements";

  template <typename Array>
  static void Check(const Array& array, const ArgumentContext& context)
  {
    if (IsRead ? array.GetNumberOfValues() != context.IncidentCount : !CanHold(array, context.IncidentCount))
    {
      context.ThrowWrongSize(array.GetNumberOfValues(), context.IncidentCount);
    }
  }

  template <typename Array>
  static auto Prepare(const Array& array, const ArgumentContext& context)
  {
    if constexpr (IsWritten)
    {
      if (!IsRead && array.GetNumberOfValues() != context.IncidentCount)
      {
        array.Allocate(context.IncidentCount);
      }
      return FetchIncident<typename Array::WritePortalType>{ array.PrepareForInPlace(context.GetDevice(),
                                                                                     context.GetToken()) };
    }
    else
    {
      return FetchIncident<typename Array::ReadPortalType>{ array.PrepareForInput(context.GetDevice(),
                                                                                  context.GetToken()) };
    }
  }

private:
  template <typename Array>
  static bool CanHold([[maybe_unused]] const Array& array, [[maybe_unused]] Id count)
  {
    if constexpr (IsWritten)
    {
      return array.GetStorage().CanHold(count);
    }
    else
    {
      return false;
    }
  }
};

struct TopologyIn : CellSetTag
{
  static constexpr const char* Name = "CellSetIn";

  static exec::internal::FetchNothing Prepare(const auto&, const ArgumentContext&) { return {}; }
};

inline namespace VTKMLIKE_BUILD
{

template <typename Call, typename Visit, typename Incident>
void RunCall(Launch& launch, Call call, const TopologyRange<Visit, Incident>& range)
{
  cont::internal::RunIndirect(launch, std::move(call), range.GetLocator(launch), range.GetCount());
}

template <typename Call, UInt8 Shape>
void RunCall(Launch& launch, Call call, const PackedCellRange<Shape>& range)
{
  cont::internal::RunIndirect(launch, std::move(call), range.GetLocator(launch), range.GetCount());
}

template <typename Call, IdComponent Rank>
void RunCall(Launch& launch, Call call, const GridCellRange<Rank>& range)
{
  using Located = exec::internal::LocatedCall<Call, typename GridCellRange<Rank>::Locator>;
  cont::internal::RunCall(launch, Located{ std::move(call), range.GetLocator(launch) },
                          cont::internal::GridRange<Rank>{ range.Cells.GetCellDimensions() });
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::worklet::internal
