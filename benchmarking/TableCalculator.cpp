// The calculator's rows of the filters' table. The peer has no such filter.
#include "portable/Table.h"

#include <vtkmlike/filter/field_transform/Calculator.h>

#include <cmath>

namespace benchmarking
{

namespace
{

using vtkmlike::filter::field_transform::Calculator;

/// `expected(place, f)` is the first number of the result, where `f` is the first of the field "f".
void AddExpression(const char* name,
                   const std::vector<Type>& types,
                   const char* expression,
                   double (*expected)(const Vec3f_64& place, double f),
                   const std::function<void(DataSet&)>& arrange = {})
{
  const auto run = [expression](const DataSet& input)
  {
    Calculator calculator;
    calculator.SetExpression(expression);
    return calculator.Execute(input);
  };
  const auto isCorrect = [expected](const Outcome& outcome)
  {
    const Numbers values = ReadNumbers(outcome.Input.GetField("f"));
    const Numbers results = ReadNumbers(outcome.Output.GetField("result"));
    return HoldsAt(outcome.Input, false,
                   [&](Id index, const Vec3f_64& place)
                   {
                     const double exact = expected(place, values(index, 0));
                     return std::abs(results(index, 0) - exact) <= 1e-3 + 1e-6 * std::abs(exact);
                   });
  };
  AddRow(Grid(), { name, types, Content::AtPoints, ReadsFields, run, isCorrect }, arrange);
}

/// Makes "f" a tensor: a pull of `f` and a shear of `f`.
void UseStress(DataSet& grid)
{
  Calculator calculator;
  calculator.SetExpression("[f, 0, 0, f, 0, 0]");
  calculator.SetOutputFieldName("f");
  grid = calculator.Execute(grid);
}

bool AddExpressions()
{
  const std::vector<Type> vectors{ Type::Vec3 };
  const std::vector<Type> reals{ Type::Float, Type::Double };
  AddExpression("calc_linear", AllTypes, "2 * f + 1", [](const Vec3f_64&, double f) { return 2 * f + 1; });
  AddExpression("calc_choice", Scalars, "f > 100 ? f : 0",
                [](const Vec3f_64&, double f) { return f > 100 ? f : 0; });
  AddExpression(
    "calc_magnitude", vectors, "mag(f)",
    [](const Vec3f_64&, double f)
    { return std::abs(f) * std::hypot(ComponentWeights[0], ComponentWeights[1], ComponentWeights[2]); });
  AddExpression("calc_coordinates", reals, "f + x * y",
                [](const Vec3f_64& p, double f) { return f + p[0] * p[1]; });
  AddExpression("calc_sine", reals, "sin(f)", [](const Vec3f_64&, double f) { return std::sin(f); });
  AddExpression(
    "calc_mises", reals, "mises(f)", [](const Vec3f_64&, double f) { return 2 * std::abs(f); }, UseStress);
  AddExpression(
    "calc_principal", reals, "principal(f)",
    [](const Vec3f_64&, double f) { return (f + std::sqrt(5.0) * std::abs(f)) / 2; }, UseStress);
  return true;
}

const bool AreExpressionsAdded = AddExpressions();

} // namespace

} // namespace benchmarking
