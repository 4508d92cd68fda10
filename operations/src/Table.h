// The parts of the table of operations. To add a file of them, declare its function here and call it in
// Operation.cpp.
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

/// PREFIXsphere and PREFIXbox, of which one may be given. `help` is followed by " a sphere" or " a box".
Options SolidOptions(const std::string& prefix, const std::string& help);
/// Those without a prefix, or else a plane: "normal" and "origin".
Options ShapeOptions(const std::string& normalHelp, const std::string& solidHelp);
/// The shape that they give. A plane is noted, and its origin is kept for later steps.
ImplicitFunctionGeneral MakeShape(Work& work, const Arguments& given);

/// What an operation costs for each cell: nanoseconds on one core, and Job::Growth.
struct Cost
{
  Float64 Nanoseconds = 0;
  Float64 Growth = 0;
};
Job EstimateByCells(const cont::DataSet& input, const Cost& inGrid, const Cost& inMesh);

/// The Estimate of an operation whose cost does not depend on its options.
inline auto PerCell(const Cost& inGrid, const Cost& inMesh)
{
  return [=](const cont::DataSet& input, const Arguments&) { return EstimateByCells(input, inGrid, inMesh); };
}

/// The cells or the points, whichever are more.
inline Float64 CountItems(const cont::DataSet& data)
{
  return static_cast<Float64>(Max(data.GetNumberOfCells(), data.GetNumberOfPoints()));
}

inline bool IsGrid(const cont::DataSet& data)
{
  return data.GetCellSet().GetData().Rank > 0;
}

} // namespace vtkmlike::operations
