#include "Ranks.h"

#include "../Run.h"

#include <filesystem>

#include <unistd.h>

namespace vtkmlike::cli
{

int RunOnRanks(const Request& request, char* argv[])
{
  const std::filesystem::path program =
    std::filesystem::read_symlink("/proc/self/exe").replace_filename("vtkmlike-mpi");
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
