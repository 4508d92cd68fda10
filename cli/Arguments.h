// Declares arguments to CLI11.
#pragma once

#include <CLI/CLI.hpp>

namespace vtkmlike::cli
{

using Word = const std::string&;
using Words = std::vector<std::string>;

/// Adds an option, or without dashes a positional argument. `take` gets each value that is given.
inline CLI::Option* Add(CLI::App& app, Word name, Word form, Word help, const std::function<void(Word)>& take)
{
  const CLI::callback_t takeAll = [name, take](const CLI::results_t& values)
  {
    try
    {
      std::for_each(values.begin(), values.end(), take);
      return true;
    }
    catch (const std::invalid_argument& error)
    {
      throw CLI::ValidationError(name + " " + error.what());
    }
  };
  return app.add_option(name, takeAll, help)->type_name(form);
}

inline CLI::Option* AddFlag(CLI::App& app, Word name, Word help, bool& flag)
{
  return app.add_flag_callback(
    name, [&flag] { flag = true; }, help);
}

/// Otherwise the usage is bad.
inline void Require(bool condition, Word message)
{
  if (!condition)
  {
    throw CLI::ValidationError(message);
  }
}

} // namespace vtkmlike::cli
