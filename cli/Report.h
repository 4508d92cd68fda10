// What the command tells its user at the end.
#pragma once

#include "Request.h"

#include <vtkmlike/filter/mesh_info/Summary.h>
#include <vtkmlike/io/ReadDataSet.h>

#include <array>
#include <map>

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

  /// The number of cells, by the name of their shape.
  std::map<std::string, Id> CountShapes() const;
  /// The area, length, volume and enclosed volume, each with its key in the report. The last is NaN if there
  /// is none.
  std::array<std::pair<const char*, Float64>, 4> ListMeasures() const;
};

struct DeviceFacts
{
  std::string Name;
  bool IsBuilt = false;
  /// Why it is not available, or empty.
  std::string Problem;
  int Threads = 0;
};

/// One number among an operation's figures, with its value at each step. It is NaN where a step has none.
struct Column
{
  /// The keys that lead to it, and any index, with colons between them.
  std::string Name;
  std::vector<Float64> Values;
};

/// The figures and warnings of all stages, and what only the command knows.
class Report : public Record
{
public:
  /// Options for a read that send its warnings here, and its counts of the curved cells and polyhedra that it
  /// cuts into linear cells. A step that is read again counts once.
  io::ReadOptions BeginRead(const std::string& path, Id step, const std::function<void(double)>& progress);
  /// The counts of cut cells by their type, summed over all files.
  std::map<std::string, io::CutCells> SumCuts() const;

  /// Adds to a stage's time.
  void AddTiming(const std::string& stage, Float64 seconds);

  /// A step's figures, after its time if it is one of several.
  void AddRow(const Figures& figures, const std::optional<Float64>& time);
  std::vector<Column> ListColumns() const;

  std::vector<Figures> Rows;
  std::optional<MeshFacts> Mesh;
  std::vector<DeviceFacts> Devices;
  /// Each stage's seconds.
  std::vector<std::pair<std::string, Float64>> Timings;

private:
  /// What was cut as it was read, by the file and the step.
  std::map<std::pair<std::string, Id>, std::vector<io::CutCells>> Cuts;
};

std::string ToJson(const Report& report, const std::vector<std::string>& warnings);
std::string ToTables(const Report& report);

/// Writes the report to the standard output, as text or JSON, and the warnings to the error stream. Throws if
/// the first fails.
void Print(const Report& report, const std::vector<std::string>& warnings, const Request& request);

} // namespace vtkmlike::cli
