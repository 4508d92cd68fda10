#pragma once

#include <vtkmlike/cont/ArrayHandleRuntimeVec.h>

namespace vtkmlike::cont
{

/// What UnknownArrayHandle::ExtractArrayFromComponents gives.
template <typename T>
using ArrayHandleRecombineVec = ArrayHandleRuntimeVec<T>;

} // namespace vtkmlike::cont
