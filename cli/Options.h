// What the command line asks for, after all the checks that need no file.
#pragma once

#include <vtkmlike/ImplicitFunction.h>
#include <vtkmlike/filter/ExactNumber.h>
#include <vtkmlike/rendering/Render.h>

#include <optional>
#include <string>
#include <vector>

namespace vtkmlike::cli
{

enum class Command
{
  Devices,
  Info,
  Convert,
  Contour,
  Slice,
  Clip,
  Threshold,
  Gradient,
  Histogram,
  Streamlines,
  Render
};

/// Which field to use. What is left out is inferred from the data.
struct FieldChoice
{
  std::optional<std::string> Name;
  /// "point", "cell", or empty for either.
  std::string Association;
  /// Without it, a field of several components gives its magnitude.
  std::optional<IdComponent> Component;
};

/// A sphere, a box, or failing those a plane.
struct ShapeChoice
{
  std::optional<Sphere> Ball;
  std::optional<Bounds> Block;
  /// Without it, the centre of the data's bounds.
  std::optional<Vec3f_64> Origin;
  Vec3f_64 Normal{ 0, 0, 1 };
};

struct FlowChoice
{
  std::vector<Vec3f_64> Seeds;
  /// Its two ends, or empty.
  std::vector<Vec3f_64> SeedLine;
  /// How many seeds to place, unless they are listed.
  Id SeedCount = 200;
  std::string Direction = "both";
  std::optional<Float64> StepSize;
  std::optional<Id> Steps;
  std::optional<Float64> Length;
};

/// Files that `render` draws alike.
struct InputChoice
{
  std::vector<std::string> Paths;
  FieldChoice Field;
  rendering::Look Shown;
  std::vector<std::string> Blocks{};
};

struct Options
{
  Command Action = Command::Devices;
  std::string ActionName;
  std::string Input;
  std::string Output;
  /// The one step of a series to use. Infinities mean the first and the last.
  std::optional<Float64> Time;
  /// The blocks to use, where none means all.
  std::vector<std::string> Blocks;

  std::string Device;
  int Threads = 0;
  bool Json = false;
  bool Timings = false;
  bool Ascii = false;
  bool Compress = false;

  FieldChoice Field;
  /// Contour's values, where none means that it picks one; or clip's one value, where none means a shape.
  std::vector<filter::ExactNumber> Values;
  bool NoNormals = false;
  bool Flip = false;
  ShapeChoice Shape;
  bool Invert = false;

  filter::ExactNumber Lowest = NegativeInfinity64();
  filter::ExactNumber Highest = Infinity64();
  bool AllPoints = false;

  std::string ResultName = "gradient";
  bool AtCells = false;
  bool Divergence = false;
  bool Vorticity = false;
  bool QCriterion = false;

  Id Bins = 20;
  /// The two ends of the histogram's range. Without them, it is that of the finite values.
  std::vector<filter::ExactNumber> Binned;

  FlowChoice Flow;

  rendering::RenderOptions Picture;
  /// The first one's first path is also Input.
  std::vector<InputChoice> Inputs;
  /// Whether each one's paths are frames, and not layers.
  bool IsSeries = false;
};

/// Whether the subcommand runs no filter between reading and reporting.
inline bool OnlyPassesData(const Options& options)
{
  return options.Action == Command::Info || options.Action == Command::Convert;
}

/// Does what the options ask and prints the report. Throws if that fails.
void Run(const Options& options);

} // namespace vtkmlike::cli
