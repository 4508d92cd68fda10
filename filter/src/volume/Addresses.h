// The volume's kernels address their arrays directly. An address is good for as long as its launch lasts.
#pragma once

#include "../Worklets.h"
#include <vtkmlike/cont/internal/Widely.h>
#include <vtkmlike/cont/internal/algorithm/Offsets.h>

namespace vtkmlike::filter::internal
{

using cont::internal::DivideUp;
using cont::internal::Launch;
using cont::internal::RunRangesWidely;
using cont::internal::Scratch;
using cont::internal::Step;

template <typename T>
const T* Read(Launch& launch, const ArrayHandle<T>& array)
{
  return ToRead(launch, array).GetArray();
}

template <typename T>
T* Write(Launch& launch, const ArrayHandle<T>& array, Id count)
{
  return ToWrite(launch, array, count).GetArray();
}

} // namespace vtkmlike::filter::internal
