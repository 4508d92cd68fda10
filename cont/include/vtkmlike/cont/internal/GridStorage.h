#pragma once

#include <vtkmlike/cont/internal/Region.h>
#include <vtkmlike/exec/internal/GridLayout.h>

namespace vtkmlike::cont::internal
{

using exec::internal::GridCut;
using exec::internal::GridLayout;

/// A grid of untyped values, or a view of one. A grid that is not a view is called the owner. A view is kept
/// in its owner's coordinates, so it stays in place when the owner is resized around it.
class VTKMLIKE_EXPORT GridStorage
{
public:
  static constexpr int RegionCount = 1;
  static constexpr bool IsWritable = true;

  Buffer Memory;

  /// An empty owner.
  GridStorage(Id valueBytes, IdComponent rank);

  /// A view of all the values that `layout` places in imported memory. Only a cube's first stride is fixed,
  /// at 1.
  GridStorage(const Buffer& imported, const GridLayout& layout, Id valueBytes, IdComponent rank);

  /// An empty owner of the same type and rank.
  GridStorage MakeSimilar() const { return { ValueBytes, Rank }; }

  /// Throws ErrorBadValue if this is a view whose owner has shrunk under it.
  GridLayout GetLayout() const;
  Id3 GetExtents() const { return GetLayout().Extents; }
  Id GetNumberOfValues() const { return ReduceProduct(GetExtents()); }
  IdComponent GetRank() const { return Rank; }
  Id GetValueBytes() const { return ValueBytes; }
  bool IsView() const { return IsCut; }

  /// The bytes that an owner of these extents takes.
  Id CountBytesFor(const Id3& extents) const;

  /// Throws ErrorBadValue if the cut does not fit.
  GridStorage MakeView(const GridCut& cut, IdComponent rank) const;

  /// The view with more layers of its owner at the low and the high face of each axis. Throws ErrorBadValue
  /// if the owner lacks them.
  GridStorage Grow(const Id3& before, const Id3& after) const;

  /// Whether the values, in order, can be addressed with fixed strides as a grid of `extents`. That needs as
  /// many values, and no padding within any new axis. If so, `layout` gets the strides.
  bool FindLayoutAs(const Id3& extents, GridLayout& layout) const;

  /// Whether Resize may be called with these extents.
  bool CanTake(const Id3& extents) const;
  /// With `preserve`, the points in both the old and the new extents keep their values.
  void Resize(const Id3& extents, CopyFlag preserve) const;
  /// Prepares the grid as an output at `destination`. An owner takes `extents`, and its contents become
  /// unspecified. A view keeps both.
  Lease Overwrite(const Id3& extents, const Destination& destination) const;

  void FillBytes(const void* value, Id begin, Id end) const;
  /// Copies the values of a grid of the same extents. The two may overlap, and neither moves to another
  /// memory space.
  void CopyFrom(const GridStorage& source) const;

  /// The values without padding, in the memory space where they are. It is a copy unless the grid is an owner
  /// with no padding.
  Buffer Flatten() const;

  bool CanHold(Id count) const { return count == GetNumberOfValues() || (Rank == 1 && !IsCut); }
  void Allocate(Id count, CopyFlag preserve) const;
  void DeepCopyFrom(const GridStorage& source) const;
  void ReleaseResources();
  void GetRegions(Region* regions) const;
  UInt64 GetIdentity() const;

private:
  GridLayout LayOut(const Id3& extents) const;
  Id3 GetEmptyExtents() const { return { 0, Rank > 1 ? 0 : 1, Rank > 2 ? 0 : 1 }; }

  Id ValueBytes;
  IdComponent Rank;
  bool IsCut = false;
  GridCut Cut{};
};

} // namespace vtkmlike::cont::internal
