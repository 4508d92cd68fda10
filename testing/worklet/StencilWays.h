// Runs an iterated stencil with random sizes, halos and options, and compares it with plain loops.
#pragma once

#include "Halos.h"

#include <vtkmlike/cont/Graph.h>
#include <vtkmlike/worklet/IterateStencil.h>

namespace testing
{

/// Iterates a stencil by plain loops. The first `outputs` of `states` get new values at each step, and the
/// rest are their older time levels. `rule(neighbourhoods, results)` is one point's step.
template <typename T, typename Rule>
std::vector<PlainGrid<T>> PlainIterate(std::vector<PlainGrid<T>> states,
                                       std::size_t outputs,
                                       Id steps,
                                       const worklet::HaloFaces<T>& halo,
                                       const Rule& rule)
{
  const std::vector<PlainGrid<T>> given = states;
  const auto copyInner = [](const PlainGrid<T>& from, PlainGrid<T> to)
  {
    for (Id index = 0; index < ReduceProduct(to.Extents); ++index)
    {
      to.Values[to.IndexOf(to.GetPoint(index))] = from.Values[from.IndexOf(to.GetPoint(index))];
    }
    return to;
  };
  for (std::size_t older = outputs; older < states.size(); ++older)
  {
    states[older] = copyInner(states[older], states[older % outputs]);
  }
  for (Id step = 0; step < steps; ++step)
  {
    std::vector<PlainGrid<T>> next = states;
    std::copy_n(states.begin(), states.size() - outputs, next.begin() + static_cast<std::ptrdiff_t>(outputs));
    for (Id index = 0; index < ReduceProduct(states[0].Extents); ++index)
    {
      const Id3 point = states[0].GetPoint(index);
      PlainNeighborhood<T> near[4] = {};
      T results[4] = {};
      for (std::size_t state = 0; state < states.size(); ++state)
      {
        near[state] = { &states[state], &halo, point };
      }
      rule(near, results);
      for (std::size_t state = 0; state < outputs; ++state)
      {
        next[state].Values[next[state].IndexOf(point)] = results[state];
      }
    }
    states = next;
  }
  for (std::size_t state = 0; state < states.size(); ++state)
  {
    states[state] = copyInner(states[state], given[state]);
  }
  return states;
}

/// One random way to run a stencil.
struct Way
{
  Id3 Extents;
  Id Steps;
  IdComponent Ghosts;
  bool IsReplayed;
  worklet::StencilOptions Options;

  /// Extents from one point to more than a GPU's tile; in core, in tiles, shared with the host, or recorded.
  static Way Choose(Random& random, IdComponent rank, IdComponent radius, Id pointBytes)
  {
    Way way{ Id3(1), random.Below(12), random.Below(3) == 0 ? radius : 0, false, { .Radius = radius } };
    const Id longAxis = random.Below(rank);
    for (IdComponent axis = 0; axis < rank; ++axis)
    {
      const Id longest = axis == 0 ? 280 : 60;
      way.Extents[axis] =
        Max(1 + random.Below(axis == longAxis ? longest : (rank == 3 ? 10 : 24)), Id{ radius });
    }
    const Id kind = random.Below(6);
    const Id layerBytes =
      5 * (pointBytes * (rank == 1 ? 1 : way.Extents[0] + 70)) * (rank == 3 ? way.Extents[1] + 4 : 1);
    way.Options.MemoryLimit = kind < 2 ? layerBytes * radius * (3 + random.Below(12)) : 0;
    way.Options.StepsPerVisit = kind < 3 ? random.Below(2) * random.Below(9) : 0;
    way.Options.HostShare = kind == 1 || kind == 2 ? static_cast<double>(random.Below(11)) / 10 : 0;
    way.Options.StepsPerPass = random.Below(4) == 0 ? random.Below(2) : 2 + random.Below(8);
    way.IsReplayed = kind == 3;
    return way;
  }
};

/// Compares the library with PlainIterate.
/// `iterate(grids, steps, halo, options)` runs the stencil, and `rule` is the same for PlainIterate.
template <typename T, IdComponent Rank, typename Iterate, typename Rule>
void CheckWay(const Way& way,
              std::size_t states,
              std::size_t outputs,
              const worklet::HaloFaces<T>& halo,
              const Iterate& iterate,
              const Rule& rule)
{
  const worklet::StencilOptions& options = way.Options;
  CAPTURE(way.Extents, way.Steps, way.Ghosts, way.IsReplayed, Spell(halo), options.MemoryLimit,
          options.StepsPerVisit, options.HostShare, options.StepsPerPass);
  std::vector<PlainGrid<T>> plain;
  std::vector<cont::ArrayHandleGrid<T, Rank>> owners;
  std::vector<cont::ArrayHandleGrid<T, Rank>> grids;
  for (std::size_t state = 0; state < states; ++state)
  {
    plain.push_back(PlainGrid<T>::Make(way.Extents, Rank, way.Ghosts, state + 1));
    owners.push_back(plain.back().template ToOwner<Rank>());
    grids.push_back(plain.back().GetInner(owners.back()));
  }
  if (way.IsReplayed)
  {
    cont::Graph([&] { iterate(grids, way.Steps, halo, options); }).Run(2);
  }
  else
  {
    iterate(grids, way.Steps, halo, options);
  }
  plain = PlainIterate(plain, outputs, way.Steps * (way.IsReplayed ? 2 : 1), halo, rule);
  for (std::size_t state = 0; state < states; ++state)
  {
    CHECK_VALUES(owners[state], plain[state].Values);
  }
}

/// The same in `rounds` random ways.
template <typename T, IdComponent Rank, typename Iterate, typename Rule>
void CheckWays(Id rounds,
               IdComponent radius,
               std::size_t states,
               std::size_t outputs,
               const Iterate& iterate,
               const Rule& rule)
{
  Random random(Rank + sizeof(T) + states);
  for (Id round = 0; round < rounds; ++round)
  {
    const Way way = Way::Choose(random, Rank, radius, static_cast<Id>(states * sizeof(T)) + 1);
    CheckWay<T, Rank>(way, states, outputs, MakeRandomHalo<T>(random, way.Ghosts), iterate, rule);
  }
}

} // namespace testing
