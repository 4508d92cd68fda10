#pragma once

#include <vtkmlike/io/WriteDataSet.h>

#include <memory>
#include <set>

namespace vtkmlike::io
{

namespace internal
{

class SeriesDraft;

} // namespace internal

/// What a writer does with the steps of a series that is there already.
enum class SeriesMode
{
  /// Keeps the steps that are earlier than the new ones, as a simulation needs after a restart.
  Append,
  /// Drops all the old steps, at the first Commit.
  Replace
};

/// Writes a time series: a file for each step, and an index beside them. However and whenever the process
/// ends, the index is whole, and so is each step that it lists. A series may have one writer at a time.
/// Every failure is an ErrorIO, after which the writer can go on.
class VTKMLIKE_EXPORT SeriesWriter
{
public:
  /// The path ends in .pvd or .series, and an extension before that is the steps' format, as in
  /// "flow.vtp.series". A .pvd file needs none: a grid then keeps its kind, and a mesh is a .vtu file.
  /// Nothing is written yet.
  explicit SeriesWriter(const std::string& path,
                        const WriteOptions& options = {},
                        SeriesMode mode = SeriesMode::Append);
  SeriesWriter(SeriesWriter&&) noexcept;
  SeriesWriter& operator=(SeriesWriter&&) noexcept;
  /// Removes the steps that were added and not committed.
  ~SeriesWriter();

  /// Adds a step and commits it. It replaces any steps at that time or later.
  void Write(const cont::DataSet& data, Float64 time);

  /// Writes a step's file, but does not list it yet. Steps that are added before one Commit appear together
  /// or not at all.
  void Add(const cont::DataSet& data, Float64 time);
  /// Replaces the index by one that lists the added steps, and then removes the files of the steps that those
  /// replace. If it fails, it removes the added ones instead.
  void Commit();

  /// The times that the index has after the next Commit, ascending.
  std::vector<Float64> GetTimes() const;

private:
  WriteOptions Options;
  /// The causes of its warnings, each of which is given only for the first step that has it.
  std::set<std::string> Warned;
  std::unique_ptr<internal::SeriesDraft> Draft;
};

} // namespace vtkmlike::io
