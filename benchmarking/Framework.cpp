#include "Harness.h"

#include <vtkmlike/cont/Initialize.h>
#include <vtkmlike/cont/Invoker.h>

void benchmarking::StartFramework(int& argc, char* argv[])
{
  vtkmlike::cont::Initialize(argc, argv);
}

void benchmarking::WaitForFramework()
{
  vtkmlike::cont::Invoker{}.Synchronize();
}
