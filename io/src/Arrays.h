// Stored arrays as bytes, so that little code is compiled for each scalar type.
#pragma once

#include <vtkmlike/cont/IdArray.h>
#include <vtkmlike/cont/UnknownArrayHandle.h>
#include <vtkmlike/cont/internal/FunctionRef.h>

#include <limits>
#include <string_view>

namespace vtkmlike::io::internal
{

using cont::internal::ScalarType;
using cont::internal::SizeOf;

/// An array whose values lie side by side in memory, and are never computed. This is called a *stored* array.
using Array = cont::UnknownArrayHandle;
using Ids = cont::IdArray;
using exec::internal::IdPointer;
using exec::internal::MutableIdPointer;

/// An array that a file declares. Its counts are within the limits.
struct ArrayShape
{
  /// What messages call it.
  std::string Label;
  ScalarType Type;
  Id Components;
  Id Count;

  Id GetNumbers() const { return Components * Count; }
  Id GetBytes() const { return GetNumbers() * SizeOf(Type); }
};

/// Such as "Float32", which is also how XML files spell it.
const char* NameOf(ScalarType type);

inline ScalarType TypeOf(const Array& array)
{
  return array.GetErased().Scalar;
}

inline Id ValueBytesOf(const Array& array)
{
  return SizeOf(TypeOf(array)) * array.GetNumberOfComponentsFlat();
}

/// New stored arrays. Their values are unspecified, and take up no memory until they are written.
Array NewArray(const ArrayShape& shape);
Array NewArrayLike(const Array& model, Id count);

std::string_view BytesOf(const Array& array);
char* WritableBytesOf(const Array& array);

template <typename T>
const T* DataOf(const cont::ArrayHandle<T>& array)
{
  return array.ReadPortal().GetArray();
}

/// Resizes the array, and returns its unspecified values.
template <typename T>
T* Allocate(const cont::ArrayHandle<T>& array, Id count)
{
  array.Allocate(count);
  return array.WritePortal().GetArray();
}

inline IdPointer DataOf(const Ids& ids)
{
  return ids.ReadPortal().GetPointer();
}

/// Makes `ids` a new array, of 32 bits if they hold `largest`, and returns its unspecified values.
MutableIdPointer Allocate(Ids& ids, Id count, Id largest);

/// The `largest` that gives a new array the width of this one.
inline Id LimitOf(const Ids& ids)
{
  return ids.IsNarrow() ? std::numeric_limits<Int32>::max() : std::numeric_limits<Id>::max();
}

/// Copies from the first on, and adds `shift` to each. Returns the end of the copy.
inline MutableIdPointer CopyIds(IdPointer from, Id count, MutableIdPointer to, Id shift = 0)
{
  for (Id index = 0; index < count; ++index)
  {
    to.Set(index, from[index] + shift);
  }
  return to + count;
}

/// The same memory, as an array of Int32 or Int64.
Array AsArray(const Ids& ids);

/// Any array as a stored one of this type. It is shared if it already is one.
Array Store(const cont::UnknownArrayHandle& array, ScalarType type);

/// The numbers as ids, after a 0 if that is asked for. One that no Id can hold becomes negative. They have 32
/// bits if all fit, and may share the array's memory.
Ids ToIds(const Array& array, bool prependZero = false);

/// Whether it is an array of reals, of which one passes the test.
bool HasReal(const Array& array, bool (*test)(Float64));

/// The values at these indices.
Array Gather(const Array& array, const std::vector<Id>& indices);

/// Bits, from the highest of each byte, as an array of UInt8.
Array UnpackBits(const Array& packed, const ArrayShape& shape);

/// Converts numbers of `size` bytes between the host's byte order and a file's.
void SwapIf(bool isBigEndian, Id size, char* numbers, Id bytes);

/// Calls `body` for each index on the host's threads.
void RunInParallel(const char* name, Id count, cont::internal::FunctionRef<Id> body);

} // namespace vtkmlike::io::internal
