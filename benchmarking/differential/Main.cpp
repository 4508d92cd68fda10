// Prints two lines for each case whose name starts with the argument, if any: its name, and its result as
// JSON.
#include "Cases.h"

#include <vtkmlike/cont/RuntimeDeviceTracker.h>

#include <sys/wait.h>
#include <unistd.h>

#include <iomanip>
#include <iostream>
#include <sstream>

namespace
{

/// Prints nothing until it has the whole result.
void RunCase(const differential::Case& test)
{
  std::ostringstream text;
  std::streambuf* const output = std::cout.rdbuf(text.rdbuf());
  try
  {
    // Other tests show that our devices agree.
    vtkmlike::cont::GetRuntimeDeviceTracker().ForceDevice(vtkmlike::cont::DeviceAdapterTagSerial{});
    const auto result = test.Run();
    text.str("");
    differential::Print(result);
  }
  catch (const std::exception& error)
  {
    const std::string message = error.what();
    text.str("");
    text << R"("throws":)" << std::quoted(message.substr(0, message.find('\n')));
  }
  std::cout.rdbuf(output);
  std::cout << '{' << text.str() << '}' << std::endl;
}

} // namespace

int main(int argc, char* argv[])
{
  for (const differential::Case& test : differential::ListCases())
  {
    if (argc > 1 && test.Name.rfind(argv[1], 0) != 0)
    {
      continue;
    }
    std::cout << test.Name << std::endl;

    // A case that crashes or hangs takes only its own process with it.
    const pid_t child = fork();
    if (child == 0)
    {
      alarm(20);
      RunCase(test);
      _exit(0);
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) < 0)
    {
      std::cerr << "Cannot start a process for " << test.Name << ".\n";
      return 1;
    }
    if (status != 0)
    {
      std::cout << R"({"crashes":)" << status << '}' << std::endl;
    }
  }
}
