#include "Table.h"

namespace differential
{

std::vector<Case> ListCases()
{
  Table table;
  AddCuts(table);
  AddSelections(table);
  AddMeshChanges(table);
  AddTransforms(table);
  AddDerivedFields(table);
  AddMeasures(table);
  AddFlow(table);
  AddSources(table);
  return table.Cases;
}

} // namespace differential
