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

} // namespace vtkmlike::cont
