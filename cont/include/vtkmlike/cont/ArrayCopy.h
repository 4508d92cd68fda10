#pragma once

#include <vtkmlike/cont/ArrayHandleGrid.h>
#include <vtkmlike/cont/UnknownArrayHandle.h>
#include <vtkmlike/cont/internal/algorithm/Map.h>

namespace vtkmlike::cont
{

inline namespace VTKMLIKE_BUILD
{

/// Copies an array of unknown type into an ArrayHandleRuntimeVec, which must have as many components.
template <std::same_as<UnknownArrayHandle> Source, internal::RuntimeVecArray Destination>
void ArrayCopy(const Source& source, const Destination& destination)
{
  UnknownArrayHandle(destination).DeepCopyFrom(source);
}

/// Resizes `destination` and copies the values of `source` into it, cast to its type. A copy between stored
/// arrays of one type is made wherever the source is, and any other on the default device.
template <internal::Array Source, internal::Array Destination>
void ArrayCopy(const Source& source, const Destination& destination)
{
  if constexpr (internal::BasicArray<Source> &&
                std::is_base_of_v<ArrayHandle<typename Source::ValueType>, Destination>)
  {
    destination.DeepCopyFrom(source);
  }
  else if constexpr (internal::RuntimeVecArray<Source>)
  {
    ArrayCopy(UnknownArrayHandle(source), destination);
  }
  else if constexpr (internal::RuntimeVecArray<Destination>)
  {
    UnknownArrayHandle(destination).DeepCopyFrom(source);
  }
  else
  {
    internal::Step launch(internal::ResolveDevice(DeviceAdapterTagAny{}), "ArrayCopy");
    internal::Copy(launch, source, destination);
  }
}

/// Copies an array of unknown type into a grid or any other array that can be written. An empty grid takes
/// the source's extents, if the source is a grid of the same rank.
template <std::same_as<UnknownArrayHandle> Source, internal::Array Destination>
  requires(!internal::BasicArray<Destination> && !internal::RuntimeVecArray<Destination>)
void ArrayCopy(const Source& source, const Destination& destination)
{
  ArrayHandle<typename Destination::ValueType> stored;
  ArrayCopyShallowIfPossible(source, stored);
  if constexpr (internal::GridArray<Destination>)
  {
    constexpr IdComponent rank = Destination::StorageType::GridRank;
    const std::vector<Id3> extents = source.GetErased().GetGridExtents();
    if (destination.GetNumberOfValues() == 0 && !extents.empty() &&
        (rank == 3 || (rank == 2 && extents[0][2] == 1)))
    {
      ArrayHandleGrid<typename Destination::ValueType, rank>(destination)
        .Resize(exec::internal::FromId3<rank>(extents[0]));
    }
  }
  ArrayCopy(stored, destination);
}

/// Makes `destination` a handle to `source` if that is of the same type, and otherwise to a new array with
/// its values.
template <internal::Array Destination>
  requires(!internal::BasicArray<Destination> && !internal::RuntimeVecArray<Destination>)
void ArrayCopyShallowIfPossible(const UnknownArrayHandle& source, Destination& destination)
{
  if (source.IsType<Destination>())
  {
    return source.AsArrayHandle(destination);
  }
  const Destination copy;
  ArrayCopy(source, copy);
  destination = copy;
}

/// Shares or copies `source` as an ArrayHandleRuntimeVec, which takes the source's number of components.
template <typename T>
void ArrayCopyShallowIfPossible(const UnknownArrayHandle& source, ArrayHandleRuntimeVec<T>& destination)
{
  const ArrayHandleRuntimeVec<T> like(source.GetErased().Components);
  internal::Convert(internal::ResolveLibraryDevice(DeviceAdapterTagAny{}), source, like, true)
    .AsArrayHandle(destination);
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::cont
