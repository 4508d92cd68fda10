#include <vtkmlike/cont/ArrayHandleRandomUniformBits.h>

#include <random>

namespace vtkmlike::cont::internal
{

UInt32 NewSeed()
{
  return std::random_device{}();
}

} // namespace vtkmlike::cont::internal
