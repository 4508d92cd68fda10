// The table of all filters: one row for each mesh and filter, and one column for each type of field. A job is
// named table_MESH_FILTER/TYPE. The type is a run-time value, so that each filter is compiled once.
#pragma once

#include "FilterProblems.h"

namespace benchmarking
{

using vtkmlike::Vec3f_32;
using vtkmlike::Vec3f_64;

/// The side of the cube or square that a mesh fills: four periods of the gyroid.
inline constexpr double Width = 25.132741228718345;

/// The gyroid is multiplied by this in every type, so that integers resolve it. The peer adds Int16s as
/// Int16s, and with any more, the sum over a point's 24 tetrahedra would overflow.
inline constexpr double Amplitude = 900;

inline constexpr double Volume = Width * Width * Width;

/// No integer equals it.
inline constexpr double Level = IsoValue * Amplitude + 0.5;
/// The area of the gyroid in the cube at that level.
inline constexpr double LevelArea = 7720;

struct Mesh
{
  const char* Name;
  /// The points along each axis of the grid that it was made from.
  Id3 Lattice;
  /// Cells and coordinates, with no field.
  std::function<DataSet()> Make;

  double GetSpacing() const { return Width / static_cast<double>(Lattice[0] - 1); }
};

/// 256^3 points; 12 million tetrahedra; 4096^2 points; and the triangles of the grid's contour.
const Mesh& Grid();
const Mesh& Tetrahedra();
const Mesh& Sheet();
const Mesh& Surface();
/// 512^3 points; 128^3 points; and 10,000 curves of 201 points.
const Mesh& LargeGrid();
const Mesh& SmallGrid();
const Mesh& Curves();

enum class Type
{
  Float,
  Double,
  Int16,
  Vec3
};

/// What the field "f" holds.
enum class Content
{
  /// The gyroid, by GyroidAt.
  AtPoints,
  AtCells,
  /// The same, and ghost marks on the outermost layer of the lattice's cells.
  AtCellsWithGhosts,
  /// The velocity that Advected follows.
  Flow
};

/// The meshes and the fields are made at first use, and then shared.
DataSet MakeInput(const Mesh& mesh, Content content, Type type);

/// Each of a vector's components is another multiple of the gyroid.
double GyroidAt(const Vec3f_64& place, int component = 0);
inline constexpr double ComponentWeights[] = { 1, -0.5, 0.25 };

/// Where the flow takes a particle. Those that start within 5 of the middle on each axis stay inside.
Vec3f_64 Advected(const Vec3f_64& start, double time);

/// The particles of the flow filters: how many there are, where each starts, and their steps.
inline constexpr Id Seeds = 10000;
inline constexpr Id Steps = 200;
inline constexpr float StepSize = 0.02F;
Vec3f_32 SeedAt(Id seed);

/// One run of a filter.
struct Outcome
{
  const Mesh& On;
  const DataSet& Input;
  const DataSet& Output;
};

/// Whether `test(index, place)` holds for a sample of the points, or of the cells and their middles.
bool HoldsAt(const DataSet& data, bool isForCells, const std::function<bool(Id, const Vec3f_64&)>& test);

/// Whether the field has `components` numbers a value, each within `tolerance` of `expected(place, number)`.
bool IsNear(const Outcome& outcome,
            const cont::Field& field,
            int components,
            double tolerance,
            const std::function<double(const Vec3f_64&, int)>& expected);

/// Whether `field` holds the gyroid, or its gradient, at a sample of the output's points or cells.
bool HasGyroid(const Outcome& outcome, const cont::Field& field);
bool HasGradient(const Outcome& outcome, const cont::Field& field);
bool HasMagnitude(const Outcome& outcome, const cont::Field& field);

inline bool HasField(const Outcome& outcome)
{
  return HasGyroid(outcome, outcome.Output.GetField("f"));
}

/// Whether the point field has length 1, and lies along the gyroid's gradient.
bool HasNormals(const Outcome& outcome, const cont::Field& field);

/// Whether the areas or volumes of the output's cells add up to `measure`, and `isAllowed` holds for the
/// middle of each. Both are judged from a sample.
bool Covers(const Outcome& outcome, double measure, const std::function<bool(const Vec3f_64&)>& isAllowed);

inline bool Anywhere(const Vec3f_64&)
{
  return true;
}

/// Reads any number of an array of floats, doubles, bytes, Int16s or Ids.
using Numbers = std::function<double(Id index, int component)>;
Numbers ReadNumbers(const cont::Field& field);

/// The ids of one cell's points.
std::vector<Id> PointsOfCell(const DataSet& data, Id cell);

/// The share of `count` items for which `test` holds, from a sample.
double ShareOf(Id count, const std::function<bool(Id)>& test);

/// The parts of its input that a filter has to read. Flags.
enum Reads
{
  ReadsFields = 1,
  ReadsCells = 2,
  ReadsPoints = 4,
  ReadsAll = 7
};

struct Row
{
  const char* Name;
  std::vector<Type> Types;
  Content Field;
  int Read;
  std::function<DataSet(const DataSet&)> Run;
  std::function<bool(const Outcome&)> IsCorrect;
};

inline const std::vector<Type> Scalars{ Type::Float, Type::Double, Type::Int16 };
inline const std::vector<Type> AllTypes{ Type::Float, Type::Double, Type::Int16, Type::Vec3 };
/// For filters that do not touch the field.
inline const std::vector<Type> OneType{ Type::Float };

/// Runs a filter on "f", with the output "out". It is new each time, so that it can keep nothing from the
/// last run.
template <typename Filter>
auto Make(void (*prepare)(Filter&) = nullptr)
{
  return [prepare](const DataSet& input)
  {
    Filter filter;
    filter.SetActiveField("f");
    filter.SetOutputFieldName("out");
    if (prepare != nullptr)
    {
      prepare(filter);
    }
    return filter.Execute(input);
  };
}

/// The row of that filter in TableRows.cpp.
Row FindRow(const std::string& name);

/// Registers a job for each of the row's types. `arrange` may store the input in another way.
void AddRow(const Mesh& mesh, const Row& row, const std::function<void(DataSet&)>& arrange = {});

/// The stored bytes of those parts of the input, and of the output's arrays that it does not share with the
/// input. Each framework defines it, and a peer returns 0.
long long CountMovedBytes(const DataSet& input, int reads, const DataSet& output);

} // namespace benchmarking
