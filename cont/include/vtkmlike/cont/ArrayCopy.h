#pragma once

#include <vtkmlike/cont/ArrayHandleGrid.h>
#include <vtkmlike/cont/UnknownArrayHandle.h>
#include <vtkmlike/cont/internal/algorithm/Map.h>

namespace vtkmlike::cont
{

inline namespace VTKMLIKE_BUILD
{

/// From an unknown array into one whose number of components, which must be the same, is known at run time.
template <std::same_as<UnknownArrayHandle> Source, internal::RuntimeVecArray Destination>
void ArrayCopy(const Source& source, const Destination& destination)
{
  UnknownArrayHandle(destination).DeepCopyFrom(source);
}

/// Makes `destination` hold the values of `source`, cast to its type. Stored arrays of one type are copied
/// wherever the source is, and others on the default device.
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

/// From an unknown array into a grid or any other array that can be written. An empty grid takes the extents
/// of a source that is one of the same rank.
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

/// Makes `destination` a handle to `source` if it is of that type, and otherwise to a new array with its
/// values.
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

/// The same, and `destination` takes the source's number of components.
template <typename T>
void ArrayCopyShallowIfPossible(const UnknownArrayHandle& source, ArrayHandleRuntimeVec<T>& destination)
{
  const ArrayHandleRuntimeVec<T> like(source.GetErased().Components);
  internal::Convert(internal::ResolveLibraryDevice(DeviceAdapterTagAny{}), source, like, true)
    .AsArrayHandle(destination);
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::cont
