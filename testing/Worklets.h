// Small worklets that tests of other things need.
#pragma once

#include "Testing.h"

#include <vtkmlike/cont/ArrayHandleIndex.h>
#include <vtkmlike/cont/Invoker.h>
#include <vtkmlike/worklet/WorkletMapField.h>

namespace testing
{

struct Assign : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldOut);

  template <typename In, typename Out>
  VTKMLIKE_EXEC void operator()(const In& in, Out& out) const
  {
    out = static_cast<Out>(in);
  }
};

struct Increment : worklet::WorkletMapField
{
  using ControlSignature = void(FieldInOut);

  template <typename T>
  VTKMLIKE_EXEC void operator()(T& value) const
  {
    value = static_cast<T>(value + T(1));
  }
};

/// Copies, but raises "negative" for a value below 0.
struct RejectNegative : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldOut);

  VTKMLIKE_EXEC void operator()(Id in, Id& out) const
  {
    out = in;
    if (in < 0)
    {
      RaiseError("negative");
    }
  }
};

/// What the device under test reads from `array`.
template <typename Array>
auto SeenByDevice(const Array& array)
{
  ArrayHandle<typename Array::ValueType> copy;
  cont::Invoker{}(Assign{}, array, copy);
  return copy;
}

inline List<Id> Iota(Id count, Id first = 0)
{
  return Tabulate(count, [&](Id index) { return first + index; });
}

} // namespace testing
