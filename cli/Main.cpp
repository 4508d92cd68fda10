#include "Printable.h"
#include "Run.h"
#include "mpi/Ranks.h"

int main(int argc, char* argv[])
try
{
  using namespace vtkmlike::cli;
  Request request;
  if (const std::optional<int> status = ParseCommandLine(argc, argv, request))
  {
    return *status;
  }
  if (NeedsRanks(request))
  {
    return RunOnRanks(request, argv);
  }
  RunAlone(request);
}
catch (const std::exception& error)
{
  vtkmlike::cli::PrintError(error.what());
  return vtkmlike::cli::Failed;
}
