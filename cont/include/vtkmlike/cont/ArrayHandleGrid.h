#pragma once

#include <vtkmlike/cont/ArrayHandle.h>
#include <vtkmlike/cont/internal/GridStorage.h>
#include <vtkmlike/exec/internal/ArrayPortalGrid.h>

namespace vtkmlike::cont
{

namespace internal
{

/// The storage of a grid: a GridStorage that knows its value type, and so can make portals.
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

/// The storage tag of an ArrayHandleGrid.
template <IdComponent Rank>
struct StorageTagGrid
{
  /// For the library's use.
  template <typename T>
  using Storage = internal::StorageGrid<T, Rank>;
};

/// A stored array of one to three dimensions, indexed (i), (i, j) or (i, j, k), or a view of part of one.
/// Matrix and Cube are its usual names.
///
///     vtkmlike::cont::Cube<float> cube(vtkmlike::Id3{ 8, 8, 4 });
///     cube.Fill(0);
///     cube.GetPlane(2, 0).Fill(1);  // a view of the plane k = 0
///     cube.WritePortal()(1, 2, 3) = 5;
///     const auto box = cube.GetBox({ 1, 2, 3 }, { 2, 2, 1 });
///     const float corner = box.ReadPortal()(0, 0, 0);  // 5
///
/// The first index, i, varies fastest in memory, and each row is padded to start at a multiple of 64 bytes.
/// As an ArrayHandle, a grid is its values in that order, without the padding.
///
/// Besides Get and Set, a grid's portal has these members, on the host and in worklets:
///
/// - `portal(i, j, k)` is a reference to one value. Only a checked build checks the indices.
/// - `At(i, j, k)` is the same, checked in every build. A bad index fails the launch, or in host code throws
///   ErrorBadValue.
/// - `GetExtents()`, `GetStrides()`, `GetLine()`, `GetPlane()` and `GetBox()` are as for the grid.
/// - `begin()` and `end()` iterate over the values, and `GetOrigin()` is the address of the first.
///
/// A view shares ownership of the grid that it was cut from, and keeps its coordinates there when that grid
/// is resized. Asking for a view that does not fit throws ErrorBadValue, and so does using a view whose grid
/// has shrunk under it.
template <typename T, IdComponent Rank>
class ArrayHandleGrid : public ArrayHandle<T, StorageTagGrid<Rank>>
{
  using Base = ArrayHandle<T, StorageTagGrid<Rank>>;

public:
  /// A point or the extents: Id, Id2 or Id3, by the rank.
  using Index = exec::internal::GridIndex<Rank>;

  /// An empty grid.
  ArrayHandleGrid() = default;
  /// Another handle to `array`.
  ArrayHandleGrid(const Base& array)
    : Base(array)
  {
  }

  /// A new grid with unspecified values. Throws ErrorBadValue if an extent is negative or their product
  /// overflows.
  explicit ArrayHandleGrid(const Index& extents, HostMemory memory = HostMemory::Ordinary)
  {
    this->SetHostMemory(memory);
    Resize(extents);
  }

  /// How many points there are along each axis, without the padding.
  Index GetExtents() const { return exec::internal::FromId3<Rank>(this->GetStorage().GetExtents()); }

  /// How many values apart neighbours are in memory, along each axis.
  Index GetStrides() const { return exec::internal::FromId3<Rank>(this->GetStorage().GetLayout().Strides); }

  /// Changes the extents. Points that are in both the old and the new extents keep their values; the others
  /// are unspecified. For a view it throws ErrorBadValue.
  void Resize(const Index& extents) const
  {
    this->GetStorage().Resize(exec::internal::ToId3(extents), CopyFlag::On);
  }

  /// Copies the values of a grid or view, which may overlap this one. Each grid stays in the memory where it
  /// is, so this can copy between the host and the GPU. Throws ErrorBadValue unless the extents are the same.
  void CopyFrom(const ArrayHandleGrid& source) const { this->GetStorage().CopyFrom(source.GetStorage()); }

  /// A view of the line along `axis` (0, 1 or 2) through a point, whose coordinate on that axis is ignored.
  ArrayHandleGrid<T, 1> GetLine(IdComponent axis, const Index& through) const
  {
    return Cut<1>(internal::GridCut::Line(this->GetStorage().GetExtents(), Rank, axis,
                                          exec::internal::ToId3(through, 0)));
  }

  /// A view of the plane whose coordinate on `axis` (0, 1 or 2) is `index`. The view's axes are the other
  /// two, in order.
  ArrayHandleGrid<T, 2> GetPlane(IdComponent axis, Id index) const
    requires(Rank == 3)
  {
    return Cut<2>(internal::GridCut::Plane(this->GetStorage().GetExtents(), axis, index));
  }

  /// A view of the `extents` points from `start`, which becomes the view's origin.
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

/// A two-dimensional ArrayHandleGrid, indexed (i, j). For a small matrix that is one value, see
/// vtkmlike::Matrix.
template <typename T>
using Matrix = ArrayHandleGrid<T, 2>;

/// A three-dimensional ArrayHandleGrid, indexed (i, j, k).
template <typename T>
using Cube = ArrayHandleGrid<T, 3>;

} // namespace vtkmlike::cont
