#pragma once

#include <vtkmlike/cont/ArrayHandleDerived.h>

namespace vtkmlike::cont
{

namespace internal
{

struct StrideMapping
{

  Id Count = 0;
  Id Stride = 1;
  Id Offset = 0;
  Id Modulo = 0;
  Id Divisor = 1;

  Id GetNumberOfValues(Id size) const
  {
    Id reach = 0;
    const bool isSane =
      Count >= 0 && Modulo >= 0 && Divisor > 0 && !__builtin_mul_overflow(GetLastStep(), Stride, &reach);
    if (!isSane || (Count > 0 && (Offset < 0 || Offset >= size || reach < -Offset || reach >= size - Offset)))
    {
      ThrowBadValue("{} values with stride {}, offset {}, modulo {} and divisor {} do not lie within an "
                    "array of {} values.",
                    { Count, Stride, Offset, Modulo, Divisor, size });
    }
    return Count;
  }

  SourceItems GetSourceItems(Id size) const
  {
    return Modulo == 0 && Divisor == 1 ? SourceItems{ Offset, Stride, 1 } : SourceItems{ 0, 0, size };
  }

  VTKMLIKE_EXEC_CONT auto Get(Id index, const auto& source) const { return source.Get(Locate(index)); }
  VTKMLIKE_EXEC_CONT void Set(Id index, const auto& value, const auto& source) const
  {
    source.Set(Locate(index), value);
  }

private:
  Id GetLastStep() const
  {
    const Id last = Count > 0 ? (Count - 1) / Divisor : 0;
    return Modulo > 0 && last >= Modulo ? Modulo - 1 : last;
  }

  VTKMLIKE_EXEC_CONT Id Locate(Id index) const
  {
    // Dividing is slow, and seldom needed.
    index = Divisor > 1 ? index / Divisor : index;
    return (Modulo > 0 ? index % Modulo : index) * Stride + Offset;
  }
};

} // namespace internal

/// Presents evenly spaced values of a stored array. Value i is the source's value `(i / divisor % modulo) *
/// stride + offset`. A modulo of 0 means none. The stride and the offset count values, not bytes.
template <typename T>
class ArrayHandleStride : public ArrayHandleDerived<internal::StrideMapping, ArrayHandle<T>>
{
public:
  using ArrayHandleDerived<internal::StrideMapping, ArrayHandle<T>>::ArrayHandleDerived;

  /// Shares `source`. Throws ErrorBadValue unless all `count` values lie within it.
  ArrayHandleStride(
    const ArrayHandle<T>& source, Id count, Id stride, Id offset, Id modulo = 0, Id divisor = 1)
    : ArrayHandleStride(internal::StrideMapping{ count, stride, offset, modulo, divisor }, source)
  {
  }

  /// The stored array that holds the values.
  const ArrayHandle<T>& GetBasicArray() const { return this->GetSource(); }
  Id GetStride() const { return this->GetMapping().Stride; }
  Id GetOffset() const { return this->GetMapping().Offset; }
  Id GetModulo() const { return this->GetMapping().Modulo; }
  Id GetDivisor() const { return this->GetMapping().Divisor; }
};

/// Makes an ArrayHandleStride that shares `source`. Throws ErrorBadValue unless all `count` values lie within
/// it.
template <typename T>
ArrayHandleStride<T> make_ArrayHandleStride(
  const ArrayHandle<T>& source, Id count, Id stride, Id offset, Id modulo = 0, Id divisor = 1)
{
  return { source, count, stride, offset, modulo, divisor };
}

} // namespace vtkmlike::cont
