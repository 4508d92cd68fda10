// The paths that the filters with seeds make their cells from.
#pragma once

#include "Crossing.h"

namespace vtkmlike::filter::internal
{

/// What is to be traced.
struct Journey
{
  ArrayHandle<Particle> Seeds;
  /// How many walkers there are, and how many of them go forward: one for each seed, or none. Any others,
  /// after them, go backward.
  Id Walkers;
  Id Forward;
  /// By which the velocity is multiplied on the way forward.
  Float64 Sign;
  /// Whether a seed gives a line, or only the point where it ends; and whether the first partition gets all.
  bool KeepsPaths;
  bool KeepsWhole;
  /// If set, it gives stored point fields at places in some cells of one of this rank's partitions. It
  /// overwrites the places.
  std::function<std::vector<cont::Field>(Id, const ArrayHandle<Id>&, const ArrayHandle<Vec3f_64>&)> Sample{};
};

/// One partition's part of the paths.
struct Lines
{
  UnknownArrayHandle Points;
  std::vector<cont::Field> Fields;
  /// Where each line's points start, and then their end.
  ArrayHandle<Id> Starts;
  /// For each line: its seed, and how many of its points come before that.
  ArrayHandle<Id> Seeds;
  ArrayHandle<Id> Behind;
};

struct Traces
{
  /// For each of this rank's partitions.
  std::vector<Lines> Parts;
  /// Each seed's Ending forward and backward.
  ArrayHandle<Vec<UInt8, 2>> Ends;
};

/// A path is cut into *legs*: runs of steps that start in one partition. So a leg ends on the point, in
/// another partition, with which the next one starts. Collective.
Traces TraceAcross(const Crossing& crossing, const Journey& journey);

} // namespace vtkmlike::filter::internal
