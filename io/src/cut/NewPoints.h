#pragma once

#include "cut/Part.h"
#include "model/Piece.h"

namespace vtkmlike::io::internal::cut
{

/// The points that are added inside cells, with their values.
class NewPoints
{
public:
  explicit NewPoints(const Piece& piece);

  /// Returns the new point's number. Its position and values are a weighted mean of these nodes'. Of ids it
  /// has the heaviest node's, but no global one; and it is a duplicate if its cell is.
  Node Add(const Nodes& nodes, const std::vector<Float64>& weights, bool isInDuplicate);

  Id CountAll() const { return static_cast<Id>(Next); }

  void AppendTo(Piece& piece) const;

private:
  enum class Rule
  {
    Mean,
    Heaviest,
    NoId,
    Mark
  };

  struct Column
  {
    Array Values;
    Rule How;
    const char* Old;
    std::string Added{};
  };

  /// The coordinates, and then the point fields.
  std::vector<Column> Columns;
  Node Next;
};

} // namespace vtkmlike::io::internal::cut
