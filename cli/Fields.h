// Finds the field that the user means, and brings it into the form that a filter takes.
#pragma once

#include "Subject.h"

namespace vtkmlike::cli
{

/// What a subcommand does best with.
enum class Need
{
  /// One component, at the points or in the cells.
  Scalars,
  PointScalars,
  /// Up to three components, at the points.
  Differentiable,
  /// Two or three components.
  Vectors
};

/// Those of `fields` that agree with the choice and, of them, suit the need best. Unless one is named, the
/// file's active scalars or vectors come first, and ghost marks and ids are never taken.
std::vector<cont::Field> FindCandidates(const std::vector<cont::Field>& fields,
                                        const FieldChoice& choice,
                                        Need need);

/// The one candidate, which is recorded in the report. Throws, naming the fields there are, if there is not
/// just one.
cont::Field ChooseField(const cont::DataSet& data, const FieldChoice& choice, Need need, Report& report);

/// The field itself if it has one component; otherwise the chosen one, or the magnitude, which the data gain.
cont::Field ToScalars(std::unique_ptr<Subject>& data, const cont::Field& field, const FieldChoice& choice);

/// The field itself if it is at the points; otherwise the means of their cells, likewise, with a warning.
cont::Field ToPoints(std::unique_ptr<Subject>& data, const cont::Field& field, Report& report);

/// Such as `"density" (point) and "velocity" (cell, 3 components)`.
std::string NameFields(const std::vector<cont::Field>& fields);

inline IdComponent CountComponents(const cont::Field& field)
{
  return field.GetData().GetNumberOfComponentsFlat();
}

} // namespace vtkmlike::cli
