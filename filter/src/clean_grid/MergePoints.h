// Finding the points that lie in one place.
#pragma once

#include "../Worklets.h"

namespace vtkmlike::filter::internal
{

struct Merging
{
  UnknownArrayHandle Coordinates;
  /// Which of the input's points take part.
  ArrayHandle<Id> Used;
  /// What ClassifyPoints gives, or empty. A hidden point stays alone.
  ArrayHandle<UInt8> Classes;
  /// The cells over the used points, if thin ones are to keep their corners apart.
  std::optional<cont::CellSet> Spared;
  /// With 0, only equal points are grouped.
  Float64 Tolerance = 0;
  /// Whether the tolerance is a length, and not a fraction of the diagonal of the bounds.
  bool IsAbsolute = true;
  /// Whether points are binned once, and not by eight shifted sets of bins.
  bool IsFast = true;
};

struct PointGroups
{
  Id Count;
  /// Each used point's group. Groups are numbered in the order of their first points.
  ArrayHandle<Id> OfPoints;
  /// Each group's first point.
  ArrayHandle<Id> Leaders;
};

/// Groups the points that lie in one place. Returns nothing if every point is alone.
std::optional<PointGroups> GroupPoints(const Merging& job);

} // namespace vtkmlike::filter::internal
