// What the command tells its user at the end.
#pragma once

#include "Options.h"

#include <vtkmlike/filter/mesh_info/Summary.h>
#include <vtkmlike/io/ReadDataSet.h>

#include <map>
#include <set>
#include <variant>

namespace vtkmlike::cli
{

struct FieldFacts
{
  std::string Name;
  std::string Association;
  std::string Type;
  IdComponent Components = 0;
  filter::mesh_info::FieldSummary Values;
  /// Each component's part of `Values`, and the names of those that have any.
  std::vector<filter::mesh_info::FieldSummary> ByComponent{};
  std::vector<std::string> ComponentNames{};
};

struct MeshFacts
{
  filter::mesh_info::MeshSummary Totals;
  /// How many are duplicates or hidden, and so left out of all else.
  Id GhostPoints = 0;
  Id GhostCells = 0;
  /// A structured grid's points along each of its axes.
  std::vector<Id> Dimensions{};
  std::vector<FieldFacts> Fields{};
  /// Such as "left-posterior-superior", or empty.
  std::string AnatomicalSpace{};
};

struct DeviceFacts
{
  std::string Name;
  bool IsBuilt = false;
  /// Why it is not available, or empty.
  std::string Problem;
  int Threads = 0;
};

struct Bins
{
  /// There is one more edge than counts.
  std::vector<Float64> Edges;
  std::vector<Id> Counts;
  /// How many values are beyond the edges.
  Id Outside = 0;
};

struct Report
{
  using Value = std::variant<std::string, Id, Float64, std::vector<Float64>, std::vector<std::string>>;

  /// Records what was given or chosen, under its JSON key and in place of any earlier value. A number that is
  /// not finite stands for none.
  void Add(const std::string& key, const Value& value);
  /// Adding zero turns -0 into 0.
  void AddVector(const std::string& key, const Vec3f_64& v)
  {
    Add(key, std::vector{ v[0] + 0.0, v[1] + 0.0, v[2] + 0.0 });
  }

  /// Adds a warning, unless this has added it before.
  void Warn(const std::string& message);

  /// Options that send a read's warnings and cuts here. A step that is read again counts once.
  io::ReadOptions BeginRead(const std::string& path, Id step, const std::function<void(double)>& progress);
  /// Adds to a stage's time.
  void AddTiming(const std::string& stage, Float64 seconds);

  std::vector<std::pair<std::string, Value>> Entries;
  std::optional<MeshFacts> Mesh;
  std::vector<DeviceFacts> Devices;
  std::optional<Bins> Histogram;
  /// For each way that was traced, its name and each seed's filter::flow::Ending.
  std::vector<std::pair<std::string, std::vector<UInt8>>> Endings;
  /// What was cut as it was read, by the file and the step.
  std::map<std::pair<std::string, Id>, std::vector<io::CutCells>> Cuts;
  std::vector<std::string> Warnings;
  std::set<std::string> Warned;
  /// Each stage's seconds.
  std::vector<std::pair<std::string, Float64>> Timings;
};

/// Writes to the standard output, as text or JSON, and the warnings to the error stream. Throws if the first
/// fails.
void Print(const Report& report, const Options& options);

} // namespace vtkmlike::cli
