// The differential test's program. It uses only what VTK-m has too, so the same text is also built against
// Viskores, the peer.
#pragma once

#include <vtkmlike/cont/DataSet.h>
#include <vtkmlike/cont/PartitionedDataSet.h>

#include <functional>
#include <string>
#include <vector>

namespace differential
{

using namespace vtkmlike;
using cont::DataSet;
using cont::PartitionedDataSet;

/// One filter or source, with one option changed, on one input.
struct Case
{
  std::string Name;
  std::function<PartitionedDataSet()> Run;
};

std::vector<Case> ListCases();

/// A seeded mesh that roughly fills the unit cube or square. Inputs.cpp lists the names and the fields.
/// The seed changes only the fields.
PartitionedDataSet MakeInput(const std::string& name, unsigned seed = 1);

/// Prints the members of a JSON object.
void Print(const PartitionedDataSet& result);

} // namespace differential
