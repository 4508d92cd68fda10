// What a launcher, such as mpiexec or srun, has told this process through its environment. The command and
// the MPI library both ask, and the command does so without MPI.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <string_view>

namespace vtkmlike::cont::internal
{

/// What the environment says about the parallel job that this process is part of.
struct LaunchedJob
{
  /// The environment variable that the answer comes from, or null if no launcher started this process.
  const char* Variable = nullptr;
  /// The job has at least this many processes.
  long Processes = 1;
  /// Some launchers give a process its rank, but not how many there are.
  bool MayHaveMore = false;
};

inline LaunchedJob FindLaunchedJob()
{
  const auto read = [](const char* name) -> std::optional<long>
  {
    const char* const text = secure_getenv(name);
    char* end = nullptr;
    const long number = text != nullptr ? std::strtol(text, &end, 10) : 0;
    return end != text && *end == '\0' ? std::optional(std::clamp(number, 0L, 1L << 30)) : std::nullopt;
  };

  for (const char* const name : { "OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "MV2_COMM_WORLD_SIZE" })
  {
    if (const auto size = read(name))
    {
      return { name, *size, false };
    }
  }
  // A launcher that runs within one of Slurm's steps passes the step's variables on, but names its own job to
  // PMIx.
  const char* const job = secure_getenv("PMIX_NAMESPACE");
  if (const auto size = read("SLURM_STEP_NUM_TASKS");
      size && (job == nullptr || std::string_view(job).starts_with("slurm")))
  {
    return { "SLURM_STEP_NUM_TASKS", *size, false };
  }
  for (const char* const name : { "PMIX_RANK", "PMI_RANK", "PALS_RANKID" })
  {
    if (const auto rank = read(name))
    {
      return { name, *rank + 1, true };
    }
  }
  return {};
}

} // namespace vtkmlike::cont::internal
