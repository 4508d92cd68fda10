// The words that the filters' sources share.
#pragma once

#include "Norm.h"
#include <vtkmlike/cont/internal/FieldAccess.h>
#include <vtkmlike/cont/internal/algorithm/Offsets.h>
#include <vtkmlike/exec/internal/CellPoints.h>
#include <vtkmlike/exec/internal/ShapeFunctions.h>
#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::internal
{

using cont::ArrayHandle;
using cont::DataSet;
using cont::IdArray;
using cont::UnknownArrayHandle;
using namespace cont::internal;
using namespace exec::internal;

/// A launch on the device that Execute chose.
struct FilterLaunch : Step
{
  explicit FilterLaunch(const char* name)
    : Step(ResolveDevice(cont::DeviceAdapterTagAny{}), name)
  {
  }
};

/// A part of another launch's work. A launch holds every array that it has prepared until it ends, so what
/// only a phase prepares is freed sooner.
struct Phase : Step
{
  explicit Phase(Launch& whole)
    : Step(whole.GetDevice(), whole.GetName())
  {
  }
};

inline AnyCells ReadCells(Launch& launch, const cont::CellSet& cells)
{
  return cells.PrepareForInput(launch.GetDevice(), TopologyElementTagCell{}, {}, launch.GetToken());
}

inline AnyLinks ReadLinks(Launch& launch, const cont::CellSet& cells)
{
  return cells.PrepareForInput(launch.GetDevice(), TopologyElementTagPoint{}, {}, launch.GetToken());
}

template <typename T>
const T* Read(Launch& launch, const ArrayHandle<T>& array)
{
  return ToRead(launch, array).GetArray();
}

inline IdPointer Read(Launch& launch, const IdArray& ids)
{
  return ToRead(launch, ids).GetPointer();
}

inline MutableIdPointer Write(Launch& launch, const IdArray& ids, Id count)
{
  return ToWrite(launch, ids, count).GetPointer();
}

/// Null for an empty array.
template <typename T>
const T* ReadOrNull(Launch& launch, const ArrayHandle<T>& array)
{
  return array.GetNumberOfValues() > 0 ? Read(launch, array) : nullptr;
}

template <typename T>
T* Write(Launch& launch, const ArrayHandle<T>& array, Id count)
{
  return ToWrite(launch, array, count).GetArray();
}

/// Memory that lasts as long as the launch.
template <typename T>
T* Zeros(Launch& launch, Id count)
{
  const ArrayHandle<T> array;
  array.AllocateAndFill(count, 0);
  return ToUpdate(launch, array).GetArray();
}

template <typename Function, typename T>
struct StoreResult
{
  Function Compute;
  T* Results;

  VTKMLIKE_EXEC void operator()(Id index) const { Results[index] = Compute(index); }
};

/// As Generate, but with one item a GPU thread. A batch would scatter these functions' own loads, and
/// multiply their code.
template <typename Function>
auto Tabulate(Launch& launch, Id count, const Function& function)
{
  using T = std::remove_cvref_t<decltype(function(Id{}))>;
  ArrayHandle<T> results;
  ForEach(launch, count, StoreResult<Function, T>{ function, Write(launch, results, count) });
  return results;
}

/// Calls `function(place)` for each (i, j, k), which spares it the divisions that would find them.
template <typename Function>
void ForEachInGrid(Launch& launch, const Id3& extents, const Function& function)
{
  RunCall(launch, FunctorCall<Function>{ function }, GridRange<3>{ extents });
}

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

/// Whether the cells are all those of a structured grid of three dimensions.
inline bool IsVolume(const cont::UnknownCellSet& cells)
{
  return cells.IsType<cont::CellSetStructured<3>>() && cells.GetNumberOfCells() > 0;
}

/// Makes coordinate systems of those point fields of `result` that are in `input`, in its order.
inline void CopyCoordinateNames(const DataSet& input, DataSet& result)
{
  for (IdComponent index = 0; index < input.GetNumberOfCoordinateSystems(); ++index)
  {
    if (result.HasPointField(input.GetCoordinateSystemName(index)))
    {
      result.AddCoordinateSystem(input.GetCoordinateSystemName(index));
    }
  }
}

/// The vector scaled to length 1, unless it is zero.
VTKMLIKE_INLINE Vec3f_64 UnitOrZero(Vec3f_64 vector)
{
  Float64 squared = MagnitudeSquared(vector);
  if (!IsModerate(squared))
  {
    vector *= RescueOf(squared);
    squared = MagnitudeSquared(vector);
  }
  return squared > 0 ? vector * (1 / Sqrt(squared)) : Vec3f_64(0);
}

/// A solid's volume, which is negative if it is inside out. It is exact for warped faces too.
template <typename Points>
VTKMLIKE_INLINE Float64 SignedVolume(UInt8 shape, const Points& points)
{
  if (shape == CELL_SHAPE_TETRA)
  {
    return Dot(Cross(points[1] - points[0], points[2] - points[0]), points[3] - points[0]) * (1.0 / 6);
  }
  Float64 sum = 0;
  for (IdComponent face = 0; face < CountFaces(shape); ++face)
  {
    const auto corner = [&](IdComponent i) { return points[FacePoint(shape, face, i)] - points[0]; };
    const bool isQuad = CountFacePoints(shape, face) == 4;
    const Vec3f_64 last = corner(isQuad ? 3 : 0);
    sum += Dot(corner(0) + corner(1) + corner(2) + last, Cross(corner(2) - corner(0), last - corner(1)));
  }
  return sum / 24;
}

VTKMLIKE_INLINE Float64 SignedVolume(UInt8 shape, const AnyPoints& points, const AnyIds& ids)
{
  return Favoring<CELL_SHAPE_TETRA>(
    shape, ids, [&](UInt8 known, const AnyIds& own) { return SignedVolume(known, CellPoints(points, own)); });
}

} // namespace vtkmlike::filter::internal
