// What the command adds to the table of operations: its own subcommands and options, and their checks.
#pragma once

#include "Request.h"

namespace vtkmlike::cli
{

struct Subcommand
{
  Action Does;
  std::string Name;
  std::string Summary;
  std::vector<std::string> Examples;
  const Operation* Chosen = nullptr;
};

std::vector<Subcommand> ListSubcommands();

struct OwnOptions
{
  OwnOptions();

  Options Common;
  Options Writing;
  Option Time;
  Option Block;
  Option Frames;
  Options All;
};

/// The files that a subcommand other than `render` can write.
class OutputFormats
{
public:
  explicit OutputFormats(const Request& request);

  bool HasMeshes() const { return Traits != 0; }
  bool Include(const std::string& path) const;
  /// For messages.
  std::string List() const;

  bool HasCsv;

private:
  /// As for io::FindFileFormat.
  unsigned Traits = 0;
  unsigned Without = 0;
  bool HasSeries;
};

/// Completes a request from the values of OwnOptions::All and of a picture's options. Throws ErrorUsage.
void FinishRequest(Request& request, const Arguments& own, const Arguments& picture);

} // namespace vtkmlike::cli
