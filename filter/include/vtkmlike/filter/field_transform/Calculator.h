#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::field_transform
{

/// A new field from an expression over fields, coordinates and the whole data set's values, such as
/// `0.5 * density * mag(velocity)^2` or `z > 0 ? mises("Cauchy stress") : 0`. docs/calculator.md gives the
/// language and its limits.
///
/// Execute throws ErrorBadValue for a mistake. The message has several lines, and points at it with a caret.
class VTKMLIKE_EXPORT Calculator : public Filter
{
public:
  /// The type of the result. The arithmetic is always in doubles.
  enum class Precision
  {
    /// Floats if all point or cell values that are read are floats or integers of up to 16 bits, and there
    /// are some. Otherwise doubles.
    Automatic,
    Single,
    Double
  };

  /// The new field is named "result".
  Calculator() { SetDefaultOutputFieldName("result"); }

  /// The text of the expression. There is no default.
  void SetExpression(const std::string& text) { Expression = text; }
  const std::string& GetExpression() const { return Expression; }

  /// Whether the result is on Points or on Cells, where the coordinates are the cells' centres. With Any, the
  /// default, it is where the expression's fields are, and on points if they leave that open.
  void SetResultAssociation(Association association) { ResultAssociation = association; }
  Association GetResultAssociation() const { return ResultAssociation; }

  /// Whether the result has floats or doubles. By default, Precision::Automatic.
  void SetResultPrecision(Precision precision) { ResultPrecision = precision; }
  Precision GetResultPrecision() const { return ResultPrecision; }

  Splitting GetSplitting() const override { return { Splitting::Fields }; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;

  std::string Expression;
  Association ResultAssociation = Association::Any;
  Precision ResultPrecision = Precision::Automatic;
};

} // namespace vtkmlike::filter::field_transform
