// Python's side of the options that operations and pictures describe.
#pragma once

#include "Binding.h"

#include <vtkmlike/operations/Operation.h>

namespace vtkmlike::python
{

/// `given` has, under each option's name, a bool, a data set, a list of numbers or a list of strings.
operations::Arguments ToArguments(const operations::Options& options, const nb::dict& given);

} // namespace vtkmlike::python
