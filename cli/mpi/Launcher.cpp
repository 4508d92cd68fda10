#include "Ranks.h"

#include "../Text.h"

#include <cstdlib>
#include <filesystem>

namespace vtkmlike::cli
{
namespace
{

std::string ReadVariable(const char* name)
{
  const char* const value = std::getenv(name); // NOLINT(concurrency-mt-unsafe): no thread has been started.
  return value != nullptr ? value : "";
}

bool IsOneOfSeveral()
{
  for (const char* const name : { "OMPI_COMM_WORLD_SIZE", "PMI_SIZE" })
  {
    if (const std::string size = ReadVariable(name); !size.empty())
    {
      return size != "1";
    }
  }
  // PMIx tells a process its rank, but not how many there are.
  return !ReadVariable("PMIX_RANK").empty();
}

} // namespace

bool WritesIndex(const Options& options)
{
  return ToLower(std::filesystem::path(options.Output).extension().string()).starts_with(".pvt");
}

bool NeedsRanks(const Options& options)
{
  return options.Action != Command::Devices && (IsOneOfSeveral() || WritesIndex(options));
}

} // namespace vtkmlike::cli
