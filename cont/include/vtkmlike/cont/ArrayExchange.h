// Arrays over other code's memory, and the memory of arrays for other code.
#pragma once

#include <vtkmlike/cont/ArrayHandleGrid.h>
#include <vtkmlike/cont/ForeignArray.h>
#include <vtkmlike/cont/UnknownArrayHandle.h>

namespace vtkmlike::cont
{

namespace internal
{

/// A C++ value type as a ForeignArray describes it, with the alignment in bytes that it needs.
struct ForeignType
{
  ScalarType Scalar;
  IdComponent Components;
  Id Alignment;
};

/// Describes `T`. A complex value counts as two reals, and any other type that is not a number or Vecs of
/// numbers counts as its bytes.
template <typename T>
constexpr ForeignType GetForeignType()
{
  if constexpr (FieldValue<T>)
  {
    return { ScalarTypeOf<ScalarOf<T>>, vtkmlike::internal::FlatSize<T>, alignof(T) };
  }
  else if constexpr (requires(T value) {
                       requires std::is_floating_point_v<decltype(value.imag())>;
                       requires sizeof(T) == 2 * sizeof(value.imag()) && sizeof(T) <= 16;
                     })
  {
    return { sizeof(T) == 8 ? ScalarType::Float32 : ScalarType::Float64, 2, alignof(T) };
  }
  else
  {
    return { ScalarType::UInt8, sizeof(T), alignof(T) };
  }
}

/// `strides` count values. Null stands for those of a grid without padding.
VTKMLIKE_EXPORT ForeignArray DescribeValues(
  const void* values, ForeignType type, IdComponent rank, const Id3& extents, const Id3* strides);

template <typename T, typename Index>
ForeignArray DescribeValues(T* values, const Index& extents, const Id3* strides, ForeignSpace space)
{
  ForeignArray memory =
    DescribeValues(values, GetForeignType<std::remove_const_t<T>>(), vtkmlike::internal::FlatSize<Index>,
                   exec::internal::ToId3(extents), strides);
  memory.Space = space;
  memory.IsReadOnly = std::is_const_v<T>;
  return memory;
}

VTKMLIKE_EXPORT Buffer ImportFlat(const ForeignArray& memory, ForeignType type);
VTKMLIKE_EXPORT GridStorage ImportStrided(const ForeignArray& memory, ForeignType type, IdComponent rank);

VTKMLIKE_EXPORT ForeignArray Export(const StridedPlace& place,
                                    ForeignType type,
                                    ForeignSpace space,
                                    bool isReadOnly);
VTKMLIKE_EXPORT ForeignArray Export(const UnknownArrayHandle& array, ForeignSpace space, bool isReadOnly);

/// Stored arrays and grids may hold values that an UnknownArrayHandle cannot.
template <typename T, typename Tag>
  requires std::is_same_v<Tag, StorageTagBasic> || GridArray<ArrayHandle<T, Tag>>
ForeignArray Export(const ArrayHandle<T, Tag>& array, ForeignSpace space, bool isReadOnly)
{
  constexpr ForeignType type = GetForeignType<T>();
  if constexpr (std::is_same_v<Tag, StorageTagBasic>)
  {
    return Export(StridedPlace::Of(array.GetStorage().Memory, array.GetNumberOfValues(), type.Components),
                  type, space, isReadOnly);
  }
  else
  {
    return Export(StridedPlace::Of(array.GetStorage(), type.Components), type, space, isReadOnly);
  }
}

} // namespace internal

/// Describes values that lie side by side, with i fastest, so that they can be imported. `extents` is a
/// count, an Id2 or an Id3. Const values are read-only.
template <typename T, typename Index>
ForeignArray make_ForeignArray(T* values, const Index& extents, ForeignSpace space = ForeignSpace::Host)
{
  return internal::DescribeValues(values, extents, nullptr, space);
}

/// Describes values that are `strides` apart along each axis, counted in values. `origin` is the address of
/// the value at (0, 0, 0).
template <typename T, typename Index>
ForeignArray make_ForeignArray(T* origin,
                               const Index& extents,
                               const std::type_identity_t<Index>& strides,
                               ForeignSpace space = ForeignSpace::Host)
{
  const Id3 all = exec::internal::ToId3(strides, 0);
  return internal::DescribeValues(origin, extents, &all, space);
}

/// Makes an array over other code's memory, whatever its strides. The array's values are in the order of i
/// fastest.
///
/// No import copies anything. It shares the memory's owner, and never writes the bytes between the values.
/// Values that overlap each other are read-only. Work that writes GPU memory must be finished, or be on the
/// default stream or on cuda::GetStream().
///
/// Throws ErrorBadValue for a description that is impossible, or memory that is not aligned for its type.
VTKMLIKE_EXPORT UnknownArrayHandle ImportArray(const ForeignArray& memory);

/// Imports memory as an ordinary array, which cannot grow. Throws ErrorBadType unless the values are `T`, and
/// ErrorBadValue unless they lie side by side in order.
template <typename T>
ArrayHandle<T> ImportArray(const ForeignArray& memory)
{
  return ArrayHandle<T>(
    internal::StorageBasic<T>{ internal::ImportFlat(memory, internal::GetForeignType<T>()) });
}

/// Imports memory as a view of a grid, by the rules of ImportArray. Throws ErrorBadValue unless a value's
/// components lie side by side, the strides are whole values, and for a Cube the first stride is one value.
template <typename T, IdComponent Rank>
ArrayHandleGrid<T, Rank> ImportGrid(const ForeignArray& memory)
{
  return ArrayHandle<T, StorageTagGrid<Rank>>(
    internal::StorageGrid<T, Rank>(internal::ImportStrided(memory, internal::GetForeignType<T>(), Rank)));
}

/// Gives other code access to the values of any ArrayHandle or UnknownArrayHandle. It brings them to `space`,
/// and describes them there for reading and writing, unless they are read-only. On the host it waits for the
/// thread's launches; on the GPU the values are ready for work on cuda::GetStream(). The result's Owner keeps
/// the memory alive, whatever becomes of the array.
///
/// Export the array again after the library has written it, and before you write it after the library has
/// read it. Values that are not evenly spaced in one allocation are exported as a read-only copy.
template <typename Array>
ForeignArray ExportArray(const Array& array, ForeignSpace space)
{
  return internal::Export(array, space, false);
}

/// Exports an array for reading only. Unlike ExportArray, it leaves the array's copy in the other memory
/// space valid.
template <typename Array>
ForeignArray ExportArrayReadOnly(const Array& array, ForeignSpace space)
{
  return internal::Export(array, space, true);
}

} // namespace vtkmlike::cont
