#include "Crossing.h"
#include "../FieldMaps.h"

#include <tuple>

namespace vtkmlike::filter::internal
{

/// Whether a partition holds a traveller's probe: the question, and then the answer.
struct Crossing::Claim
{
  /// It becomes where a walker would be put.
  Vec3f_64 Place{ 0, 0, 0 };
  Id Partition = -1;
  /// The rank that asks, and the traveller's place in its list.
  Id Asker = 0;
  Id Index = 0;

  Ending Bar = Ending::Outside;
  bool IsOnSurface = false;
  bool IsDuplicate = false;
  Float64 Distance = 0;
  Id Cell = -1;
  Id Source = -1;

  /// Of several claims to one probe, the one with the least key wins.
  auto GetOrder() const { return std::tuple(Bar, IsOnSurface, Distance, IsDuplicate, Partition); }
};

namespace
{

/// Sorts the items, and calls `use` with each partition and the span of its items.
template <typename Item, typename Use>
void ForEachPartition(std::vector<Item>& items, Id Item::*partition, const Use& use)
{
  std::ranges::sort(items, {}, partition);
  for (auto first = items.begin(); first != items.end();)
  {
    const Id number = *first.*partition;
    const auto end = std::ranges::upper_bound(first, items.end(), number, {}, partition);
    if (number >= 0)
    {
      use(number, std::span(first, end));
    }
    first = end;
  }
}

/// An array on the host with `make(item)` for each.
template <typename Item, typename Make>
auto Upload(std::span<Item> items, const Make& make)
{
  ArrayHandle<decltype(make(items[0]))> values;
  values.Allocate(std::ssize(items));
  std::ranges::transform(items, values.WritePortal().GetArray(), make);
  return values;
}

} // namespace

bool Crossing::Region::Meets(const Vec3f_64& from, const Vec3f_64& to, Float64 margin) const
{
  bool meets = Box.IsNonEmpty();
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    meets = meets && Max(from[axis], to[axis]) >= Box.MinCorner()[axis] - margin &&
      Min(from[axis], to[axis]) <= Box.MaxCorner()[axis] + margin;
  }
  return meets;
}

Crossing::Crossing(Peers& peers, const std::vector<Tracer>& tracers, const Rules& rules)
  : Others(peers)
  , Tracers(tracers)
  , Limits(rules)
{
  for (const Tracer& tracer : tracers)
  {
    const UnknownArrayHandle& points = tracer.Land.Coordinates.GetData();
    const Bounds box = FindFiniteBounds(points);
    const Float64 furthest = box.IsNonEmpty() ? Norm(Max(-box.MinCorner(), box.MaxCorner())) : 0;
    Regions.push_back({ box, 1e-5 * FindDiagonal(box) + (IsDouble(points) ? 0x1p-50 : 0x1p-22) * furthest,
                        peers.Rank, tracer.HasFlatCells });
  }
  Regions = peers.Gather(Regions);
  First = std::ranges::count_if(Regions, [&](const Region& region) { return region.Rank < peers.Rank; });
}

bool Crossing::IsAny(bool isSo) const
{
  return !Others.Gather(std::vector<char>(isSo ? 1 : 0)).empty();
}

/// Answers the claims of one partition.
void Crossing::Judge(const Tracer& tracer, std::span<Claim> claims) const
{
  const ArrayHandle<Walker> walkers = Upload(claims,
                                             [&](const Claim& claim) {
                                               return Walker{ claim.Place, 1, Limits.PreviousTime };
                                             });
  tracer.Start(walkers);
  const auto kinds = tracer.Land.Field.Kinds.ReadPortal();
  for (const Walker* walker = walkers.ReadPortal().GetArray(); Claim & claim : claims)
  {
    claim.Bar = walker->End;
    claim.IsOnSurface = walker->IsOnSurface;
    claim.IsDuplicate = walker->Source >= 0 && kinds.GetNumberOfValues() > 0 &&
      kinds.Get(walker->Source) == CellClassification::Ghost;
    claim.Distance = Norm(walker->Position - claim.Place);
    claim.Place = walker->Position;
    claim.Cell = walker->Cell;
    claim.Source = walker->Source;
    ++walker;
  }
}

