// What the problems make their inputs from and check their results with.
#pragma once

#include "Harness.h"

#include <vtkmlike/cont/ArrayHandle.h>
#include <vtkmlike/cont/ArrayHandleIndex.h>
#include <vtkmlike/cont/Invoker.h>
#include <vtkmlike/worklet/WorkletMapField.h>

#include <cmath>

namespace benchmarking
{

namespace cont = vtkmlike::cont;
using cont::ArrayHandle;
using vtkmlike::Id;
using vtkmlike::Id3;
using vtkmlike::UInt32;
using vtkmlike::UInt8;

/// Well-mixed bits. As a float it is in [-0.5, 0.5).
template <typename T>
VTKMLIKE_EXEC_CONT T Noise(Id index, UInt32 seed)
{
  UInt32 bits = static_cast<UInt32>(index) * 0x9E3779B1U + seed * 0x632BE5ABU;
  bits = (bits ^ bits >> 15) * 0x85EBCA77U;
  bits = (bits ^ bits >> 13) * 0xC2B2AE3DU;
  bits ^= bits >> 16;
  return std::is_floating_point<T>::value ? static_cast<T>(static_cast<float>(bits >> 8) / 16777216.0F - 0.5F)
                                          : static_cast<T>(bits);
}

struct MakeNoiseWorklet : vtkmlike::worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldOut);
  UInt32 Seed = 0;

  template <typename T>
  VTKMLIKE_EXEC void operator()(Id index, T& value) const
  {
    value = Noise<T>(index, Seed);
  }
};

/// An array that lives on the default device.
template <typename T>
ArrayHandle<T> MakeNoise(Id count, UInt32 seed)
{
  MakeNoiseWorklet worklet;
  worklet.Seed = seed;
  ArrayHandle<T> values;
  cont::Invoker{}(worklet, cont::ArrayHandleIndex(count), values);
  return values;
}

inline Id3 GridOf(Size size)
{
  return size == Size::Round ? Id3{ 512, 512, 512 } : Id3{ 509, 511, 503 };
}

/// `round`, or a little less.
inline Id CountOf(Size size, Id round)
{
  return size == Size::Round ? round : round - round / 37 - 1;
}

/// Whether `array` has `count` values, close to `expected(index)` at both ends and at some 65,000 places
/// between.
template <typename Array, typename Expected>
bool Matches(const Array& array, Id count, Expected expected, double tolerance = 0)
{
  const auto portal = array.ReadPortal();
  bool matches = portal.GetNumberOfValues() == count;
  for (Id index = 0; matches && index < count;
       index += index < 2048 || index > count - count / 65521 - 2048 ? 1 : count / 65521 + 1)
  {
    matches =
      std::abs(static_cast<double>(portal.Get(index)) - static_cast<double>(expected(index))) <= tolerance;
  }
  return matches;
}

} // namespace benchmarking
