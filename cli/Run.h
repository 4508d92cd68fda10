#pragma once

#include "Processes.h"

namespace vtkmlike::cli
{

/// Does what is asked in this process alone, and prints the report. Throws if that fails.
void RunAlone(const Request& request);

/// Throws if the output would replace a file that is read.
void RequireInputsSpared(const Request& request);

/// Reads, computes, writes and describes. Each stage adds its time and its warnings to the report.
void Process(const Request& request, Report& report, const Processes& processes);

/// Process for `render`. It throws if there is nothing to draw.
void DrawPictures(const Request& request, Report& report, const Processes& processes);
/// Process for the other subcommands that have an input.
void ProcessSteps(const Request& request, Report& report, const Processes& processes);

/// Runs work whose errors are about a file, and names that in them unless `path` is empty.
void NameInErrors(const std::string& path, const Request& request, const std::function<void()>& work);

} // namespace vtkmlike::cli
