#include "Ranks.h"

#include "../Text.h"

#include <vtkmlike/cont/internal/Launcher.h>

#include <filesystem>

namespace vtkmlike::cli
{

bool WritesIndex(const Options& options)
{
  return ToLower(std::filesystem::path(options.Output).extension().string()).starts_with(".pvt");
}

bool NeedsRanks(const Options& options)
{
  const cont::internal::LaunchedJob job = cont::internal::FindLaunchedJob();
  return options.Action != Command::Devices && (job.Processes > 1 || job.MayHaveMore || WritesIndex(options));
}

} // namespace vtkmlike::cli
