#include <vtkmlike/filter/BinaryFilter.h>

namespace vtkmlike::filter
{

const cont::Field& BinaryFilter::RequireSecondary(const cont::DataSet& input,
                                                  const cont::Field& primary) const
{
  const bool isCoordinates = GetUseCoordinateSystemAsSecondaryField();
  const std::string& name = isCoordinates ? input.GetCoordinateSystemName(GetSecondaryCoordinateSystemIndex())
                                          : GetSecondaryFieldName();
  if (name.empty() && !input.HasField(name))
  {
    throw cont::ErrorFilterExecution(
      "This filter needs SetSecondaryField. The fields are: " + input.DescribeFields() + ".");
  }
  // Of two fields with one name, the one that suits.
  const Association asked = isCoordinates ? Association::Points : GetSecondaryFieldAssociation();
  const bool hasChoice = asked == Association::Any && input.HasField(name, primary.GetAssociation());
  const cont::Field& field = input.GetField(name, hasChoice ? primary.GetAssociation() : asked);
  if (field.GetAssociation() != primary.GetAssociation() ||
      field.GetNumberOfValues() != primary.GetNumberOfValues() ||
      field.GetData().GetNumberOfComponentsFlat() != primary.GetData().GetNumberOfComponentsFlat())
  {
    throw cont::ErrorFilterExecution(
      "The fields \"" + primary.GetName() + "\" and \"" + name +
      "\" need the same association, length and number of components. The fields are: " +
      input.DescribeFields() + ".");
  }
  return field;
}

} // namespace vtkmlike::filter
