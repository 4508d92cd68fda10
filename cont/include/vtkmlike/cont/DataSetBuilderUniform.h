#pragma once

#include <vtkmlike/cont/internal/DataSetBuilder.h>

namespace vtkmlike::cont
{

/// Makes a data set that is a grid of evenly spaced points, such as an image or a volume. Its cells and
/// coordinates take no memory.
///
///     using namespace vtkmlike;
///     const auto volume = cont::DataSetBuilderUniform::Create(Id3{ 64, 64, 32 }, Vec3f(0), Vec3f(1, 1, 2));
///
/// The dimensions count points, not cells. Axes with one point are left out of the cell set, so a flat grid
/// has quadrilaterals. The last argument of each function names the coordinates.
struct DataSetBuilderUniform
{
  /// Makes a grid with the origin 0 and the spacing 1.
  static DataSet Create(const Id3& dimensions, const std::string& name = "coords")
  {
    return internal::MakeGrid(dimensions, name, ArrayHandleUniformPointCoordinates(dimensions));
  }

  /// Makes a grid in the plane z = 0, with the origin 0 and the spacing 1.
  static DataSet Create(const Id2& dimensions, const std::string& name = "coords")
  {
    return Create(internal::ToId3(dimensions), name);
  }

  /// Makes a grid along the x axis, with the origin 0 and the spacing 1.
  static DataSet Create(Id dimension, const std::string& name = "coords")
  {
    return Create(internal::ToId3(dimension), name);
  }

  /// Makes a grid whose point (i, j, k) is at `origin + spacing * (i, j, k)`. The coordinates are doubles if
  /// `T` is, and otherwise floats.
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

  /// Makes a grid in the plane z = 0, with this origin and spacing.
  template <typename T>
  static DataSet Create(const Id2& dimensions,
                        const Vec<T, 2>& origin,
                        const Vec<T, 2>& spacing,
                        const std::string& name = "coords")
  {
    return Create<T>(internal::ToId3(dimensions), { origin[0], origin[1], 0 }, { spacing[0], spacing[1], 1 },
                     name);
  }

  /// Makes a grid along the x axis, with this origin and spacing.
  template <vtkmlike::internal::Scalar T>
  static DataSet Create(Id dimension, T origin, T spacing, const std::string& name = "coords")
  {
    return Create<T>(internal::ToId3(dimension), { origin, 0, 0 }, { spacing, 1, 1 }, name);
  }
};

} // namespace vtkmlike::cont
