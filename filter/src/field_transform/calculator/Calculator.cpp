#include "Parser.h"
#include <vtkmlike/cont/ErrorBadValue.h>
#include <vtkmlike/filter/field_transform/Calculator.h>

namespace vtkmlike::filter::field_transform
{

cont::DataSet Calculator::DoExecute(const cont::DataSet& input)
{
  namespace calculator = filter::internal::calculator;
  if (ResultAssociation != Association::Any && ResultAssociation != Association::Points &&
      ResultAssociation != Association::Cells)
  {
    throw cont::ErrorBadValue("A calculator's result is on points or on cells.");
  }
  const std::vector<calculator::Token> tokens = calculator::Tokenize(Expression);
  calculator::Graph graph;
  calculator::Names names(input, GetActiveCoordinateSystemIndex(), ResultAssociation, tokens, graph);
  calculator::Program program = calculator::Parse(Expression, tokens, names, graph);

  const Id count =
    names.GetAssociation() == Association::Cells ? input.GetNumberOfCells() : input.GetNumberOfPoints();
  const bool givesDoubles =
    ResultPrecision == Precision::Automatic ? !names.AreAllFloats() : ResultPrecision == Precision::Double;
  const cont::UnknownArrayHandle values = calculator::Run(std::move(program), count, givesDoubles);
  return CreateResultField(input, GetOutputFieldName(), names.GetAssociation(), values);
}

} // namespace vtkmlike::filter::field_transform
