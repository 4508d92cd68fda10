// The parts of the table of operations, and the estimates of their cost. To add a file of operations,
// declare its function here and call it in Operation.cpp.
#pragma once

#include <vtkmlike/operations/Operation.h>

namespace vtkmlike::operations
{

using Table = std::vector<Operation>;

void DescribeCuts(Table& table);
void DescribeSurfaces(Table& table);
void DescribeSmoothing(Table& table);
void DescribeNewFields(Table& table);
void DescribeMeasures(Table& table);
void DescribeFlow(Table& table);
void DescribeSelections(Table& table);
void DescribeGeometry(Table& table);
void DescribeDerivedFields(Table& table);
void DescribeDistributions(Table& table);
void DescribeParticles(Table& table);

/// What an operation costs for each cell: nanoseconds on one core, and Job::Growth.
struct Cost
{
  Float64 Nanoseconds = 0;
  Float64 Growth = 0;
};

/// The job for an input, by its number of cells and by whether it is a structured grid.
Job EstimateByCells(const cont::DataSet& input, const Cost& inGrid, const Cost& inMesh);

/// The Estimate of an operation whose cost does not depend on its options.
inline auto PerCell(const Cost& inGrid, const Cost& inMesh)
{
  return [=](const cont::DataSet& input, const Arguments&) { return EstimateByCells(input, inGrid, inMesh); };
}

/// The number of cells or of points, whichever is greater.
inline Float64 CountItems(const cont::DataSet& data)
{
  return static_cast<Float64>(Max(data.GetNumberOfCells(), data.GetNumberOfPoints()));
}

inline bool IsGrid(const cont::DataSet& data)
{
  return data.GetCellSet().GetData().Rank > 0;
}

} // namespace vtkmlike::operations
