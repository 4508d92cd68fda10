#pragma once

#include <vtkmlike/cont/internal/DataSetBuilder.h>

namespace vtkmlike::cont
{

/// Makes a grid from the positions along each axis, which are vectors (copied) or stored arrays (shared) of
/// one type. Axes with one point are left out of its cell set.
struct DataSetBuilderRectilinear
{
  /// `name` names the coordinates. An axis that is left out has one point, at 0.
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

  template <typename Axis>
  VTKMLIKE_PER_BUILD static DataSet Create(const Axis& x, const Axis& y, const std::string& name = "coords")
  {
    return Create(internal::AsArray(x), internal::AsArray(y), Zero(internal::AsArray(x)), name);
  }

  template <typename Axis>
  VTKMLIKE_PER_BUILD static DataSet Create(const Axis& x, const std::string& name = "coords")
  {
    return Create(internal::AsArray(x), Zero(internal::AsArray(x)), name);
  }

  /// The same from so many positions at each address, which are copied.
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
