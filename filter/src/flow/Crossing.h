// Walkers (see Walker.h) that pass between partitions and ranks. The device takes their steps, and between
// rounds the host sends each to the partition that holds its *probe*, the place where it needs the velocity
// next. Partitions are numbered over all ranks, in their order.
#pragma once

#include "Tracer.h"

namespace vtkmlike::filter::internal
{

/// A walker among partitions.
struct Traveller
{
  Walker Who;
  /// What it is for the caller: its seed, and 1 forward or -1 backward.
  Id Seed = 0;
  Id Way = 1;
  /// The partition that holds its last point, or -1 if none holds its seed.
  Id Home = -1;

  // The rest is for Crossing.
  Stride Step{};
  /// The partition for its next round, or -1 if it sits that out.
  Id To = -1;
  /// Its steps in earlier rounds.
  Id Taken = 0;
  /// At a surface's border: the last of the other partitions that could not take it any further.
  Id Tried = -1;
  /// The rank that gave it, and its place in that rank's list.
  Id Origin = 0;
  Id Number = 0;
};

/// A point of a path, in the partition that holds it.
struct Waypoint
{
  Id Seed;
  /// From the seed, and negative backward.
  Id Step;
  Vec3f_64 Place;
  Id Cell;
  /// The partition in which the step to it started.
  Id From;
};

/// All its functions that take travellers are collective, as is its constructor.
class Crossing
{
public:
  /// The tracers are those of this rank's partitions. They and the peers must outlast this object.
  Crossing(Peers& peers, const std::vector<Tracer>& tracers, const Rules& rules);

  /// Takes new walkers to their ends, and returns them in their order. If `waypoints` is given, it has a list
  /// for each of this rank's partitions, which gets the points that lie there.
  std::vector<Traveller> Trace(std::vector<Traveller> travellers,
                               std::vector<std::vector<Waypoint>>* waypoints = nullptr) const;

  /// Whether `isSo` is true on any rank. Collective.
  bool IsAny(bool isSo) const;

  /// Sends each item to the rank that `rankOf` gives, and returns those for this one. Collective.
  template <typename Item, typename RankOf>
  std::vector<Item> Send(const std::vector<Item>& items, const RankOf& rankOf) const
  {
    std::vector<std::vector<Item>> lists(static_cast<std::size_t>(Others.Ranks));
    for (const Item& item : items)
    {
      lists[static_cast<std::size_t>(rankOf(item))].push_back(item);
    }
    return Others.Exchange(lists);
  }

  Id CountPartitions() const { return std::ssize(Regions); }
  Id GetRank(Id partition) const { return Regions[static_cast<std::size_t>(partition)].Rank; }

  Peers& Others;
  const std::vector<Tracer>& Tracers;
  Rules Limits;
  /// The number of this rank's first partition.
  Id First = 0;

private:
  struct Region
  {
    Bounds Box;
    /// How far from its cells a point may be by rounding.
    Float64 Slack;
    Id Rank;
    bool HasFlatCells;

    bool Meets(const Vec3f_64& from, const Vec3f_64& to, Float64 margin) const;
  };

  struct Claim;

  std::vector<Claim> FindHolders(const std::vector<Traveller>& travellers, bool areSeeds) const;
  void Judge(const Tracer& tracer, std::span<Claim> claims) const;
  void Advance(std::vector<Traveller>& travellers,
               std::vector<std::vector<Waypoint>>* waypoints,
               bool areNew) const;
  std::vector<Traveller> Route(const std::vector<Traveller>& travellers,
                               std::vector<Traveller>& barred,
                               std::vector<Traveller>& ended) const;
  void CloseIn(std::vector<Traveller>& barred) const;

  std::vector<Region> Regions;
};

} // namespace vtkmlike::filter::internal
