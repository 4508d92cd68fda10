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
  /// Only for Action::Operate.
  const Operation* Chosen = nullptr;
};

std::vector<Subcommand> ListSubcommands();

/// The options that belong to the command, and not to an operation or a picture.
struct OwnOptions
{
  OwnOptions();

  /// For every subcommand.
  Options Common;
  /// For those that write a mesh.
  Options Writing;
  Option Time;
  Option Block;
  /// The --series of `render`.
  Option Frames;
  Options All;
};

/// Completes a request from the values of OwnOptions::All and of a picture's options. Throws ErrorUsage.
void FinishRequest(Request& request, const Arguments& own, const Arguments& picture);

} // namespace vtkmlike::cli
