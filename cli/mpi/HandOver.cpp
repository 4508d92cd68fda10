#include "Ranks.h"

#include <filesystem>

#include <unistd.h>

namespace vtkmlike::cli
{

int RunOnRanks(const Options&, char* argv[])
{
  const std::filesystem::path program =
    std::filesystem::read_symlink("/proc/self/exe").replace_filename("vtkmlike-mpi");
  execv(program.c_str(), argv);
  throw std::system_error(errno, std::generic_category(),
                          "Several ranks, and an index of pieces, need " + program.string() +
                            ", which is built if MPI is found");
}

} // namespace vtkmlike::cli
