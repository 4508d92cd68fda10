// The filters' inputs: the gyroid over [0, 8 pi]^3, on a grid and on tetrahedra.
#pragma once

#include "Inputs.h"

#include <vtkmlike/cont/DataSet.h>

#include <vector>

namespace benchmarking
{

using cont::DataSet;

inline constexpr double IsoValue = 0.3;

#ifdef BENCHMARKING_PEER
inline constexpr bool IsPeer = true;
#else
inline constexpr bool IsPeer = false;
#endif

/// The floats "f", which live on the default device, on a uniform grid.
DataSet MakeGyroid(const Id3& points);

/// The same with "f" scaled by `scale`, moved by `shift` and cast to UInt8 or Int16.
template <typename T>
DataSet MakeIntegerGyroid(const Id3& points, float scale, float shift);

/// The gyroid times `scale`, at any points.
ArrayHandle<float> SampleGyroid(const cont::CoordinateSystem& points, float scale);

/// Six tetrahedra for each cell of a grid of n^3 points, with no field. The ids are as wide as the
/// framework's readers make them.
DataSet MakeTetrahedra(Id n);

template <typename T = float>
auto ReadField(const DataSet& data, const char* name)
{
  return data.GetField(name).GetData().AsArrayHandle<ArrayHandle<T>>().ReadPortal();
}

Id3 PointsOf(const DataSet& grid);

/// A filter that is set up for its input, and a check of what it made.
struct FilterJob
{
  DataSet Input;
  std::function<DataSet(const DataSet&)> Run;
  std::function<bool(const DataSet& input, const DataSet& output)> IsCorrect;
};

template <typename Filter>
auto Running(Filter filter)
{
  return [filter](const DataSet& input) mutable { return filter.Execute(input); };
}

/// `name` is problem/size. Every run makes a new output.
bool AddFilter(const std::string& name, const std::function<FilterJob()>& prepare);

} // namespace benchmarking
