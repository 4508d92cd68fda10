#include "Stitch.h"
#include "../clean_grid/MergePoints.h"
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
                                ExecObject isMixed,
                                FieldOut isBoundary);
  using ExecutionSignature = _7(_1, _2, _3, _4, _5, _6);

  VTKMLIKE_EXEC bool operator()(Id entry,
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
      return false;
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
    return uses == 1;
  }
};

/// Clears `isLeftOut` for those points of a flat cell that are flagged.
struct TakeFlaggedCorners : OneForm<WorkletVisitCellsWithPoints>
{
  using ControlSignature = void(CellSetIn, FieldInPoint flags, AtomicArrayInOut isLeftOut);
  using ExecutionSignature = void(CellShape, PointIndices, _2, _3);

  VTKMLIKE_EXEC void operator()(auto shape, const auto& ids, const auto& flags, const auto& isLeftOut) const
  {
    for (IdComponent i = 0; DimensionOf(shape.Id) == 2 && i < ids.GetNumberOfComponents(); ++i)
    {
      if (flags[i] != 0)
      {
        isLeftOut.Set(ids[i], 0, Relaxed);
      }
    }
  }
};

/// The hash of HashBoundary for one of the SortedEdges, or 0 if it has no length.
struct HashEdge : OneForm<WorkletMapField>
{
  using ControlSignature =
    void(FieldIn entry, WholeArrayIn names, WholeArrayIn sides, AsVector<WholeArrayIn>, FieldOut);
  using ExecutionSignature = _5(_1, _2, _3, _4);
  UInt64 Points;

  VTKMLIKE_EXEC UInt64 operator()(Id entry,
                                  const auto& names,
                                  const auto& sides,
                                  const auto& coordinates) const
  {
    const UInt64 low = HashPlace(coordinates.Get(static_cast<Id>(names.Get(entry) / Points)));
    const UInt64 high = HashPlace(coordinates.Get(static_cast<Id>(names.Get(entry) % Points)));
    const bool startsLow = sides.Get(entry) % 2 == 0;
    return low == high ? 0
                       : MixBits(MixBits(Min(low, high)) + Max(low, high)) << 1 | (startsLow == (low < high));
  }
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

  survey.Edges =
    SortEdges(SelectCells(cells, FindWhere(HasUnbalancedEdge{}, cells, isUnbalanced)), ArrayHandle<UInt8>());
  const auto& [names, sides] = survey.Edges;
  const ArrayHandle<Int32> isInside;
  isInside.AllocateAndFill(cells.GetNumberOfPoints(), 1);
  const Flag isMixed;
  Invoke(ClassifyEdge{}, ArrayHandleIndex(names.GetNumberOfValues()), names, sides, isUnbalanced, isInside,
         isMixed, survey.IsBoundary);
  survey.BoundaryPoints = FindBelow(isInside, 1);
  survey.HasMixedWinding = isMixed.IsRaised();
  return survey;
}

/// The points of flat cells that lie where one of the `boundary` does, in ascending order. There are others
/// than those where one piece ends in the middle of another.
ArrayHandle<Id> FindSeamPoints(const cont::CellSet& cells,
                               const UnknownArrayHandle& coordinates,
                               const ArrayHandle<Id>& boundary)
{
  const Id count = boundary.GetNumberOfValues();
  if (count == cells.GetNumberOfPoints())
  {
    return boundary;
  }
  const std::vector ends(1, PlaceSet::Part{ coordinates, boundary });
  const ArrayHandle<UInt8> isThere = PlaceSet(ends).FlagPoints(coordinates);
  if (FindFlagged(isThere).GetNumberOfValues() == count)
  {
    return boundary;
  }
  const ArrayHandle<Int32> isLeftOut;
  isLeftOut.AllocateAndFill(cells.GetNumberOfPoints(), 1);
  Invoke(TakeFlaggedCorners{}, cells, isThere, isLeftOut);
  return FindBelow(isLeftOut, 1);
}

} // namespace

StitchedSurface Stitch(const cont::CellSet& cells, const UnknownArrayHandle& coordinates)
{
  StitchedSurface surface;
  EdgeSurvey& survey = surface;
  survey = SurveyEdges(cells);
  surface.Cells = cells;
  if (survey.BoundaryPoints.GetNumberOfValues() == 0)
  {
    return surface;
  }

  Merging equalPoints;
  equalPoints.Coordinates = coordinates;
  equalPoints.Used = FindSeamPoints(cells, coordinates, survey.BoundaryPoints);
  if (const std::optional<PointGroups> groups = GroupPoints(equalPoints))
  {
    const ArrayHandle<Id> replacements = CountUp(cells.GetNumberOfPoints());
    Invoke(Append{ {}, 0 }, Pick(groups->Leaders, groups->OfPoints),
           cont::make_ArrayHandlePermutation(equalPoints.Used, replacements));
    surface.Cells = cont::CellSet(CopyCells(cells, replacements));
    surface.Replacements = replacements;
    surface.SeamPoints = equalPoints.Used;
    survey = SurveyEdges(surface.Cells);
  }
  return surface;
}

PlaceSet::Part FindBoundary(const cont::CellSet& cells, const UnknownArrayHandle& coordinates)
{
  return { coordinates, Stitch(cells, coordinates).BoundaryPoints };
}

std::vector<UInt64> HashBoundary(const StitchedSurface& surface, const UnknownArrayHandle& coordinates)
{
  const HashEdge hashEdge{ {}, static_cast<UInt64>(surface.Cells.GetNumberOfPoints()) };
  const ArrayHandle<UInt64> all = Compute<UInt64>(hashEdge, FindFlagged(surface.IsBoundary),
                                                  surface.Edges.Names, surface.Edges.Sides, coordinates);
  const auto portal = all.ReadPortal();
  std::vector<UInt64> hashes(portal.GetArray(), portal.GetArray() + portal.GetNumberOfValues());
  std::erase(hashes, 0);
  return hashes;
}

} // namespace vtkmlike::filter::internal
