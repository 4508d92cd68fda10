#pragma once

#include <vtkmlike/cont/ArrayHandleDerived.h>

namespace vtkmlike::cont
{

namespace internal
{

struct ConcatenateMapping
{
  static Id GetNumberOfValues(Id first, Id second)
  {
    Id sum = 0;
    if (__builtin_add_overflow(first, second, &sum))
    {
      ThrowBadValue("Joining arrays of {} and {} values overflows 64 bits.", { first, second });
    }
    return sum;
  }

  VTKMLIKE_EXEC_CONT static auto Get(Id index, const auto& first, const auto& second)
  {
    return index < first.GetNumberOfValues() ? first.Get(index)
                                             : second.Get(index - first.GetNumberOfValues());
  }

  VTKMLIKE_EXEC_CONT static void Set(Id index, const auto& value, const auto& first, const auto& second)
  {
    if (index < first.GetNumberOfValues())
    {
      first.Set(index, value);
    }
    else
    {
      second.Set(index - first.GetNumberOfValues(), value);
    }
  }
};

} // namespace internal

/// Presents two arrays of one value type as one: the values of the first, and then those of the second.
template <typename First, typename Second>
class ArrayHandleConcatenate : public ArrayHandleDerived<internal::ConcatenateMapping, First, Second>
{
public:
  using ArrayHandleDerived<internal::ConcatenateMapping, First, Second>::ArrayHandleDerived;

  static_assert(std::is_same_v<typename First::ValueType, typename Second::ValueType>,
                "Arrays that are concatenated must have one value type; use make_ArrayHandleCast.");

  /// Shares both arrays. It can be written if they can, but not resized.
  ArrayHandleConcatenate(const First& first, const Second& second)
    : ArrayHandleConcatenate(internal::ConcatenateMapping{}, first, second)
  {
  }
};

/// Makes an array of the values of `first` and then those of `second`. It shares both.
template <typename First, typename Second>
ArrayHandleConcatenate<First, Second> make_ArrayHandleConcatenate(const First& first, const Second& second)
{
  return { first, second };
}

} // namespace vtkmlike::cont
