#pragma once

#include <vtkmlike/filter/Filter.h>

#include <functional>
#include <memory>

namespace vtkmlike::operations
{

class Subject;
using SubjectPointer = std::shared_ptr<const Subject>;

/// The data that an operation works on. This class holds all of them, and one derived from it a rank's piece.
/// Its functions are then collective, and speak of all pieces.
class VTKMLIKE_EXPORT Subject
{
public:
  explicit Subject(const cont::DataSet& piece)
    : Piece(piece)
  {
  }
  virtual ~Subject() = default;

  virtual SubjectPointer Apply(filter::Filter& filter) const;
  virtual cont::DataSet Reduce(filter::Reduction& filter) const;
  /// The same mesh with the fields of `piece`, which is a copy of Piece whose fields were changed.
  virtual SubjectPointer WithFields(const cont::DataSet& piece) const;

  virtual Id CountPoints() const { return Piece.GetNumberOfPoints(); }
  virtual Id CountCells() const { return Piece.GetNumberOfCells(); }
  /// These leave out ghosts. The bounds are empty if there are no points. The range is that of the finite
  /// numbers in all of a field's components.
  Bounds GetBounds() const;
  Range GetRange(const cont::Field& field) const;
  /// The range that holds each piece's own.
  virtual Range Unite(const Range& own) const { return own; }

  /// Runs work that may fail on some ranks only.
  virtual void Together(const std::function<void()>& work) const { work(); }

  const cont::DataSet Piece;
};

/// Steps in time, each of which is read when it is asked for.
struct Series
{
  /// Ascending.
  std::vector<Float64> Times;
  std::function<SubjectPointer(Id step)> Read;
};

} // namespace vtkmlike::operations
