#include "Child.h"

#include <stdexcept>

#include <sys/wait.h>
#include <unistd.h>

namespace testing
{

std::string InChild(const std::function<std::string()>& action)
{
  int ends[2] = {};
  const pid_t child = pipe(ends) == 0 ? fork() : -1;
  if (child < 0)
  {
    throw std::runtime_error("The test could not fork.");
  }
  std::string text;
  if (child == 0)
  {
    alarm(60);
    try
    {
      text = action();
    }
    catch (const std::exception& error)
    {
      text = error.what();
    }
    _exit(write(ends[1], text.data(), text.size()) == std::ssize(text) ? 0 : 1);
  }
  close(ends[1]);
  for (char letter = 0; read(ends[0], &letter, 1) == 1;)
  {
    text += letter;
  }
  close(ends[0]);
  int status = 0;
  waitpid(child, &status, 0);
  return status == 0 ? text : "the child died with status " + std::to_string(status);
}

} // namespace testing
