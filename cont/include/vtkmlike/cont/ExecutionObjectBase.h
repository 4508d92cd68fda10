#pragma once

#include <vtkmlike/cont/DeviceAdapterTag.h>
#include <vtkmlike/cont/Token.h>

namespace vtkmlike::cont
{

/// The base of an execution object: an argument that gives a worklet a structure of your own, such as a
/// search tree made of several arrays. The worklet takes it with the tag `ExecObject`. The derived class has
/// this method:
///
///     Object PrepareForExecution(DeviceAdapterId device, Token& token) const;
///
/// It prepares its arrays with the device and token, and returns their portals in a trivially copyable
/// object. Every call of the worklet gets that object as a const reference.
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
