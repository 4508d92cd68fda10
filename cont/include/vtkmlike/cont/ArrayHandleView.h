#pragma once

#include <vtkmlike/cont/ArrayHandleDerived.h>

namespace vtkmlike::cont
{

namespace internal
{

struct ViewMapping
{

  Id Start = 0;
  Id Count = 0;

  Id GetNumberOfValues(Id size) const
  {
    if (Start < 0 || Count < 0 || Start > size - Count)
    {
      ThrowBadValue("A view of {} values from index {} does not lie within its array of {} values.",
                    { Count, Start, size });
    }
    return Count;
  }

  SourceItems GetSourceItems(Id) const { return { Start, 1, 1 }; }
  void Fill(const auto& value, Id begin, Id end, const auto& source) const
  {
    source.Fill(value, Start + begin, Start + end);
  }

  VTKMLIKE_EXEC_CONT auto Get(Id index, const auto& source) const { return source.Get(Start + index); }
  VTKMLIKE_EXEC_CONT void Set(Id index, const auto& value, const auto& source) const
  {
    source.Set(Start + index, value);
  }
  VTKMLIKE_EXEC_CONT auto* GetArray(const auto& source) const { return source.GetArray() + Start; }
};

} // namespace internal

/// A range of another array's values, whose memory it shares. It cannot be resized. If the source shrinks
/// under it, using the view throws ErrorBadValue.
template <typename Source>
class ArrayHandleView : public ArrayHandleDerived<internal::ViewMapping, Source>
{
public:
  using ArrayHandleDerived<internal::ViewMapping, Source>::ArrayHandleDerived;

  /// The `count` values from `start`. Throws ErrorBadValue unless they lie within `source`.
  ArrayHandleView(const Source& source, Id start, Id count)
    : ArrayHandleView(internal::ViewMapping{ start, count }, source)
  {
  }

  /// The whole array.
  const Source& GetSourceArray() const { return this->GetSource(); }

  /// The index in the whole array of the view's first value.
  Id GetStartIndex() const { return this->GetMapping().Start; }
};

/// Makes a view of the `count` values of `source` from index `start`. Throws ErrorBadValue unless they lie
/// within it.
template <typename Source>
ArrayHandleView<Source> make_ArrayHandleView(const Source& source, Id start, Id count)
{
  return { source, start, count };
}

} // namespace vtkmlike::cont
