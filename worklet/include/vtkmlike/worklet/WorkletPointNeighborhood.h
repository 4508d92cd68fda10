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
/// it. It also has the tags of WorkletBase. IterateStencil runs such a worklet for many steps.
///
/// ```cpp
/// struct SlopeInX : worklet::WorkletPointNeighborhood
/// {
///   using ControlSignature = void(CellSetIn, FieldInNeighborhood, FieldOut);
///   using ExecutionSignature = _3(_2);
///
///   template <typename Field>
///   VTKMLIKE_EXEC float operator()(const Field& u) const { return (u.Get(1, 0, 0) - u.Get(-1, 0, 0)) / 2; }
/// };
///
/// cont::Invoker{}(SlopeInX{}, grid, pointValues, slopes);
/// ```
class WorkletPointNeighborhood : public WorkletBase
{
public:
  /// The caller passes the grid, which is the input domain: a cont::CellSetStructured, or a
  /// cont::UnknownCellSet that holds one. Other cells throw cont::ErrorBadType. The worklet receives nothing
  /// of use, so leave it out of the ExecutionSignature.
  using CellSetIn = internal::StructuredCellSetIn;

  /// The caller passes an array with one value for each point. The worklet receives an
  /// exec::FieldNeighborhood, which reads values by their offset from the point. Past a face of the grid it
  /// gives the nearest value inside, unless the caller passes `WithHalo(array, halo)`.
  using FieldInNeighborhood = internal::FieldInNeighborhood;

  /// In an ExecutionSignature: an exec::BoundaryState, which gives the point's (i, j, k) and says which
  /// neighbours exist.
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
