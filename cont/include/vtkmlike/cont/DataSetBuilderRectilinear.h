#pragma once

#include <vtkmlike/cont/internal/DataSetBuilder.h>

namespace vtkmlike::cont
{

/// Makes a data set that is a rectilinear grid, from the positions of its points along each axis.
///
///     const std::vector<float> x{ 0, 1, 4 };
///     const std::vector<float> y{ 0, 10 };
///     const auto data = vtkmlike::cont::DataSetBuilderRectilinear::Create(x, y);  // 3 x 2 points
///
/// The axes are of one type: vectors, which are copied, or stored arrays, which are shared. An axis that is
/// not given has one point, at 0. Axes with one point are left out of the cell set. The last argument of each
/// function names the coordinates.
struct DataSetBuilderRectilinear
{
  /// Makes a grid from three axes.
  template <typename Axis>
  VTKMLIKE_PER_BUILD static DataSet Create(const Axis& x,
                                           const Axis& y,
                                           const Axis& z,
                                           const std::string& name = "coords")
  {
    using Stored = ArrayHandle<typename std::remove_cvref_t<decltype(internal::AsArray(x))>::ValueType>;
    const ArrayHandleCartesianProduct<Stored, Stored, Stored> points(
      internal::AsArray(x), internal::AsArray(y), internal::AsArray(z));
    return internal::MakeGrid({ points.GetFirstArray().GetNumberOfValues(),
                                points.GetSecondArray().GetNumberOfValues(),
                                points.GetThirdArray().GetNumberOfValues() },
                              name, points);
  }

  /// Makes a grid in the plane z = 0.
  template <typename Axis>
  VTKMLIKE_PER_BUILD static DataSet Create(const Axis& x, const Axis& y, const std::string& name = "coords")
  {
    return Create(internal::AsArray(x), internal::AsArray(y), Zero(internal::AsArray(x)), name);
  }

  /// Makes a grid along the x axis.
  template <typename Axis>
  VTKMLIKE_PER_BUILD static DataSet Create(const Axis& x, const std::string& name = "coords")
  {
    return Create(internal::AsArray(x), Zero(internal::AsArray(x)), name);
  }

  /// Makes a grid from copies of the `nx`, `ny` and `nz` positions at three addresses.
  template <typename T>
  VTKMLIKE_PER_BUILD static DataSet Create(
    Id nx, Id ny, Id nz, const T* x, const T* y, const T* z, const std::string& name = "coords")
  {
    return Create(make_ArrayHandle(x, nx, CopyFlag::On), make_ArrayHandle(y, ny, CopyFlag::On),
                  make_ArrayHandle(z, nz, CopyFlag::On), name);
  }

  template <typename T>
  VTKMLIKE_PER_BUILD static DataSet Create(
    Id nx, Id ny, const T* x, const T* y, const std::string& name = "coords")
  {
    return Create(make_ArrayHandle(x, nx, CopyFlag::On), make_ArrayHandle(y, ny, CopyFlag::On), name);
  }

  template <typename T>
  VTKMLIKE_PER_BUILD static DataSet Create(Id nx, const T* x, const std::string& name = "coords")
  {
    return Create(make_ArrayHandle(x, nx, CopyFlag::On), name);
  }

private:
  template <typename T>
  static ArrayHandle<T> Zero(const ArrayHandle<T>&)
  {
    return make_ArrayHandle<T>({ 0 });
  }
};

} // namespace vtkmlike::cont
