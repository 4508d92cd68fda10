#pragma once

#include <vtkmlike/cont/UnknownCellSet.h>
#include <vtkmlike/exec/FieldNeighborhood.h>
#include <vtkmlike/worklet/Halo.h>
#include <vtkmlike/worklet/WorkletBase.h>

namespace vtkmlike::worklet
{
namespace internal
{

struct StructuredCellSetIn
{
  static constexpr const char* Name = "CellSetIn";
  static constexpr ArgumentUse Use{};

  template <typename Argument>
  static constexpr bool Accepts()
  {
    constexpr bool isStructured = std::is_same_v<Argument, cont::UnknownCellSet> ||
      requires(const Argument& cells) { cont::CellSetStructured(cells); };
    static_assert(isStructured,
                  "A neighbourhood worklet's CellSetIn argument must be a CellSetStructured, or an "
                  "UnknownCellSet that holds one.");
    return isStructured;
  }

  static exec::internal::FetchNothing Prepare(const auto&, const ArgumentContext&) { return {}; }
};

struct FieldInNeighborhood : ArrayTag<false, true, false>
{
  static constexpr const char* Name = "FieldInNeighborhood";

  static void Check(const auto& array, const ArgumentContext& context)
  {
    RequireSize(array, context.InputCount, context);
  }

  template <typename Array>
  static auto Prepare(const Array& array, const ArgumentContext& context)
  {
    return exec::internal::FetchNeighborhood<typename Array::ReadPortalType>{ Shaped(
      array, array.PrepareForInput(context.GetDevice(), context.GetToken()), context) };
  }

  template <typename Array, typename Halo>
  static void Check(const Haloed<Array, Halo>& field, const ArgumentContext& context)
  {
    if constexpr (cont::internal::GridArray<Array>)
    {
      if (field.Ghosts != GhostLayers{})
      {
        const Id3 inner = field.GetStorage().GetExtents() - field.Ghosts.Before - field.Ghosts.After;
        if (inner != *context.Grid)
        {
          context.ThrowWrongExtents(inner);
        }
        return;
      }
    }
    RequireSize(field, context.InputCount, context);
  }

  template <typename Array, typename Halo>
  static auto Prepare(const Haloed<Array, Halo>& field, const ArgumentContext& context)
  {
    const auto portal = field.PrepareForInput(context.GetDevice(), context.GetToken());
    return field.MakeFetch(field.Ghosts == GhostLayers{} ? Shaped(field, portal, context) : portal,
                           *context.Grid);
  }
};

} // namespace internal

/// The base of a worklet that runs once for each point of a structured grid, and may read the points around
/// it.
class WorkletPointNeighborhood : public WorkletBase
{
public:
  /// The grid, a cont::CellSetStructured. It is the input domain.
  using CellSetIn = internal::StructuredCellSetIn;

  /// An array with one value a point, given to the worklet as an exec::FieldNeighborhood. WithHalo says what
  /// lies past the faces.
  using FieldInNeighborhood = internal::FieldInNeighborhood;

  /// In an ExecutionSignature: the point's exec::BoundaryState.
  using Boundary = exec::internal::Boundary;

  /// For the library's use.
  template <IdComponent Rank>
  static cont::internal::GridRange<Rank> GetRange(const cont::CellSetStructured<Rank>& domain)
  {
    return cont::internal::GridRange<Rank>{ cont::internal::ToId3(domain.GetPointDimensions()) };
  }

  static cont::internal::GridRange<3> GetRange(const cont::UnknownCellSet& domain)
  {
    if (domain.GetData().Rank == 0 || domain.GetData().IsSelected)
    {
      throw cont::ErrorBadType("A neighbourhood worklet needs a structured cell set, but was given " +
                               domain.GetCellSetName() + ".");
    }
    return cont::internal::GridRange<3>{ domain.GetData().Points };
  }
};

} // namespace vtkmlike::worklet
