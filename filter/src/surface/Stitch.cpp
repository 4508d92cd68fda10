#include "Stitch.h"
#include "../clean_grid/MergePoints.h"
#include "../vector_analysis/Winding.h"
#include <vtkmlike/cont/ArrayHandlePermutation.h>

namespace vtkmlike::filter::internal
{

namespace
{

/// Adds to each point's *balance* a hash of the point after it in a flat cell, less that of the point before.
/// It comes to zero where the cells close round the point and are wound alike. Elsewhere the chance of zero
/// is one in 2^64.
struct BalanceEdges : OneForm<WorkletVisitCellsWithPoints>
{
  using ControlSignature = void(CellSetIn, AtomicArrayInOut balances);
  using ExecutionSignature = void(CellShape, PointIndices, _2);
  using FastCells = List<CellShapeTagTriangle>;

  VTKMLIKE_EXEC void operator()(auto shape, const auto& ids, const auto& balances) const
  {
    const IdComponent count = DimensionOf(shape.Id) == 2 ? ids.GetNumberOfComponents() : 0;
    const auto hash = [&](IdComponent i) { return MixBits(static_cast<UInt64>(ids[i]) + 1); };
    for (IdComponent i = 0; i < count; ++i)
    {
      balances.Add(ids[i], hash(i + 1 < count ? i + 1 : 0) - hash(i > 0 ? i - 1 : count - 1), Relaxed);
    }
  }
};

struct IsUnbalanced : WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldOut);

  VTKMLIKE_EXEC void operator()(UInt64 balance, UInt8& is) const { is = balance != 0; }
};

/// Whether a cell has two or more unbalanced points, and so may have an edge between two.
struct HasUnbalancedEdge : WorkletVisitCellsWithPoints
{
  using ControlSignature = void(CellSetIn, FieldInPoint isUnbalanced, FieldOut);
  using ExecutionSignature = _3(_2);
  using FastCells = List<CellShapeTagTriangle>;

  VTKMLIKE_EXEC bool operator()(const auto& isUnbalanced) const
  {
    IdComponent count = 0;
    for (IdComponent i = 0; i < isUnbalanced.GetNumberOfComponents(); ++i)
    {
      count += isUnbalanced[i];
    }
    return count > 1;
  }
};

/// Looks at one of the SortedEdges, unless an end is balanced: not all of that edge's cells were listed.
struct ClassifyEdge : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn,
                                WholeArrayIn names,
                                WholeArrayIn sides,
                                WholeArrayIn isUnbalanced,
                                AtomicArrayInOut isInside,
                                ExecObject isMixed);

  VTKMLIKE_EXEC void operator()(Id entry,
                                const auto& names,
                                const auto& sides,
                                const auto& isUnbalanced,
                                const auto& isInside,
                                const Flag::Pole& isMixed) const
  {
    const auto points = static_cast<UInt64>(isUnbalanced.GetNumberOfValues());
    const auto low = static_cast<Id>(names.Get(entry) / points);
    const auto high = static_cast<Id>(names.Get(entry) % points);
    if (isUnbalanced.Get(low) == 0 || isUnbalanced.Get(high) == 0)
    {
      return;
    }
    const int uses = CountUsesFrom(names, entry);
    if (uses == 1)
    {
      isInside.Set(low, 0, Relaxed);
      isInside.Set(high, 0, Relaxed);
    }
    else if (uses == 2 && sides.Get(entry) % 2 == sides.Get(entry + 1) % 2)
    {
      isMixed.Raise();
    }
  }
};

struct EdgeSurvey
{
  /// The ends of the edges that have only one flat cell, in ascending order.
  ArrayHandle<Id> BoundaryPoints;
  bool HasMixedWinding = false;
};

/// Only the edges near unbalanced points are sorted, which on most surfaces are few.
EdgeSurvey SurveyEdges(const cont::CellSet& cells)
{
  const ArrayHandle<UInt64> balances;
  balances.AllocateAndFill(cells.GetNumberOfPoints(), 0);
  Invoke(BalanceEdges{}, cells, balances);
  const ArrayHandle<UInt8> isUnbalanced = Compute<UInt8>(IsUnbalanced{}, balances);
  balances.ReleaseResources();
  EdgeSurvey survey;
  if (FindFlagged(isUnbalanced).GetNumberOfValues() == 0)
  {
    return survey;
  }

  const SortedEdges edges =
    SortEdges(SelectCells(cells, FindWhere(HasUnbalancedEdge{}, cells, isUnbalanced)), ArrayHandle<UInt8>());
  const ArrayHandle<Int32> isInside;
  isInside.AllocateAndFill(cells.GetNumberOfPoints(), 1);
  const Flag isMixed;
  Invoke(ClassifyEdge{}, ArrayHandleIndex(edges.Names.GetNumberOfValues()), edges.Names, edges.Sides,
         isUnbalanced, isInside, isMixed);
  survey.BoundaryPoints = FindBelow(isInside, 1);
  survey.HasMixedWinding = isMixed.IsRaised();
  return survey;
}

} // namespace

StitchedSurface Stitch(const cont::CellSet& cells, const UnknownArrayHandle& coordinates)
{
  const EdgeSurvey survey = SurveyEdges(cells);
  StitchedSurface surface;
  surface.Cells = cells;
  surface.HasMixedWinding = survey.HasMixedWinding;
  const ArrayHandle<Id>& boundary = survey.BoundaryPoints;
  if (boundary.GetNumberOfValues() == 0)
  {
    return surface;
  }

  Merging equalPoints;
  equalPoints.Coordinates = coordinates;
  equalPoints.Used = boundary;
  if (const std::optional<PointGroups> groups = GroupPoints(equalPoints))
  {
    const ArrayHandle<Id> replacements = CountUp(cells.GetNumberOfPoints());
    Invoke(Append{ {}, 0 }, Pick(groups->Leaders, groups->OfPoints),
           cont::make_ArrayHandlePermutation(boundary, replacements));
    surface.Cells = cont::CellSet(CopyCells(cells, replacements));
    surface.Replacements = replacements;
    surface.HasMixedWinding = SurveyEdges(surface.Cells).HasMixedWinding;
  }
  return surface;
}

} // namespace vtkmlike::filter::internal
