#pragma once

#include <vtkmlike/cont/ArrayHandleRuntimeVec.h>

namespace vtkmlike::cont
{

/// VTK-m's name for the array that UnknownArrayHandle::ExtractArrayFromComponents gives.
template <typename T>
using ArrayHandleRecombineVec = ArrayHandleRuntimeVec<T>;

} // namespace vtkmlike::cont
