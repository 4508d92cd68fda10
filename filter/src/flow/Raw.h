// What the flow filters and the probe use to run bare functors.
#pragma once

#include "../Corners.h"
#include "../FieldMaps.h"
#include "../Flag.h"
#include "../Ghosts.h"
#include "../volume/Addresses.h"

namespace vtkmlike::filter::internal
{

using namespace cont::internal;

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

/// Null for an empty array.
template <typename T>
const T* ReadOrNull(Launch& launch, const ArrayHandle<T>& array)
{
  return array.GetNumberOfValues() > 0 ? Read(launch, array) : nullptr;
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

inline UnknownArrayHandle Gather(Launch&,
                                 const UnknownArrayHandle& field,
                                 const ArrayHandle<Id>& indices,
                                 Float64 invalid = 0)
{
  return Gather(field, indices, invalid);
}

VTKMLIKE_INLINE bool IsHidden(const UInt8* classes, Id cell)
{
  return classes != nullptr && classes[cell] == CellClassification::Hidden;
}

template <typename Function>
struct OfCorners
{
  AnyCells Cells;
  AnyPoints Points;
  Function Compute;

  VTKMLIKE_EXEC void operator()(Id cell) const
  {
    Favoring<CELL_SHAPE_TETRA>(Cells.GetCellShape(cell).Id, Cells.GetIndices(cell),
                               [&](UInt8 shape, const AnyIds& ids)
                               { return Compute(cell, shape, CellPoints(Points, ids)); });
  }
};

} // namespace vtkmlike::filter::internal
