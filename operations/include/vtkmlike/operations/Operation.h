#pragma once

#include <vtkmlike/operations/Work.h>

namespace vtkmlike::operations
{

/// What an operation reads.
enum class Input
{
  /// One data set. The command runs it on each step of a series.
  Step,
  /// All the steps of a series.
  Series
};

/// What an operation gives, from which the command knows the formats that can hold it.
enum class Output
{
  /// The input's cells, so a grid may stay one.
  SameCells,
  /// The input's cells at new points, so a grid stays structured but is no longer an image.
  MovedPoints,
  /// Any new cells.
  Mesh,
  /// Flat cells, and lines or vertices where the input has cells of fewer dimensions.
  Surface,
  /// Polylines or vertices.
  Lines,
  /// A mesh whose points, with their fields, also make sense as a table. The field that the figure "mask"
  /// names is 0 at those that have no values.
  Samples,
  /// No mesh, but only figures in the Record.
  Figures,
  /// Only figures, which are the same few for each step, and so make a row of a table over time.
  Row
};

/// An estimate of the computing that an operation needs, from which the command chooses a device. It need
/// only be right within a factor of about two.
struct Job
{
  /// How long it takes one of the host's cores.
  Float64 Seconds = 0;
  /// How many threads it can keep busy.
  Float64 Tasks = Infinity64();
  /// The size of its result, as a multiple of the input's.
  Float64 Growth = 0;
};

/// A filter as users call it, with named options, the choice of a field, automatic values and warnings. The
/// command's subcommands and Python's methods are built from these descriptions.
///
///     const operations::Operation& contour = operations::GetOperation("contour");
///     operations::Arguments given(contour.Accepts);
///     given.Set("value", "0.5");
///     operations::Record notes;
///     const cont::DataSet surface = contour.Execute(data, given, notes);
struct VTKMLIKE_EXPORT Operation
{
  /// In lower case with hyphens.
  std::string Name;
  /// An imperative sentence without its full stop.
  std::string Summary;
  /// Further sentences for the help and the docstring, which name options as the command does.
  std::string Details{};
  /// Each is what follows the name on a command line. The command offers only operations that have some.
  std::vector<std::string> Examples{};
  /// Its options.
  Options Accepts{};
  Input Takes = Input::Step;
  Output Gives = Output::Mesh;
  /// Whether it needs all of its input in one process, whatever its options are.
  bool NeedsWhole = false;
  /// If it runs on several MPI ranks only in some cases, a clause for the help that says which.
  std::string RunsOnRanksIf{};
  /// Throws ErrorUsage for a wrong combination that the options themselves do not describe.
  std::function<void(const Arguments& given)> Verify{};
  /// Estimates the job for an input. If it is empty, the command stays on the host by default.
  std::function<Job(const cont::DataSet& input, const Arguments& given)> Estimate{};
  /// Does the work, with arguments that have been checked. Call it through Execute.
  std::function<void(Work& work, const Arguments& given)> Run{};

  /// All the checks that need no data. Throws ErrorUsage.
  void Check(const Arguments& given) const;

  /// Checks the arguments, and runs on the caller's device. What it chooses from the data stays in `given`,
  /// so use those again for the later steps of a series, and fresh ones for other data. If it gives only
  /// figures, ignore the result. An operation that takes a series needs `steps`, whose first is the input.
  SubjectPointer Execute(SubjectPointer input,
                         Arguments& given,
                         Record& notes,
                         const Series* steps = nullptr) const;
  /// The same for one data set in one process.
  cont::DataSet Execute(const cont::DataSet& input, Arguments& given, Record& notes) const;
};

/// All operations, in the order of the command's help.
VTKMLIKE_EXPORT const std::vector<Operation>& GetOperations();
/// The operation of a name, such as "contour". Throws ErrorUsage if there is none.
VTKMLIKE_EXPORT const Operation& GetOperation(const std::string& name);

} // namespace vtkmlike::operations
