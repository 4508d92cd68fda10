#pragma once

#include <vtkmlike/cont/ArrayHandleDerived.h>
#include <vtkmlike/cont/internal/GridPoints.h>
#include <vtkmlike/exec/internal/Unflatten.h>

namespace vtkmlike::cont
{

namespace internal
{

struct CartesianMapping
{
  static Id GetNumberOfValues(Id x, Id y, Id z) { return CountGridPoints({ x, y, z }); }

  VTKMLIKE_EXEC_CONT static auto Get(Id index, const auto& x, const auto& y, const auto& z)
  {
    const Id3 point = exec::internal::Unflatten(index, x.GetNumberOfValues(), y.GetNumberOfValues());
    return make_Vec(x.Get(point[0]), y.Get(point[1]), z.Get(point[2]));
  }
};

} // namespace internal

/// Stands for an ArrayHandleCartesianProduct of three stored arrays of any value type, in a list of storages
/// or for UnknownArrayHandle::IsStorageType.
template <typename = StorageTagBasic, typename = StorageTagBasic, typename = StorageTagBasic>
struct StorageTagCartesianProduct
{
};

/// The read-only coordinates of a rectilinear grid: every (x[i], y[j], z[k]), with i fastest.
template <typename X, typename Y, typename Z>
class ArrayHandleCartesianProduct : public ArrayHandleDerived<internal::CartesianMapping, X, Y, Z>
{
public:
  using ArrayHandleDerived<internal::CartesianMapping, X, Y, Z>::ArrayHandleDerived;

  /// Shares the axes. Throws ErrorBadValue if the product of their lengths overflows.
  ArrayHandleCartesianProduct(const X& x, const Y& y, const Z& z)
    : ArrayHandleCartesianProduct(internal::CartesianMapping{}, x, y, z)
  {
  }

  /// The positions along x.
  const X& GetFirstArray() const { return this->template GetSource<0>(); }

  /// The positions along y.
  const Y& GetSecondArray() const { return this->template GetSource<1>(); }

  /// The positions along z.
  const Z& GetThirdArray() const { return this->template GetSource<2>(); }
};

/// Makes the coordinates of a rectilinear grid from its three axes, which it shares.
template <typename X, typename Y, typename Z>
ArrayHandleCartesianProduct<X, Y, Z> make_ArrayHandleCartesianProduct(const X& x, const Y& y, const Z& z)
{
  return { x, y, z };
}

} // namespace vtkmlike::cont
