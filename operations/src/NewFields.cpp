// The operations that keep a mesh's cells, and add or change fields.
#include "Table.h"

#include <vtkmlike/filter/vector_analysis/Gradient.h>
#include <vtkmlike/operations/Text.h>

namespace vtkmlike::operations
{
namespace
{

void RunGradient(Work& work, const Arguments& given)
{
  filter::vector_analysis::Gradient gradient;
  const bool needsVectors = given.Has("divergence") || given.Has("vorticity") || given.Has("q-criterion");
  work.Activate(gradient, needsVectors ? Need::PointVectors : Need::Differentiable);
  const bool isAtCells = given.GetFlag("at-cells");
  const std::string result = given.GetText("name");
  if (!isAtCells && work.GetPiece().HasCoordinateSystem(result))
  {
    throw cont::ErrorFilterExecution(given.Spell("name") + " " + Quote(result) +
                                     " is the name of the coordinates.");
  }
  const auto association = isAtCells ? cont::Field::Association::Cells : cont::Field::Association::Points;
  const auto name = [&](const std::string& option, const std::string& wish)
  { return given.GetFlag(option) ? work.NameNewField(wish, association) : wish; };
  gradient.SetOutputFieldName(work.NameNewField(result, association));
  gradient.SetColumnMajorOrdering();
  gradient.SetComputePointGradient(!isAtCells);
  gradient.SetComputeDivergence(given.GetFlag("divergence"));
  gradient.SetDivergenceName(name("divergence", "divergence"));
  gradient.SetComputeVorticity(given.GetFlag("vorticity"));
  gradient.SetVorticityName(name("vorticity", "vorticity"));
  gradient.SetComputeQCriterion(given.GetFlag("q-criterion"));
  gradient.SetQCriterionName(name("q-criterion", "q_criterion"));
  work.Extract(gradient);
}

Operation DescribeGradient()
{
  return { .Name = "gradient",
           .Summary = "Add a field's derivatives to a mesh",
           .Examples = { "head.nrrd edges.vti",
                         "flow.vtu eddies.vtu --field velocity --vorticity --q-criterion" },
           .Accepts = FieldOptions(Need::Differentiable) +
             Options{ Option("name", Kind::Text, "The new field's name").ShownAs("NAME").Or("gradient"),
                      Option("at-cells", Kind::Flag, "Evaluate at the cells' centres, not at the points"),
                      Option("divergence", Kind::Flag, "Also add a vector field's divergence"),
                      Option("vorticity", Kind::Flag, "Also add its vorticity"),
                      Option("q-criterion", Kind::Flag, "Also add its Q-criterion") },
           .Gives = Output::SameCells,
           .Verify = [](const Arguments& given)
           { RequireUsage(!given.GetText("name").empty(), given.Spell("name") + " is empty."); },
           .Estimate =
             [](const cont::DataSet& input, const Arguments& given)
           {
             return given.GetFlag("at-cells") ? EstimateByCells(input, { 10, 3 }, { 30, 0.2 })
                                              : EstimateByCells(input, { 35, 3 }, { 100, 0.2 });
           },
           .Run = RunGradient };
}

} // namespace

void DescribeNewFields(Table& table)
{
  table.push_back(DescribeGradient());
}

} // namespace vtkmlike::operations
