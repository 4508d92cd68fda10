// Assembles paths across partitions from *legs*, the runs of steps that start in one partition. Each
// partition samples its fields at the points that it holds, and sends them to the partitions whose legs
// have those points.
#include "Legs.h"

#include <cstring>
#include <tuple>

namespace vtkmlike::filter::internal
{

namespace
{

/// A point of a leg. The bytes of its fields travel in a list of their own, in the same order.
struct LegPoint
{
  Id Partition;
  Id Seed;
  Id Step;
  Vec3f_64 Place;
  /// Whether it lies in another partition, and so ends the leg.
  bool IsLast;
  /// After its arrival, its place in that list.
  std::size_t Row = 0;

  auto GetKey() const { return std::tuple(Partition, Seed, Step); }
};

std::size_t GetWidth(const cont::Field& field)
{
  return static_cast<std::size_t>(field.GetData().GetErased().GetValueBytes());
}

/// The bytes of a stored array.
ArrayHandle<UInt8> AsBytes(const UnknownArrayHandle& values)
{
  return ArrayHandle<UInt8>({ *values.GetErased().GetInterleaved() });
}

/// Throws ErrorFilterExecution with the message unless all ranks' numbers are the same. Collective.
void RequireAlike(Peers& peers, const std::vector<UInt64>& own, const char* message)
{
  const std::vector<UInt64> all = peers.Gather(own);
  if (std::ranges::adjacent_find(all, std::not_equal_to{}) != all.end())
  {
    throw cont::ErrorFilterExecution(message);
  }
}

UInt64 HashJourney(const Journey& journey, const Rules& rules)
{
  const Vec<Id, 4> counts(journey.Walkers, journey.Forward, rules.MostSteps, journey.Sample ? 1 : 0);
  const Vec3f_64 times(journey.Sign * rules.StepSize, rules.PreviousTime, rules.NextTime);
  UInt64 hash =
    cont::internal::HashBytes(cont::internal::HashBytes(0, &counts, sizeof(counts)), &times, sizeof(times));
  const auto seeds = journey.Seeds.ReadPortal();
  for (Id index = 0; index < seeds.GetNumberOfValues(); ++index)
  {
    hash = cont::internal::HashBytes(hash, &seeds.GetArray()[index].GetPosition(), sizeof(Vec3f_64));
  }
  return hash;
}

UInt64 HashKinds(const std::vector<cont::Field>& fields)
{
  std::string kinds;
  for (const cont::Field& field : fields)
  {
    kinds.append(field.GetName())
      .append(field.GetData().GetValueTypeName())
      .append(std::to_string(GetWidth(field)));
  }
  return cont::internal::HashBytes(0, kinds.data(), kinds.size());
}

/// This rank's even share of the walkers.
std::vector<Traveller> MakeTravellers(const Crossing& crossing, const Journey& journey)
{
  const auto seeds = journey.Seeds.ReadPortal();
  const auto startOf = [&](Id rank) { return journey.Walkers * rank / crossing.Others.Ranks; };
  std::vector<Traveller> travellers;
  for (Id index = startOf(crossing.Others.Rank); index < startOf(crossing.Others.Rank + 1); ++index)
  {
    const Id seed = index % seeds.GetNumberOfValues();
    const Id way = index < journey.Forward ? 1 : -1;
    travellers.push_back(
      { crossing.Limits.MakeWalker(seeds.Get(seed), way > 0 ? journey.Sign : -journey.Sign), seed, way });
  }
  return travellers;
}

/// Collective.
ArrayHandle<Vec<UInt8, 2>> GatherEndings(Peers& peers,
                                         const std::vector<Traveller>& travellers,
                                         const Journey& journey)
{
  std::vector<Ending> own(travellers.size());
  std::ranges::transform(travellers, own.begin(), [](const Traveller& one) { return one.Who.End; });
  std::vector<Vec<UInt8, 2>> ends(static_cast<std::size_t>(journey.Seeds.GetNumberOfValues()),
                                  Vec<UInt8, 2>(0, 0));
  for (std::size_t index = 0; const Ending end : peers.Gather(own))
  {
    ends[index % ends.size()][static_cast<Id>(index) < journey.Forward ? 0 : 1] = static_cast<UInt8>(end);
    ++index;
  }
  return cont::make_ArrayHandleMove(std::move(ends));
}

/// Each end goes to the partition that holds it, or else to the first. Collective.
void PlaceEnds(const Crossing& crossing,
               const std::vector<Traveller>& travellers,
               std::vector<std::vector<Waypoint>>& waypoints)
{
  std::vector<Waypoint> ends;
  for (const Traveller& one : travellers)
  {
    if (crossing.CountPartitions() > 0)
    {
      ends.push_back({ one.Seed, 0, one.Who.Position, one.Who.Source, Max(one.Home, Id{ 0 }) });
    }
  }
  for (const Waypoint& end :
       crossing.Send(ends, [&](const Waypoint& point) { return crossing.GetRank(point.From); }))
  {
    waypoints[static_cast<std::size_t>(end.From - crossing.First)].push_back(end);
  }
}

std::vector<cont::Field> SampleWaypoints(const Journey& journey,
                                         Id partition,
                                         const std::vector<Waypoint>& points)
{
  std::vector<Id> cells(points.size());
  std::vector<Vec3f_64> places(points.size());
  std::ranges::transform(points, cells.begin(), &Waypoint::Cell);
  std::ranges::transform(points, places.begin(), &Waypoint::Place);
  return journey.Sample(partition, cont::make_ArrayHandleMove(std::move(cells)),
                        cont::make_ArrayHandleMove(std::move(places)));
}

/// What one rank sends to each.
struct Mail
{
  std::vector<std::vector<LegPoint>> Points;
  std::vector<std::vector<UInt8>> Bytes;

