// What the command line asks for, after all the checks that need no file.
#pragma once

#include <vtkmlike/operations/Pictures.h>
#include <vtkmlike/operations/Text.h>

namespace vtkmlike::cli
{

using namespace operations;

/// The exit statuses after an error, and after bad usage.
inline constexpr int Failed = 1;
inline constexpr int Misused = 2;

enum class Action
{
  Devices,
  Info,
  Convert,
  /// One of the table of operations.
  Operate,
  Render
};

/// Files that `render` draws alike.
struct LayerRequest
{
  std::vector<std::string> Paths;
  Arguments Given{ GetLookOptions() };
  rendering::Look Shown{};
  std::vector<std::string> Blocks{};
};

struct Request
{
  Action Does = Action::Devices;
  /// The subcommand's name.
  std::string Name;
  std::string InputPath;
  /// It is empty if nothing is written.
  std::string OutputPath;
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

  /// Only for Action::Operate. An option that takes a data set has an empty one, and its path in `Files`.
  const Operation* Chosen = nullptr;
  std::optional<Arguments> Given;
  std::map<std::string, std::string> Files;

  /// Only for Action::Render. The first layer's first path is also InputPath.
  rendering::RenderOptions Picture;
  std::vector<LayerRequest> Layers;
  /// Whether each one's paths are frames, and not layers.
  bool AreFrames = false;

  bool Gives(Output kind) const { return Chosen != nullptr && Chosen->Gives == kind; }
};

inline bool IsCsv(const std::string& path)
{
  return ToLower(path).ends_with(".csv");
}

/// Returns an exit status if there is nothing left to run, since it has shown help or an error.
std::optional<int> ParseCommandLine(int argc, char* argv[], Request& request);

} // namespace vtkmlike::cli
