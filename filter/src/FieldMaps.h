// A filter works out its topology once, and says by a map where each output value comes from. These kernels
// apply such maps to fields of every type, which they keep. Integers are computed as doubles, and rounded.
#pragma once

#include "Common.h"

#include <optional>

namespace vtkmlike::filter::internal
{

/// A new point, `Weight` of the way from one end to the other. An end past the last point is a cell's centre.
struct EdgePoint
{
  Id From;
  Id To;
  Float64 Weight;
};

/// Some of the input's points, and then new ones.
struct PointList
{
  const Id* Kept;
  Id KeptCount;
  const EdgePoint* Added;

  VTKMLIKE_INLINE EdgePoint operator[](Id index) const
  {
    return index < KeptCount ? EdgePoint{ Kept[index], Kept[index], 0 } : Added[index - KeptCount];
  }
};

/// How many items ahead a host processor is told of the scattered values that it will read.
inline constexpr Id Lookahead = 24;

/// A point field, which is also known at the cells' centres.
struct CenteredScalars
{
  AnyScalars Values;
  const AnyCells& Cells;
  Id Points;

  VTKMLIKE_INLINE Float64 Get(Id end) const
  {
    return end < Points ? Values.Get(end) : Mean(Values, Cells.GetIndices(end - Points));
  }

  /// Zero if there are no ids.
  VTKMLIKE_INLINE static Float64 Mean(const AnyScalars& values, const AnyIds& ids)
  {
    Float64 sum = 0;
    for (IdComponent i = 0; i < ids.Count; ++i)
    {
      sum += values.Get(ids[i]);
    }
    return sum / Max(ids.Count, 1);
  }
};

/// Where `level` lies between two values. Where that cannot be known, as beside an infinity, it is half way.
VTKMLIKE_INLINE Float64 WeightOf(Float64 level, Float64 from, Float64 to)
{
  const Float64 weight = (level - from) / (to - from);
  if (weight >= 0 && weight <= 1 && IsFinite(to))
  {
    return weight + 0.0;
  }
  return from == level ? 0 : (to == level ? 1 : 0.5);
}

/// An index outside the field gives `invalid`.
UnknownArrayHandle Gather(Launch& launch,
                          const UnknownArrayHandle& field,
                          const ArrayHandle<Id>& indices,
                          Float64 invalid = 0);

/// With `isLabel`, a new point takes the value of its nearer end, and a centre that of its cell's first
/// point.
/// The values at the `kept` points come first.
UnknownArrayHandle Interpolate(Launch& launch,
                               const UnknownArrayHandle& field,
                               const ArrayHandle<EdgePoint>& edges,
                               const AnyCells& cells,
                               bool isLabel = false,
                               const ArrayHandle<Id>& kept = {});

/// Adds a point field with its values at new points. Global ids are then no longer unique, and become
/// pedigree ids.
void AddInterpolated(DataSet& result, cont::Field field, const UnknownArrayHandle& values);

/// The mean over each element's incident ones, or 0 if it has none. Of labels it takes the lowest instead.
/// With `classes` from ReadHidden, hidden cells get 0 and lend nothing.
UnknownArrayHandle Average(Launch& launch,
                           const cont::Field& field,
                           const AnyCells& cells,
                           const UInt8* classes = nullptr);
UnknownArrayHandle Average(Launch& launch,
                           const cont::Field& field,
                           const AnyLinks& links,
                           const UInt8* classes = nullptr);

/// A point field at parametric coordinates in cells. A cell of -1 gives `invalid`.
UnknownArrayHandle Sample(Launch& launch,
                          const UnknownArrayHandle& field,
                          const AnyCells& cells,
                          const ArrayHandle<Id>& found,
                          const ArrayHandle<Vec3f_64>& places,
                          Float64 invalid);

/// The field of averages or samples of one in `input`. It has that one's component names, and its name if
/// `name` is empty. It has its roles too, but takes none from another field of the input, and global ids,
/// which are no longer unique, become pedigree ids.
cont::Field DeriveField(const DataSet& input,
                        const cont::Field& field,
                        const std::string& name,
                        cont::Field::Association association,
                        const UnknownArrayHandle& values);

/// Whether the filter needs to know which cell each new one comes from.
bool NeedsSources(const Filter& filter, const DataSet& input);

/// The same points and point fields with other cells, each of which has the values of its source.
DataSet WithCells(const DataSet& input, const cont::CellSet& cells, const ArrayHandle<Id>& sources);

/// A Filter::FieldMapper. Fields for which it has no map are passed as they are.
struct MapFields
{
  Launch& Owner;
  std::optional<ArrayHandle<Id>> Cells{};
  std::optional<ArrayHandle<Id>> Points{};
  std::optional<ArrayHandle<EdgePoint>> Edges{};
  /// The input's cells, if an edge ends at a centre.
  AnyCells Centers{};
  /// The input's points that come before those of `Edges`.
  ArrayHandle<Id> Kept{};

  void operator()(DataSet& result, const cont::Field& field) const;
};

} // namespace vtkmlike::filter::internal
