#pragma once

#include <vtkmlike/cont/ExecutionObjectBase.h>

namespace vtkmlike::cont
{

/// The base of an execution object that also has `PrepareForControl()`, which gives its form for host code.
struct ExecutionAndControlObjectBase : ExecutionObjectBase
{
};

} // namespace vtkmlike::cont