/// The best claim to each traveller's probe.
std::vector<Crossing::Claim> Crossing::FindHolders(const std::vector<Traveller>& travellers,
                                                   bool areSeeds) const
{
  std::vector<Claim> claims;
  for (Id partition = 0; const Region& region : Regions)
  {
    // A seed may lie beside a flat cell by half of that cell's size.
    const Float64 margin = areSeeds && region.HasFlatCells ? FindDiagonal(region.Box) / 2 : region.Slack;
    for (Id index = 0; const Traveller& one : travellers)
    {
      const bool isNew = !one.Who.IsOnSurface || (partition > one.Tried && partition != one.Home);
      if (isNew && region.Meets(one.Step.Probe, one.Step.Probe, margin))
      {
        claims.push_back({ one.Step.Probe, partition, Others.Rank, index });
      }
      ++index;
    }
    ++partition;
  }
  claims = Send(claims, [&](const Claim& claim) { return GetRank(claim.Partition); });
  ForEachPartition(claims, &Claim::Partition,
                   [&](Id partition, std::span<Claim> own)
                   { Judge(Tracers[static_cast<std::size_t>(partition - First)], own); });
  std::erase_if(claims, [](const Claim& claim) { return claim.Bar == Ending::Outside; });

  std::vector<Claim> best(travellers.size());
  for (Claim claim : Send(claims, [](const Claim& answer) { return answer.Asker; }))
  {
    const auto index = static_cast<std::size_t>(claim.Index);
    const bool isOpen = claim.Bar == Ending::None;
    const bool isWithin = claim.Distance <= Regions[static_cast<std::size_t>(claim.Partition)].Slack;
    claim.Distance = isWithin ? 0 : claim.Distance;
    if ((areSeeds || (isWithin && (!isOpen || claim.IsOnSurface == travellers[index].Who.IsOnSurface))) &&
        claim.GetOrder() < best[index].GetOrder())
    {
      best[index] = claim;
    }
  }
  return best;
}

/// Sends the travellers to their partitions, and takes one round there.
void Crossing::Advance(std::vector<Traveller>& travellers,
                       std::vector<std::vector<Waypoint>>* waypoints,
                       bool areNew) const
{
  travellers =
    Send(travellers, [&](const Traveller& one) { return one.To >= 0 ? GetRank(one.To) : Others.Rank; });
  const auto advance = [&](Id partition, std::span<Traveller> own)
  {
    const auto local = static_cast<std::size_t>(partition - First);
    const Id count = std::ssize(own);
    Round round;
    round.Walkers = Upload(own, [](const Traveller& one) { return one.Who; });
    round.Strides = Upload(own, [](const Traveller& one) { return one.Step; });
    round.Active = CountUp(count);
    round.Done = 0;
    round.Room = waypoints != nullptr ? Clamp((1 << 20) / count, 4, 256) : StepLimit;
    round.Places.Allocate(waypoints != nullptr ? count * round.Room : 0);
    round.Cells.Allocate(round.Places.GetNumberOfValues());
    Tracers[local].Advance(round);

    const auto walkers = round.Walkers.ReadPortal();
    const auto strides = round.Strides.ReadPortal();
    const auto places = round.Places.ReadPortal();
    const auto cells = round.Cells.ReadPortal();
    for (Id item = 0; item < count; ++item)
    {
      Traveller& one = own[static_cast<std::size_t>(item)];
      if (waypoints != nullptr && areNew)
      {
        (*waypoints)[local].push_back({ one.Seed, 0, one.Who.Position, one.Who.Source, partition });
      }
      one.Who = walkers.Get(item);
      one.Step = strides.Get(item);
      const Id steps = std::exchange(one.Who.Steps, 0);
      for (Id step = 0; waypoints != nullptr && step < steps; ++step)
      {
        const Id slot = item * round.Room + step;
        (*waypoints)[local].push_back({ one.Seed, one.Way * (one.Taken + step + 1), places.Get(slot),
                                        cells.Get(slot), step == 0 ? one.Home : partition });
      }
      one.Taken += steps;
      one.Who.MostSteps -= static_cast<Int32>(steps);
      one.Home = steps > 0 ? partition : one.Home;
      one.Tried = partition == one.Home ? -1 : partition;
    }
  };
  ForEachPartition(travellers, &Traveller::To, advance);
}

