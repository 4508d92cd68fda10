#pragma once

#include "Walker.h"

namespace vtkmlike::filter::internal
{

/// Moves walkers through one partition, with a stepper for each kind of cell that it has.
class Tracer
{
public:
  explicit Tracer(const Terrain& terrain);

  /// Puts the walkers into cells. Solids take them before surfaces do.
  void Start(const ArrayHandle<Walker>& walkers) const;
  void Advance(const Round& round) const;

  Terrain Land;
  bool HasFlatCells = false;

private:
  std::vector<Stepper> Steppers;
};

/// `coordinates` is the index of the data's system.
Terrain MakeTerrain(const DataSet& data, Id coordinates, const cont::Field& velocity, const Rules& rules);

/// `previous`, with a flow that changes over time into that of `next`.
Terrain JoinTimes(Terrain previous, const Terrain& next);

/// A mapper for Filter::CreateResult, for a result whose points and cells are all new.
inline constexpr auto PassWholeField = [](DataSet& result, const cont::Field& field)
{
  if (field.IsWholeDataSetField())
  {
    result.AddField(field);
  }
};

/// The walkers that are on their way.
ArrayHandle<Id> FindMoving(const ArrayHandle<Walker>& walkers);

/// The length of a box's diagonal, or 0 if it is empty.
inline Float64 FindDiagonal(const Bounds& box)
{
  return box.IsNonEmpty() ? Norm(box.MaxCorner() - box.MinCorner()) : 0;
}

} // namespace vtkmlike::filter::internal