  void Add(const Crossing& crossing,
           bool keepsWhole,
           Id partition,
           const std::vector<Waypoint>& points,
           const std::vector<cont::Field>& fields)
  {
    std::vector<std::pair<const UInt8*, std::size_t>> columns(fields.size());
    std::ranges::transform(
      fields, columns.begin(),
      [](const cont::Field& field)
      { return std::pair(AsBytes(field.GetData()).ReadPortal().GetArray(), GetWidth(field)); });
    for (std::size_t index = 0; index < points.size(); ++index)
    {
      const Waypoint& point = points[index];
      const auto send = [&](Id to, bool isLast)
      {
        const auto rank = static_cast<std::size_t>(crossing.GetRank(to));
        Points[rank].push_back({ to, point.Seed, point.Step, point.Place, isLast });
        for (const auto& [first, width] : columns)
        {
          Bytes[rank].insert(Bytes[rank].end(), first + index * width, first + (index + 1) * width);
        }
      };
      send(keepsWhole ? 0 : partition, false);
      if (!keepsWhole && point.From != partition)
      {
        send(point.From, true);
      }
    }
  }
};

/// Gives `lines` the legs among one partition's sorted points, and returns the points that those have.
std::vector<LegPoint> FindLegs(std::span<const LegPoint> points, bool keepsPaths, Lines& lines)
{
  const auto isGap = [](const LegPoint& a, const LegPoint& b) {
    return a.Seed != b.Seed || a.Step + 1 != b.Step || (a.IsLast && a.Step > 0) || (b.IsLast && b.Step < 0);
  };
  std::vector<LegPoint> kept;
  std::vector<Id> starts{ 0 };
  std::vector<Id> seeds;
  std::vector<Id> behind;
  for (auto first = points.begin(); first != points.end();)
  {
    auto end = std::adjacent_find(first, points.end(), isGap);
    end += end != points.end() ? 1 : 0;
    if (end - first > 1 || !keepsPaths)
    {
      kept.insert(kept.end(), first, end);
      starts.push_back(std::ssize(kept));
      seeds.push_back(first->Seed);
      behind.push_back(-first->Step);
    }
    first = end;
  }
  lines.Starts = cont::make_ArrayHandleMove(std::move(starts));
  lines.Seeds = cont::make_ArrayHandleMove(std::move(seeds));
  lines.Behind = cont::make_ArrayHandleMove(std::move(behind));
  return kept;
}

template <typename Place>
UnknownArrayHandle ListPlaces(const std::vector<LegPoint>& points)
{
  std::vector<Place> places(points.size());
  std::ranges::transform(points, places.begin(), [](const LegPoint& point) { return Place(point.Place); });
  return cont::make_ArrayHandleMove(std::move(places));
}

/// Gives the fields the values of these points, from their rows of bytes.
void Unpack(const std::vector<UInt8>& rows,
            const std::vector<LegPoint>& points,
            std::vector<cont::Field>& fields)
{
  std::size_t rowBytes = 0;
  std::ranges::for_each(fields, [&](const cont::Field& field) { rowBytes += GetWidth(field); });
  for (std::size_t offset = 0; cont::Field & field : fields)
  {
    const std::size_t width = GetWidth(field);
    const UnknownArrayHandle values = field.GetData().NewInstanceBasic();
    values.Allocate(std::ssize(points));
    for (UInt8* next = AsBytes(values).WritePortal().GetArray(); const LegPoint& point : points)
    {
      next = std::copy_n(rows.data() + point.Row * rowBytes + offset, width, next);
    }
    field.SetData(values);
    offset += width;
  }
}

} // namespace

Traces TraceAcross(const Crossing& crossing, const Journey& journey)
{
  Peers& peers = crossing.Others;
  RequireAlike(peers, { HashJourney(journey, crossing.Limits) },
               "A flow filter needs the same seeds and options on all ranks.");
  const std::size_t partitions = crossing.Tracers.size();
  std::vector<std::vector<Waypoint>> waypoints(partitions);
  const std::vector<Traveller> travellers =
    crossing.Trace(MakeTravellers(crossing, journey), journey.KeepsPaths ? &waypoints : nullptr);
  if (!journey.KeepsPaths)
  {
    PlaceEnds(crossing, travellers, waypoints);
  }
  Traces traces;
  traces.Ends = GatherEndings(peers, travellers, journey);
  traces.Parts.resize(partitions);

  Mail mail;
  mail.Points.resize(static_cast<std::size_t>(peers.Ranks));
  mail.Bytes.resize(mail.Points.size());
  std::vector<UInt64> kinds;
  for (std::size_t local = 0; local < partitions; ++local)
  {
    std::vector<cont::Field>& fields = traces.Parts[local].Fields;
    if (journey.Sample)
    {
      fields = SampleWaypoints(journey, static_cast<Id>(local), waypoints[local]);
    }
    kinds.push_back(HashKinds(fields));
    mail.Add(crossing, journey.KeepsWhole, crossing.First + static_cast<Id>(local),
             std::exchange(waypoints[local], {}), fields);
  }
  RequireAlike(peers, kinds,
               "To sample fields along paths, all partitions need the same ones, in the same order.");
  std::vector<LegPoint> points = peers.Exchange(std::exchange(mail.Points, {}));
  const std::vector<UInt8> rows = peers.Exchange(std::exchange(mail.Bytes, {}));

  for (std::size_t row = 0; row < points.size(); ++row)
  {
    points[row].Row = row;
  }
  // A seed that goes both ways is there twice.
  std::ranges::sort(points, {}, &LegPoint::GetKey);
  points.erase(std::ranges::unique(points, {}, &LegPoint::GetKey).begin(), points.end());
  for (std::size_t local = 0; local < partitions; ++local)
  {
    Lines& lines = traces.Parts[local];
    const auto own =
      std::ranges::equal_range(points, crossing.First + static_cast<Id>(local), {}, &LegPoint::Partition);
    const std::vector<LegPoint> kept = FindLegs({ own.begin(), own.end() }, journey.KeepsPaths, lines);
    lines.Points = IsDouble(crossing.Tracers[local].Land.Coordinates.GetData()) ? ListPlaces<Vec3f_64>(kept)
                                                                                : ListPlaces<Vec3f_32>(kept);
    Unpack(rows, kept, lines.Fields);
  }
  return traces;
}

} // namespace vtkmlike::filter::internal
