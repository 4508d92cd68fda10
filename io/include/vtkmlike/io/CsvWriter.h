#pragma once

#include <vtkmlike/cont/Field.h>
#include <vtkmlike/io/ErrorIO.h>

#include <functional>
#include <memory>

namespace vtkmlike::io
{

/// Writes fields as the columns of a table, with commas between them and a line of names first. The file
/// takes the place of any old one at Commit. Every failure is an ErrorIO.
///
/// A component's column is NAME:COMPONENT, by its name or number, or only COMPONENT if the field has no name.
/// A name that is taken gets `_2`. One that a spreadsheet would take for a formula or a number gets an
/// apostrophe in front. Numbers have the fewest digits that give them back, and NaN is left empty.
class VTKMLIKE_EXPORT CsvWriter
{
public:
  /// Starts a new file. Without `onWarning`, warnings go to the standard error stream.
  explicit CsvWriter(const std::string& path, std::function<void(const std::string& message)> onWarning = {});
  ~CsvWriter();

  /// Adds a row for each value. The first call decides the columns. Later, one that is missing is left empty,
  /// and a new one is left out with a warning.
  ///
  /// Integers cannot be NaN. So if `mask` is the index of one of the fields, the integers of all the others
  /// are left empty where it is 0.
  void Add(const std::vector<cont::Field>& fields, Id mask = -1);
  /// Finishes the file, and puts it at its path. Without this call, nothing is written.
  void Commit();

private:
  struct State;
  std::unique_ptr<State> Open;
};

} // namespace vtkmlike::io
