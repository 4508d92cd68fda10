#pragma once

#include <vtkmlike/cont/ArrayHandle.h>
#include <vtkmlike/cont/internal/GridStorage.h>
#include <vtkmlike/exec/internal/ArrayPortalGrid.h>

namespace vtkmlike::cont
{

namespace internal
{

template <typename T, IdComponent Dimensions>
struct StorageGrid : GridStorage
{
  static_assert(std::is_trivially_copyable_v<T>,
                "An array's values are moved as bytes, so their type must be trivially copyable.");
  static_assert(Dimensions >= 1 && Dimensions <= 3, "A grid has 1, 2 or 3 dimensions.");

  using ReadPortal = exec::internal::ArrayPortalGrid<const T, Dimensions>;
  using WritePortal = exec::internal::ArrayPortalGrid<T, Dimensions>;
  static constexpr IdComponent GridRank = Dimensions;

  explicit StorageGrid(const GridStorage& untyped)
    : GridStorage(untyped)
  {
  }

  StorageGrid()
    : GridStorage(sizeof(T), Dimensions)
  {
  }

  ReadPortal PrepareForInput(const Destination& to) const
  {
    return MakePortal<const T>(Memory.Prepare(Access::Read, to), to);
  }
  WritePortal PrepareForInPlace(const Destination& to) const
  {
    return MakePortal<T>(Memory.Prepare(Access::ReadWrite, to), to);
  }
  WritePortal PrepareForOutput(const Id3& extents, const Destination& to) const
  {
    return MakePortal<T>(Overwrite(extents, to), to);
  }

  WritePortal PrepareForOutput(Id count, const Destination& to) const
  {
    if (!CanHold(count))
    {
      Allocate(count, CopyFlag::Off);
    }
    return PrepareForOutput(count == GetNumberOfValues() ? GetExtents() : Id3(count, 1, 1), to);
  }

  void Fill(const T& value, Id begin, Id end) const { FillBytes(&value, begin, end); }

private:
  template <typename Element>
  exec::internal::ArrayPortalGrid<Element, Dimensions> MakePortal(const Lease& lease,
                                                                  const Destination& destination) const
  {
    return { static_cast<Element*>(lease.Data), GetLayout(), lease.Guard, MakeReporter(destination) };
  }
};

} // namespace internal

/// The storage of an ArrayHandleGrid.
template <IdComponent Rank>
struct StorageTagGrid
{
  /// For the library's use.
  template <typename T>
  using Storage = internal::StorageGrid<T, Rank>;
};

/// A stored array indexed (i), (i, j) or (i, j, k), with i fastest and each row starting at a multiple of 64
/// bytes; or a view of one. As an ArrayHandle it is its values in that order, without the padding.
///
/// Views share ownership of the grid and keep their coordinates in it when it is resized. If it shrinks under
/// one, using that throws ErrorBadValue, as does asking for a view that does not fit.
template <typename T, IdComponent Rank>
class ArrayHandleGrid : public ArrayHandle<T, StorageTagGrid<Rank>>
{
  using Base = ArrayHandle<T, StorageTagGrid<Rank>>;

public:
  /// Id, Id2 or Id3.
  using Index = exec::internal::GridIndex<Rank>;

  /// An empty grid.
  ArrayHandleGrid() = default;
  /// Another handle to `array`.
  ArrayHandleGrid(const Base& array)
    : Base(array)
  {
  }

  /// With unspecified values. Throws ErrorBadValue if an extent is negative or their product overflows.
  explicit ArrayHandleGrid(const Index& extents, HostMemory memory = HostMemory::Ordinary)
  {
    this->SetHostMemory(memory);
    Resize(extents);
  }

  /// How many points there are along each axis, without the padding.
  Index GetExtents() const { return exec::internal::FromId3<Rank>(this->GetStorage().GetExtents()); }

  /// How many values apart neighbours are in memory, along each axis.
  Index GetStrides() const { return exec::internal::FromId3<Rank>(this->GetStorage().GetLayout().Strides); }

  /// Points that are in both the old and the new extents keep their values; the others are unspecified. A
  /// view cannot be resized.
  void Resize(const Index& extents) const
  {
    this->GetStorage().Resize(exec::internal::ToId3(extents), CopyFlag::On);
  }

  /// Copies the values of a grid or view of the same extents, which may overlap this one. Each stays in the
  /// memory where it is, so this can copy between the host and the GPU.
  void CopyFrom(const ArrayHandleGrid& source) const { this->GetStorage().CopyFrom(source.GetStorage()); }

  /// The line along `axis` through a point, whose coordinate on that axis is ignored.
  ArrayHandleGrid<T, 1> GetLine(IdComponent axis, const Index& through) const
  {
    return Cut<1>(internal::GridCut::Line(this->GetStorage().GetExtents(), Rank, axis,
                                          exec::internal::ToId3(through, 0)));
  }

  /// The plane across `axis` at `index`. Its axes are the other two, in order.
  ArrayHandleGrid<T, 2> GetPlane(IdComponent axis, Id index) const
    requires(Rank == 3)
  {
    return Cut<2>(internal::GridCut::Plane(this->GetStorage().GetExtents(), axis, index));
  }

  /// The `extents` points from `start`, which becomes the view's origin.
  ArrayHandleGrid GetBox(const Index& start, const Index& extents) const
  {
    return Cut<Rank>(internal::GridCut::Box(exec::internal::ToId3(start, 0), exec::internal::ToId3(extents)));
  }

private:
  template <IdComponent ViewRank>
  ArrayHandleGrid<T, ViewRank> Cut(const internal::GridCut& cut) const
  {
    return ArrayHandle<T, StorageTagGrid<ViewRank>>(
      internal::StorageGrid<T, ViewRank>(this->GetStorage().MakeView(cut, ViewRank)));
  }
};

/// A grid indexed (i, j).
template <typename T>
using Matrix = ArrayHandleGrid<T, 2>;

/// A grid indexed (i, j, k).
template <typename T>
using Cube = ArrayHandleGrid<T, 3>;

} // namespace vtkmlike::cont
