// What the command tells its user at the end.
#pragma once

#include "Options.h"

#include <map>
#include <variant>

namespace vtkmlike::cli
{

struct FieldFacts
{
  std::string Name;
  std::string Association;
  std::string Type;
  IdComponent Components = 0;
  /// Of the finite numbers in all components.
  Range Values{};
  Float64 Sum = 0;
  Id NonFinite = 0;
};

struct MeshFacts
{
  Id Points = 0;
  Id Cells = 0;
  /// A structured grid's points along each of its axes.
  std::vector<Id> Dimensions;
  /// The number of cells by the name of their shape.
  std::map<std::string, Id> Shapes;
  Bounds Extent;
  /// The sums over its flat cells and over its lines.
  Float64 Area = 0;
  Float64 Length = 0;
  std::vector<FieldFacts> Fields;
};

struct DeviceFacts
{
  std::string Name;
  bool IsBuilt = false;
  bool IsAvailable = false;
  int Threads = 0;
};

struct Report
{
  using Value = std::variant<std::string, Id, Float64, std::vector<Float64>>;

  /// Records what was given or chosen, under its JSON key.
  void Add(const std::string& key, const Value& value) { Entries.emplace_back(key, value); }
  /// Adding zero turns -0 into 0.
  void AddVector(const std::string& key, const Vec3f_64& v)
  {
    Add(key, std::vector{ v[0] + 0.0, v[1] + 0.0, v[2] + 0.0 });
  }

  std::vector<std::pair<std::string, Value>> Entries;
  std::optional<MeshFacts> Mesh;
  std::vector<DeviceFacts> Devices;
  /// A histogram has one more edge than counts.
  std::vector<Float64> Edges;
  std::vector<Id> Counts;
  std::vector<std::string> Warnings;
  /// Each stage's seconds.
  std::vector<std::pair<std::string, Float64>> Timings;
};

/// Writes to the standard output, as text or JSON, and the warnings to the error stream. Throws if the first
/// fails.
void Print(const Report& report, const Options& options);

} // namespace vtkmlike::cli
