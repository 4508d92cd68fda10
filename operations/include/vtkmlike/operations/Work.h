#pragma once

#include <vtkmlike/operations/Fields.h>
#include <vtkmlike/operations/Subject.h>

namespace vtkmlike::operations
{

/// An operation at work on one input. It has the steps that operations share.
class VTKMLIKE_EXPORT Work
{
public:
  Work(SubjectPointer input, Arguments& given, Record& notes);

  /// At first the input; each filter's result takes its place, and the last is the operation's.
  SubjectPointer Data;
  Record& Notes;
  /// For an operation that takes a series. `Data` is then its first step.
  const Series* Steps = nullptr;

  const cont::DataSet& GetPiece() const { return Data->Piece; }

  /// The field that the FieldOptions mean, as it is. It is noted, and kept for later steps.
  cont::Field ChooseField(Need need);
  /// That field in the form that is needed, as the filter's active one. For this the data may gain its
  /// magnitude, one of its components, or its means at the points.
  cont::Field Activate(filter::Filter& filter, Need need);

  void Apply(filter::Filter& filter) { Data = Data->Apply(filter); }
  /// As Apply, for a filter that makes cells. If it makes none, a warning says what would give some.
  void Extract(filter::Filter& filter);
  void DropUnusedPoints();

  /// `wish`, or with a warning another name if the data have a field of that one.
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
