// Linked into a program that names no device, this makes it use the one in the environment variable DEVICE.
// So one build of the program serves all host devices.
#include <vtkmlike/cont/Initialize.h>

#include <cstdlib>
#include <string>

namespace
{

const vtkmlike::cont::InitializeResult Chosen = []
{
  std::string program = "program";
  std::string option = std::string("--vtkmlike-device=") + std::getenv("DEVICE");
  char* words[] = { program.data(), option.data(), nullptr };
  int count = 2;
  return vtkmlike::cont::Initialize(count, words, vtkmlike::cont::InitializeOptions::RequireDevice);
}();

} // namespace
