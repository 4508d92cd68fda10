#pragma once

#include <vtkmlike/filter/Filter.h>

#include <functional>
#include <memory>

namespace vtkmlike::operations
{

class Subject;
/// A subject that is shared, and never changed.
using SubjectPointer = std::shared_ptr<const Subject>;

/// The data that an operation works on, so that it is written once for one process and for several MPI ranks.
///
/// This class holds a whole data set. The command derives one that holds a rank's piece. Its functions are
/// collective, and their results describe all pieces together.
class VTKMLIKE_EXPORT Subject
{
public:
  explicit Subject(const cont::DataSet& piece)
    : Piece(piece)
  {
  }
  virtual ~Subject() = default;

  /// Runs a filter that gives a mesh.
  virtual SubjectPointer Apply(filter::Filter& filter) const;
  /// Runs a filter that gives one summary of all pieces.
  virtual cont::DataSet Reduce(filter::Reduction& filter) const;
  /// The same mesh with the fields of `piece`, which is a copy of Piece whose fields were changed.
  virtual SubjectPointer WithFields(const cont::DataSet& piece) const;

  virtual Id CountPoints() const { return Piece.GetNumberOfPoints(); }
  virtual Id CountCells() const { return Piece.GetNumberOfCells(); }
  /// The bounds without ghosts, which are empty if there are no points.
  Bounds GetBounds() const;
  /// The range of the finite numbers in all of a field's components, without ghosts.
  Range GetRange(const cont::Field& field) const;
  /// The smallest range that holds the `own` of every rank.
  virtual Range Unite(const Range& own) const { return own; }

  /// Runs work that may fail on only some ranks. If it throws on any, this throws on all.
  virtual void Together(const std::function<void()>& work) const { work(); }

  /// The whole data set, or this rank's piece of it.
  const cont::DataSet Piece;
};

/// Steps in time, each of which is read when it is asked for.
struct Series
{
  /// The steps' times, which ascend.
  std::vector<Float64> Times;
  /// Reads the step with an index.
  std::function<SubjectPointer(Id step)> Read;
};

} // namespace vtkmlike::operations
