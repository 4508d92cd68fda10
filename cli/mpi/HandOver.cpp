// The side of Ranks.h that vtkmlike has, which does not link MPI.
#include "Ranks.h"

#include "../Run.h"

#include <filesystem>

#include <unistd.h>

namespace vtkmlike::cli
{
namespace
{

std::filesystem::path LocateProgramForRanks(const std::filesystem::path& self)
{
  return self.parent_path() / "vtkmlike-mpi";
}

} // namespace

bool CanRunOnRanks()
{
  std::error_code error;
  const std::filesystem::path self = std::filesystem::read_symlink("/proc/self/exe", error);
  return !error && access(LocateProgramForRanks(self).c_str(), X_OK) == 0;
}

int RunOnRanks(const Request& request, char* argv[])
{
  const std::filesystem::path program =
    LocateProgramForRanks(std::filesystem::read_symlink("/proc/self/exe"));
  execv(program.c_str(), argv);
  const int error = errno;
  // If the launcher has started other processes, each of them knows that it is not the only one, and fails.
  if (cont::internal::FindLaunchedJob().Processes <= 1 && !WritesIndex(request))
  {
    RunAlone(request);
    return 0;
  }
  throw std::system_error(error, std::generic_category(),
                          "Several ranks, and an index of pieces, need " + program.string() +
                            ", which is built if MPI is found");
}

} // namespace vtkmlike::cli
