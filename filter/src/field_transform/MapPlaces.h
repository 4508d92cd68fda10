// Applying a function to each of some points.
#pragma once

#include "../Worklets.h"
#include <vtkmlike/worklet/WorkletPointNeighborhood.h>

namespace vtkmlike::filter::internal
{

/// How the results of a `Function` are stored: as doubles or floats, or with `IsDouble` always as doubles.
template <typename Function>
using PlaceOut = std::conditional_t<Function::IsDouble,
                                    WorkletMapField::FieldOut,
                                    As<std::invoke_result_t<Function, Vec3f_64>, WorkletMapField::FieldOut>>;

template <typename Function>
struct AtListedPlace : WorkletMapField
{
  using ControlSignature = void(AsVector<FieldIn>, PlaceOut<Function>);
  using ExecutionSignature = _2(_1);
  static constexpr bool IsComputeBound = true;
  Function Map;

  VTKMLIKE_EXEC auto operator()(const Vec3f_64& point) const { return Map(point); }
};

/// A uniform grid's points follow from their indices, with no division and no branch.
template <typename Function>
struct AtGridPlace : WorkletPointNeighborhood
{
  using ControlSignature = void(CellSetIn, PlaceOut<Function>);
  using ExecutionSignature = _2(Boundary);
  static constexpr bool IsComputeBound = true;
  Function Map;
  Vec3f_64 Origin;
  Vec3f_64 Spacing;

  VTKMLIKE_EXEC auto operator()(const exec::BoundaryState& point) const
  {
    // A host processor's vectors convert only 32-bit integers.
    return Map(Origin + Spacing * Vec3f_64(Vec3i_32(point.IJK)));
  }
};

/// Fills `results` with what `map` gives for each of the points.
template <typename Function>
void MapPlaces(const Function& map, const UnknownArrayHandle& points, auto& results)
{
  const AnyPoints grid = DescribePoints(points);
  if (grid.Layout != AnyPoints::Kind::Uniform || points.GetNumberOfValues() == 0 ||
      Id3(Vec3i_32(grid.Dimensions)) != grid.Dimensions)
  {
    return Invoke(AtListedPlace<Function>{ {}, map }, points, results);
  }
  cont::CellSetStructured<3> image;
  image.SetPointDimensions(grid.Dimensions);
  Invoke(AtGridPlace<Function>{ {}, map, grid.Origin, grid.Spacing }, image, results);
}

} // namespace vtkmlike::filter::internal
