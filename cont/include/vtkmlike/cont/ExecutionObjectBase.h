#pragma once

#include <vtkmlike/cont/DeviceAdapterTag.h>
#include <vtkmlike/cont/Token.h>

namespace vtkmlike::cont
{

/// The base of an ExecObject argument. The derived class has a method
///
///     Object PrepareForExecution(DeviceAdapterId device, Token& token) const;
///
/// whose trivially copyable result every item of the launch gets as a const reference.
struct ExecutionObjectBase
{
};

namespace internal
{

template <typename T>
concept ExecutionObject =
  requires(T& object, DeviceAdapterId device, Token& token) { object.PrepareForExecution(device, token); };

} // namespace internal

} // namespace vtkmlike::cont
