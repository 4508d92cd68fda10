#pragma once

#include "Facts.h"

#include <vtkmlike/filter/Filter.h>
#include <vtkmlike/io/ReadDataSet.h>
#include <vtkmlike/io/WriteDataSet.h>

namespace vtkmlike::cli
{

/// The data that a subcommand works on. This class holds all of them, and one derived from it a rank's piece.
/// The virtual functions are then collective, and speak of all pieces.
class Subject
{
public:
  explicit Subject(cont::DataSet piece)
    : Piece(std::move(piece))
  {
  }
  virtual ~Subject() = default;

  virtual std::unique_ptr<Subject> Apply(filter::Filter& filter) const
  {
    return std::make_unique<Subject>(filter.Execute(Piece));
  }
  virtual cont::DataSet Reduce(filter::Reduction& filter) const { return filter.Execute(Piece); }
  virtual Id CountCells() const { return Piece.GetNumberOfCells(); }
  virtual Bounds GetBounds() const { return FindBounds(Piece); }
  virtual Range GetRange(const cont::Field& field) const { return FindRange(Piece, field); }
  virtual MeshFacts GetFacts() const { return Describe(Piece); }
  virtual void Write(const std::string& path, const io::WriteOptions& how) const
  {
    io::WriteDataSet(Piece, path, how);
  }
  /// Runs work that may fail on some ranks only.
  virtual void Together(const std::function<void()>& work) const { work(); }

  const cont::DataSet Piece;
};

/// For the subcommands that are one filter: sets it up, reports what it chose, and runs it. A histogram goes
/// to the report. A mesh is returned, without unused points.
std::unique_ptr<Subject> RunFilter(std::unique_ptr<Subject> data, const Options& options, Report& report);

/// Reads, filters, writes and describes. Each stage adds its time and its warnings to the report.
void Process(const Options& options,
             Report& report,
             const std::function<std::unique_ptr<Subject>(const io::ReadOptions&)>& read);

} // namespace vtkmlike::cli
