#pragma once

#include <vtkmlike/cont/internal/DataSetBuilder.h>

namespace vtkmlike::cont
{

/// Makes a grid of evenly spaced points. Axes with one point are left out of its cell set.
struct DataSetBuilderUniform
{
  /// `dimensions` is an Id, Id2 or Id3. The origin is 0 and the spacing 1.
  static DataSet Create(const Id3& dimensions, const std::string& name = "coords")
  {
    return internal::MakeGrid(dimensions, name, ArrayHandleUniformPointCoordinates(dimensions));
  }
  static DataSet Create(const Id2& dimensions, const std::string& name = "coords")
  {
    return Create(internal::ToId3(dimensions), name);
  }
  static DataSet Create(Id dimension, const std::string& name = "coords")
  {
    return Create(internal::ToId3(dimension), name);
  }

  /// The coordinates are doubles if `T` is, and otherwise floats.
  template <typename T = FloatDefault>
  static DataSet Create(const Id3& dimensions,
                        const Vec<T, 3>& origin,
                        const Vec<T, 3>& spacing,
                        const std::string& name = "coords")
  {
    using Real = std::conditional_t<std::is_same_v<T, Float64>, Float64, FloatDefault>;
    return internal::MakeGrid(dimensions, name,
                              ArrayHandleUniformPointCoordinatesOf<Real>(dimensions, origin, spacing));
  }

  template <typename T>
  static DataSet Create(const Id2& dimensions,
                        const Vec<T, 2>& origin,
                        const Vec<T, 2>& spacing,
                        const std::string& name = "coords")
  {
    return Create<T>(internal::ToId3(dimensions), { origin[0], origin[1], 0 }, { spacing[0], spacing[1], 1 },
                     name);
  }

  template <vtkmlike::internal::Scalar T>
  static DataSet Create(Id dimension, T origin, T spacing, const std::string& name = "coords")
  {
    return Create<T>(internal::ToId3(dimension), { origin, 0, 0 }, { spacing, 1, 1 }, name);
  }
};

} // namespace vtkmlike::cont
