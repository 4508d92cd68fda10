// Finds the field that the user means.
#pragma once

#include <vtkmlike/operations/Arguments.h>
#include <vtkmlike/operations/Record.h>

namespace vtkmlike::operations
{

/// The kind of field that an operation needs.
enum class Need
{
  /// One component, at the points or in the cells.
  Scalars,
  /// One component, at the points.
  PointScalars,
  /// Up to three components, at the points.
  Differentiable,
  /// Two or three components, at the points or in the cells.
  Vectors,
  /// Two or three components, at the points.
  PointVectors,
  /// One component, preferably of a field that is marked as labels.
  Labels,
  /// Any point or cell field, as it is.
  Any
};

/// The options that choose a field: "field", "association" and, where scalars are needed, "component".
VTKMLIKE_EXPORT Options FieldOptions(Need need);

/// Which field to use. What is left out is inferred from the data.
struct VTKMLIKE_EXPORT FieldChoice
{
  FieldChoice() = default;
  /// Reads the values of FieldOptions.
  explicit FieldChoice(const Arguments& given);

  std::optional<std::string> Name;
  /// "point", "cell", or empty for either.
  std::string Association;
  /// Without it, a field of several components gives its magnitude.
  std::optional<IdComponent> Component;
};

/// The fields that suit the need best, among those that agree with the choice. Unless the choice names a
/// field, the active scalars or vectors come first, and ghost marks and ids are never taken.
VTKMLIKE_EXPORT std::vector<cont::Field> FindCandidates(const std::vector<cont::Field>& fields,
                                                        const FieldChoice& choice,
                                                        Need need);

/// The one field that FindCandidates finds. If there is not just one, it throws ErrorBadValue, which names
/// the fields that there are and the options of `given` that would help.
VTKMLIKE_EXPORT cont::Field ChooseField(const cont::DataSet& data,
                                        const FieldChoice& choice,
                                        Need need,
                                        const Arguments& given);

/// All fields but the coordinates.
VTKMLIKE_EXPORT std::vector<cont::Field> ListFields(const cont::DataSet& data);

/// Lists fields for a message, as in `"density" (point) and "velocity" (cell, 3 components)`.
VTKMLIKE_EXPORT std::string NameFields(const std::vector<cont::Field>& fields);

/// A field's association as a word: "point", "cell" or "whole".
inline std::string NameAssociation(const cont::Field& field)
{
  return field.IsPointField() ? "point" : (field.IsCellField() ? "cell" : "whole");
}

/// The number of components in each of a field's values.
inline IdComponent CountComponents(const cont::Field& field)
{
  return field.GetData().GetNumberOfComponentsFlat();
}

} // namespace vtkmlike::operations