/// After a round: returns those that go on, each with its next partition, and adds the others to a list.
std::vector<Traveller> Crossing::Route(const std::vector<Traveller>& travellers,
                                       std::vector<Traveller>& barred,
                                       std::vector<Traveller>& ended) const
{
  std::vector<Traveller> moving;
  std::vector<Traveller> asking;
  for (Traveller one : travellers)
  {
    Walker& walker = one.Who;
    if (walker.IsOnSurface &&
        (walker.End == Ending::Left || (walker.End == Ending::Stalled && one.Tried >= 0)))
    {
      walker.End = Ending::None;
      one.Step.Probe = walker.Position;
      asking.push_back(one);
    }
    else
    {
      (walker.End != Ending::None ? ended : (walker.IsOnSurface ? moving : asking)).push_back(one);
    }
  }
  const std::vector<Claim> holders = FindHolders(asking, false);
  for (auto holder = holders.begin(); Traveller & one : asking)
  {
    const Claim& claim = *holder++;
    const Ending bar = claim.Bar == Ending::Outside ? Ending::Left : claim.Bar;
    if (bar == Ending::None)
    {
      one.To = claim.Partition;
      one.Who.Cell = claim.Cell;
      moving.push_back(one);
    }
    else if (one.Who.IsOnSurface)
    {
      one.Who.End = bar;
      ended.push_back(one);
    }
    else if (Limits.CanHalve(one.Who, one.Step))
    {
      Limits.Halve(one.Who, one.Step);
      one.To = -1;
      moving.push_back(one);
    }
    else
    {
      one.Step.Bar = bar;
      barred.push_back(one);
    }
  }
  return moving;
}

/// Finds the partition in which each barred walker's way ends. The line to its probe is halved until only one
/// partition is near it, which can then do the rest.
void Crossing::CloseIn(std::vector<Traveller>& barred) const
{
  constexpr int mostHalvings = 30;
  std::vector<Traveller*> open;
  for (Traveller& one : barred)
  {
    one.Step.Reached = one.Who.Position;
    one.To = -1;
    open.push_back(&one);
  }
  // The first pass finds the walkers' own cells again.
  for (int pass = 0; pass <= mostHalvings && IsAny(!open.empty()); ++pass)
  {
    std::vector<Traveller> middles(open.size());
    for (std::size_t index = 0; index < open.size(); ++index)
    {
      const Stride& step = open[index]->Step;
      middles[index].Step.Probe = pass == 0 ? step.Reached : step.Reached / 2.0 + step.Probe / 2.0;
    }
    const std::vector<Claim> holders = FindHolders(middles, false);
    for (std::size_t index = 0; index < open.size(); ++index)
    {
      Traveller& one = *open[index];
      const Claim& claim = holders[index];
      if (claim.Bar == Ending::None)
      {
        one.Step.Reached = middles[index].Step.Probe;
        one.To = claim.Partition;
        one.Who.Cell = claim.Cell;
      }
      else
      {
        one.Step.Probe = middles[index].Step.Probe;
        one.Step.Bar = claim.Bar == Ending::Outside ? Ending::Left : claim.Bar;
        one.Who.End = one.To < 0 ? one.Step.Bar : Ending::None;
      }
    }
    const auto isSettled = [&](const Traveller* one)
    {
      const auto isNear = [&](const Region& region)
      { return region.Meets(one->Step.Reached, one->Step.Probe, region.Slack); };
      return one->To < 0 || std::ranges::count_if(Regions, isNear) < 2;
    };
    std::erase_if(open, isSettled);
  }
}

std::vector<Traveller> Crossing::Trace(std::vector<Traveller> travellers,
                                       std::vector<std::vector<Waypoint>>* waypoints) const
{
  for (Id number = 0; Traveller & one : travellers)
  {
    one.Step.Probe = one.Who.Position;
    one.Origin = Others.Rank;
    one.Number = number++;
  }
  std::vector<Traveller> moving;
  std::vector<Traveller> barred;
  std::vector<Traveller> ended;
  const std::vector<Claim> holders = FindHolders(travellers, true);
  for (auto holder = holders.begin(); Traveller & one : travellers)
  {
    const Claim& claim = *holder++;
    Walker& walker = one.Who;
    walker.End = claim.Bar == Ending::None ? Limits.Admit(walker) : claim.Bar;
    walker.Position = one.Step.Probe = claim.Source >= 0 ? claim.Place : walker.Position;
    walker.IsOnSurface = claim.IsOnSurface;
    walker.Cell = claim.Cell;
    walker.Source = claim.Source;
    one.Home = one.To = claim.Partition;
    (walker.End == Ending::None ? moving : ended).push_back(one);
  }
  for (bool areNew = true; IsAny(!moving.empty()); areNew = false)
  {
    Advance(moving, waypoints, areNew);
    moving = Route(moving, barred, ended);
  }
  CloseIn(barred);
  Advance(barred, waypoints, false);
  ended.insert(ended.end(), barred.begin(), barred.end());
  for (const Traveller& one : Send(ended, [](const Traveller& done) { return done.Origin; }))
  {
    travellers[static_cast<std::size_t>(one.Number)] = one;
  }
  return travellers;
}

} // namespace vtkmlike::filter::internal
