#pragma once

#include <vtkmlike/Pair.h>
#include <vtkmlike/cont/ArrayHandleDerived.h>

namespace vtkmlike::cont
{

namespace internal
{

struct ZipMapping : ElementwiseMapping
{
  VTKMLIKE_EXEC_CONT static auto Get(Id index, const auto& first, const auto& second)
  {
    return make_Pair(first.Get(index), second.Get(index));
  }

  VTKMLIKE_EXEC_CONT static void Set(Id index, const auto& pair, const auto& first, const auto& second)
  {
    first.Set(index, pair.first);
    second.Set(index, pair.second);
  }

  static void Fill(const auto& pair, Id begin, Id end, const auto& first, const auto& second)
  {
    first.Fill(pair.first, begin, end);
    second.Fill(pair.second, begin, end);
  }
};

} // namespace internal

/// Presents two arrays of one length as one array of Pairs.
template <typename First, typename Second>
class ArrayHandleZip : public ArrayHandleDerived<internal::ZipMapping, First, Second>
{
public:
  using ArrayHandleDerived<internal::ZipMapping, First, Second>::ArrayHandleDerived;

  /// Shares both arrays. Throws ErrorBadValue if their lengths differ.
  ArrayHandleZip(const First& first, const Second& second)
    : ArrayHandleZip(internal::ZipMapping{}, first, second)
  {
  }

  /// The array of the Pairs' `first` members.
  const First& GetFirstArray() const { return this->template GetSource<0>(); }

  /// The array of the Pairs' `second` members.
  const Second& GetSecondArray() const { return this->template GetSource<1>(); }
};

/// Makes an array of Pairs that shares both arrays. Throws ErrorBadValue if their lengths differ.
template <typename First, typename Second>
ArrayHandleZip<First, Second> make_ArrayHandleZip(const First& first, const Second& second)
{
  return { first, second };
}

} // namespace vtkmlike::cont
