#pragma once

#include <vtkmlike/cont/internal/GridStorage.h>
#include <vtkmlike/cont/internal/Launch.h>

namespace vtkmlike::mpi::internal
{

using cont::internal::Buffer;
using cont::internal::GridCut;

/// A box of untyped values in a buffer.
struct Patch
{
  Buffer Memory;
  cont::internal::GridLayout Layout;

  static Patch Of(const cont::internal::GridStorage& grid) { return { grid.Memory, grid.GetLayout() }; }

  /// Without padding, from the value `offset`.
  static Patch Dense(const Buffer& memory, const Id3& extents, Id offset = 0)
  {
    return { memory, { offset, extents, exec::internal::DenseStrides(extents) } };
  }

  Patch Cut(const Id3& start, const Id3& extents) const
  {
    return { Memory, Layout.Cut(GridCut::Box(start, extents)) };
  }
};

/// Copies on the launch's device, in one kernel. The patches have the same extents and do not overlap.
void CopyPatch(cont::internal::Launch& launch, const Patch& from, const Patch& to, Id valueBytes);

/// Gives a buffer its size and its place in the device's memory, with unspecified contents.
void Place(const Buffer& memory, Id bytes, cont::DeviceAdapterId device);

/// The same on the host, for MPI to write to. Returns the address.
char* PlaceOnHost(const Buffer& memory, Id bytes);

} // namespace vtkmlike::mpi::internal
