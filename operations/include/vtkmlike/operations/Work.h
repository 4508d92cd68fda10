#pragma once

#include <vtkmlike/operations/Fields.h>
#include <vtkmlike/operations/Subject.h>

namespace vtkmlike::operations
{

/// The state of an operation while it runs on one input, with the steps that operations share.
class VTKMLIKE_EXPORT Work
{
public:
  Work(SubjectPointer input, Arguments& given, Record& notes);

  /// At first the input; each filter's result takes its place, and the last is the operation's.
  SubjectPointer Data;
  /// Takes the figures and warnings.
  Record& Notes;
  /// For an operation that takes a series. `Data` is then its first step.
  const Series* Steps = nullptr;

  const cont::DataSet& GetPiece() const { return Data->Piece; }

  /// The field that the FieldOptions choose. It is noted, and kept for the later steps of a series.
  cont::Field ChooseField(Need need);
  /// Chooses the field, and makes it the filter's active one. If the need is for another form, the data first
  /// gain a field of its magnitude, of one of its components, or of its means at the points.
  cont::Field Activate(filter::Filter& filter, Need need);

  /// Replaces the data by the filter's result.
  void Apply(filter::Filter& filter) { Data = Data->Apply(filter); }
  /// As Apply, for a filter that makes cells. If it makes none, a warning says what would give some.
  void Extract(filter::Filter& filter);
  /// Removes the points that no cell uses.
  void DropUnusedPoints();

  /// Returns `wish`, or if the data have a field of that name, another name and a warning.
  std::string NameNewField(const std::string& wish, cont::Field::Association association);

  /// Makes what was chosen from these data an option's value, so that all steps of a series show the same.
  void Keep(const std::string& option, const Value& value) { Given.Set(option, value); }

private:
  cont::Field Derive(filter::Filter& filter,
                     const cont::Field& field,
                     const std::string& suffix,
                     cont::Field::Association association);

  Arguments& Given;
};

} // namespace vtkmlike::operations
