#include "Table.h"

#include <vtkmlike/operations/Text.h>

#include <algorithm>

namespace vtkmlike::operations
{

void Operation::Check(const Arguments& given) const
{
  given.Check();
  if (Verify)
  {
    Verify(given);
  }
}

SubjectPointer Operation::Execute(SubjectPointer input,
                                  Arguments& given,
                                  Record& notes,
                                  const Series* steps) const
{
  Check(given);
  RequireUsage(Takes != Input::Series || steps != nullptr, Name + " needs a series.");
  Work work(std::move(input), given, notes);
  work.Steps = steps;
  Run(work, given);
  return work.Data;
}

cont::DataSet Operation::Execute(const cont::DataSet& input, Arguments& given, Record& notes) const
{
  return Execute(std::make_shared<Subject>(input), given, notes)->Piece;
}

const std::vector<Operation>& GetOperations()
{
  static const Table all = []
  {
    Table table;
    DescribeCuts(table);
    DescribeSurfaces(table);
    DescribeSmoothing(table);
    DescribeNewFields(table);
    DescribeMeasures(table);
    DescribeFlow(table);
    DescribeSelections(table);
    DescribeGeometry(table);
    DescribeDerivedFields(table);
    DescribeDistributions(table);
    DescribeParticles(table);
    return table;
  }();
  return all;
}

const Operation& GetOperation(const std::string& name)
{
  const auto found = std::ranges::find(GetOperations(), name, &Operation::Name);
  RequireUsage(found != GetOperations().end(), "There is no operation " + Quote(name) + ".");
  return *found;
}

Job EstimateByCells(const cont::DataSet& input, const Cost& inGrid, const Cost& inMesh)
{
  const Cost& cost = IsGrid(input) ? inGrid : inMesh;
  return { .Seconds = CountItems(input) * cost.Nanoseconds * 1e-9, .Growth = cost.Growth };
}

} // namespace vtkmlike::operations
