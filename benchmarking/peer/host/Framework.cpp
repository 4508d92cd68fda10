// Viskores on the host.
#include "Harness.h"

#include <viskores/cont/Initialize.h>

void benchmarking::StartFramework(int& argc, char* argv[])
{
  viskores::cont::Initialize(argc, argv, viskores::cont::InitializeOptions::RequireDevice);
}

void benchmarking::WaitForFramework() {}
