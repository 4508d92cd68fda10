// A filter works out its topology once, and says by a map where each output value comes from. These functions
// apply such maps to fields of every type, which they keep. Integers are computed as doubles, and rounded.
#pragma once

#include "Worklets.h"

namespace vtkmlike::filter::internal
{

/// A new point, `Weight` of the way from one end to the other. An end past the last point is a cell's centre.
struct EdgePoint
{
  Id From;
  Id To;
  Float64 Weight;
};

/// Point `index` among some of the input's points, and then new ones.
VTKMLIKE_INLINE EdgePoint GetListed(const auto& kept, const auto& added, Id index)
{
  const Id count = kept.GetNumberOfValues();
  return index < count ? EdgePoint{ kept.Get(index), kept.Get(index), 0 } : added.Get(index - count);
}

/// How many items ahead a host processor is told of the scattered values that it will read.
inline constexpr Id Lookahead = 24;

/// The mean of a point field over a cell's points.
template <typename Field>
VTKMLIKE_INLINE auto MeanAt(const Field& values, const AnyIds& ids)
{
  typename Field::ValueType sum(0);
  if constexpr (std::is_base_of_v<AnyPoints, Field>)
  {
    // The corners of a grid's cell need only one division between them.
    if (values.Layout != AnyPoints::Kind::Explicit && ids.Count == 8 &&
        ids.Steps == DenseStrides(values.Dimensions))
    {
      const Id3 first = Unflatten(ids.First, values.Dimensions[0], values.Dimensions[1]);
      VTKMLIKE_UNROLL
      for (IdComponent i = 0; i < 8; ++i)
      {
        sum += values.GetAt(first + CornerOffset(i));
      }
      return sum / 8.0;
    }
  }
  for (IdComponent i = 0; i < ids.Count; ++i)
  {
    sum += values.Get(ids[i]);
  }
  return sum / static_cast<Float64>(Max(ids.Count, 1));
}

/// A point field at an EdgePoint's end.
VTKMLIKE_INLINE auto GetAtEnd(const auto& values, const AnyCells& cells, Id end)
{
  const Id points = values.GetNumberOfValues();
  return end < points ? values.Get(end) : MeanAt(values, cells.GetIndices(end - points));
}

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

/// The array if it is stored side by side, and otherwise such a copy.
UnknownArrayHandle ToStored(const UnknownArrayHandle& field);

/// The values converted to this type, and stored side by side. It shares the array if they are so already.
UnknownArrayHandle StoreAs(ScalarType type, const UnknownArrayHandle& values);

/// All components of all values in order, as an array of one component.
UnknownArrayHandle FlattenComponents(const UnknownArrayHandle& field);

/// The box round the finite coordinates of some points.
Bounds FindFiniteBounds(const UnknownArrayHandle& points);

/// One component of a field. It shares the field's memory where it can.
UnknownArrayHandle GetComponent(const UnknownArrayHandle& field, IdComponent component);

/// The field's values at the indices. An index outside the field gives `invalid`.
UnknownArrayHandle Gather(const UnknownArrayHandle& field,
                          const ArrayHandle<Id>& indices,
                          Float64 invalid = 0);

/// Whether a field has integers of 64 bits, which a double may not hold.
bool HasWideIntegers(const UnknownArrayHandle& field);

/// For such a field: copies into `result` the value at each index that is not -1, bit for bit.
void CopyExactly(const UnknownArrayHandle& field,
                 const ArrayHandle<Id>& indices,
                 const UnknownArrayHandle& result);

/// The field's values at the `kept` points, and then at the new ones. `cells` are needed only if an edge ends
/// at a centre. With `isLabel`, a new point takes the value of its nearer end, and a centre that of its
/// cell's first point.
UnknownArrayHandle Interpolate(const UnknownArrayHandle& field,
                               const ArrayHandle<EdgePoint>& edges,
                               const cont::CellSet& cells = {},
                               bool isLabel = false,
                               const ArrayHandle<Id>& kept = {});

/// Adds a point field with its values at new points. Global ids are then no longer unique, and become
/// pedigree ids.
void AddInterpolated(DataSet& result, cont::Field field, const UnknownArrayHandle& values);

/// A point field at parametric coordinates in cells. A cell of -1 gives `invalid`.
UnknownArrayHandle Sample(const UnknownArrayHandle& field,
                          const cont::CellSet& cells,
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

/// A mapper for Filter::CreateResult. Fields for which it has no map are passed as they are.
struct MapFields
{
  std::optional<ArrayHandle<Id>> Cells{};
  std::optional<ArrayHandle<Id>> Points{};
  std::optional<ArrayHandle<EdgePoint>> Edges{};
  /// The input's cells, if an edge ends at a centre.
  cont::CellSet Centers{};
  /// The input's points that come before those of `Edges`.
  ArrayHandle<Id> Kept{};

  void operator()(DataSet& result, const cont::Field& field) const;
};

/// A mapper for Filter::CreateResult, for points that are copies of the input's, of which one may have
/// several.
struct MapCopies
{
  ArrayHandle<Id> Origins;
  /// For the fields that are not of points.
  MapFields Others;

  void operator()(DataSet& result, const cont::Field& field) const
  {
    return field.IsPointField() ? AddInterpolated(result, field, Gather(field.GetData(), Origins))
                                : Others(result, field);
  }
};

/// Makes coordinate systems of those point fields of `result` that are in `input`, in its order.
void CopyCoordinateNames(const DataSet& input, DataSet& result);

/// A data set of these cells, with all of the input's fields as `maps` gives them.
DataSet MapAll(const DataSet& input, const cont::CellSet& cells, const MapFields& maps);

} // namespace vtkmlike::filter::internal
