// The names that the filters' worklets share.
#pragma once

#include <vtkmlike/cont/ArrayHandleIndex.h>
#include <vtkmlike/cont/internal/FieldAccess.h>
#include <vtkmlike/exec/internal/ShapeFunctions.h>
#include <vtkmlike/filter/Filter.h>
#include <vtkmlike/worklet/AnyFields.h>
#include <vtkmlike/worklet/WorkletMapField.h>
#include <vtkmlike/worklet/WorkletMapTopology.h>
#include <vtkmlike/worklet/internal/Flag.h>
#include <vtkmlike/worklet/internal/Lists.h>

namespace vtkmlike::filter::internal
{

using cont::ArrayHandle;
using cont::ArrayHandleIndex;
using cont::DataSet;
using cont::IdArray;
using cont::UnknownArrayHandle;
using cont::internal::CellData;
using cont::internal::IsAxisAligned;
using vtkmlike::internal::FlatComponent;
using vtkmlike::internal::PolygonShape;
using vtkmlike::internal::SimplexShape;
using namespace exec::internal;
using namespace worklet;
using namespace worklet::internal::lists;
using worklet::internal::Flag;

/// The invoker for code that is not a member of a Filter. It runs on the device that Execute chose. A file
/// that uses it, also through an inline function, must be listed under KERNELS in CMakeLists.txt.
inline constexpr cont::Invoker Invoke;

/// The base of a worklet that is compiled in one form, because it waits for scattered reads that neither a
/// known type nor a batch of items would speed up.
template <typename Kind>
struct OneForm : Kind
{
  using FastTypes = List<>;
  static constexpr bool IsLarge = true;
};

inline constexpr MemoryOrder Relaxed = MemoryOrder::Relaxed;

/// Makes each bit of the result depend on all those of `bits`.
VTKMLIKE_INLINE UInt64 MixBits(UInt64 bits)
{
  bits = (bits ^ bits >> 32) * 0xC2B2AE3D27D4EB4FULL;
  bits = (bits ^ bits >> 29) * 0xBF58476D1CE4E5B9ULL;
  return bits ^ bits >> 32;
}

inline bool IsDouble(const UnknownArrayHandle& array)
{
  return array.IsBaseComponentType<Float64>();
}

/// Whether a float holds every value of this type: floats, and integers of up to 16 bits.
inline bool FitsFloats(ScalarType type)
{
  return type == ScalarType::Float32 || type <= ScalarType::UInt16;
}

/// The range of the finite values of each component.
inline std::vector<Range> FindFiniteRanges(const UnknownArrayHandle& array)
{
  cont::internal::Step launch(Invoke.GetDevice(), "FindFiniteRanges");
  return ComputeRanges(launch, array, true);
}

/// A filter's active coordinates, or no array if the input has none.
inline UnknownArrayHandle FindCoordinates(const DataSet& input, Id index)
{
  return input.GetNumberOfCoordinateSystems() > 0 ? input.GetCoordinateSystem(index).GetData()
                                                  : UnknownArrayHandle();
}

/// Tells what kind of coordinates an array holds, and for a grid its extents and placement. The result has
/// no addresses, so it cannot read stored coordinates.
inline AnyPoints DescribePoints(const UnknownArrayHandle& coordinates)
{
  AnyPoints points;
  coordinates.GetErased().GetAsPoints(points);
  return points;
}

/// Whether the cells are all those of a structured grid of three dimensions.
inline bool IsVolume(const cont::UnknownCellSet& cells)
{
  return cells.IsType<cont::CellSetStructured<3>>() && cells.GetNumberOfCells() > 0;
}

inline cont::CellSetStructured<3> AsVolume(const cont::UnknownCellSet& cells)
{
  return cells.AsCellSet<cont::CellSetStructured<3>>();
}

} // namespace vtkmlike::filter::internal
