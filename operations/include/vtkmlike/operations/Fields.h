// Finds the field that the user means.
#pragma once

#include <vtkmlike/operations/Arguments.h>
#include <vtkmlike/operations/Record.h>

namespace vtkmlike::operations
{

/// What an operation does best with.
enum class Need
{
  /// One component, at the points or in the cells.
  Scalars,
  PointScalars,
  /// Up to three components, at the points.
  Differentiable,
  /// Two or three components, at the points or in the cells.
  Vectors,
  PointVectors,
  /// One component, and best a field that is marked as labels.
  Labels,
  /// Any point or cell field, as it is.
  Any
};

/// The options "field" and "association"; where scalars are needed, also "component".
VTKMLIKE_EXPORT Options FieldOptions(Need need);

/// Which field to use. What is left out is inferred from the data.
struct VTKMLIKE_EXPORT FieldChoice
{
  FieldChoice() = default;
  /// From FieldOptions.
  explicit FieldChoice(const Arguments& given);

  std::optional<std::string> Name;
  /// "point", "cell", or empty for either.
  std::string Association;
  /// Without it, a field of several components gives its magnitude.
  std::optional<IdComponent> Component;
};

/// Those of `fields` that agree with the choice and, of them, suit the need best. Unless one is named, the
/// active scalars or vectors come first, and ghost marks and ids are never taken.
VTKMLIKE_EXPORT std::vector<cont::Field> FindCandidates(const std::vector<cont::Field>& fields,
                                                        const FieldChoice& choice,
                                                        Need need);

/// The one candidate. Throws ErrorBadValue, naming the fields there are and the options of `given` that would
/// help, if there is not just one.
VTKMLIKE_EXPORT cont::Field ChooseField(const cont::DataSet& data,
                                        const FieldChoice& choice,
                                        Need need,
                                        const Arguments& given);

/// All fields but the coordinates.
VTKMLIKE_EXPORT std::vector<cont::Field> ListFields(const cont::DataSet& data);

/// Such as `"density" (point) and "velocity" (cell, 3 components)`.
VTKMLIKE_EXPORT std::string NameFields(const std::vector<cont::Field>& fields);

/// "point", "cell" or "whole".
inline std::string NameAssociation(const cont::Field& field)
{
  return field.IsPointField() ? "point" : (field.IsCellField() ? "cell" : "whole");
}

inline IdComponent CountComponents(const cont::Field& field)
{
  return field.GetData().GetNumberOfComponentsFlat();
}

} // namespace vtkmlike::operations
