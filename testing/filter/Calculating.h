#pragma once

#include "Filters.h"

#include <vtkmlike/filter/field_transform/Calculator.h>

namespace testing
{

/// The field that the expression gives, by Apply.
inline cont::Field Calculate(const DataSet& data, const std::string& expression)
{
  filter::field_transform::Calculator calculator;
  calculator.SetExpression(expression);
  return Apply(calculator, data).GetField("result");
}

} // namespace testing
