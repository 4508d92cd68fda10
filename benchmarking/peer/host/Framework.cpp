// Viskores on the host.
#include "Table.h"

#include <viskores/cont/Initialize.h>

void benchmarking::StartFramework(int& argc, char* argv[])
{
  viskores::cont::Initialize(argc, argv, viskores::cont::InitializeOptions::RequireDevice);
}

void benchmarking::WaitForFramework() {}

long long benchmarking::CountMovedBytes(const DataSet&, int, const DataSet&)
{
  return 0;
}
