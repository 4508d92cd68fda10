// The baselines work on the problems' own arrays, so that only the loops differ.
#pragma once

#include "portable/Inputs.h"

namespace benchmarking
{

/// The array's address on the default device, good while the array is left alone.
template <typename T>
const T* ForReading(const ArrayHandle<T>& array)
{
  cont::Token token;
  return array.PrepareForInput(cont::Invoker{}.GetDevice(), token).GetArray();
}

template <typename T>
T* ForWriting(const ArrayHandle<T>& array, Id count)
{
  cont::Token token;
  return array.PrepareForOutput(count, cont::Invoker{}.GetDevice(), token).GetArray();
}

template <typename T>
T* ForUpdating(const ArrayHandle<T>& array)
{
  cont::Token token;
  return array.PrepareForInPlace(cont::Invoker{}.GetDevice(), token).GetArray();
}

} // namespace benchmarking
