#pragma once

#include <vtkmlike/cont/internal/DataSetBuilder.h>

namespace vtkmlike::cont
{

/// Makes a structured grid whose points may be anywhere. Axes with one point are left out of its cell set.
struct DataSetBuilderCurvilinear
{
  /// `points` is a vector (copied) or an array (shared) of Vec3s, with i fastest. `dimensions` is an Id, Id2
  /// or Id3.
  template <typename Points, typename Dimensions = Id3>
    requires std::is_constructible_v<Id, Dimensions> || vtkmlike::internal::IsVec<Dimensions>
  VTKMLIKE_PER_BUILD static DataSet Create(const Points& points,
                                           const Dimensions& dimensions,
                                           const std::string& name = "coords")
  {
    return internal::MakeGrid(internal::ToId3(dimensions), name, internal::AsArray(points));
  }

  /// The same from a vector for each coordinate. Those that are left out are 0.
  template <vtkmlike::internal::Scalar T>
  VTKMLIKE_PER_BUILD static DataSet Create(const std::vector<T>& x,
                                           const std::vector<T>& y,
                                           const std::vector<T>& z,
                                           const Id3& dimensions,
                                           const std::string& name = "coords")
  {
    const auto points =
      make_ArrayHandleCompositeVector(internal::AsArray(x), internal::AsArray(y), internal::AsArray(z));
    return Create(points, dimensions, name);
  }

  template <vtkmlike::internal::Scalar T>
  VTKMLIKE_PER_BUILD static DataSet Create(const std::vector<T>& x,
                                           const std::vector<T>& y,
                                           const Id2& dimensions,
                                           const std::string& name = "coords")
  {
    return Create(x, y, std::vector<T>(x.size()), internal::ToId3(dimensions), name);
  }

  /// One row of points, or of numbers along x.
  template <typename Points>
  VTKMLIKE_PER_BUILD static DataSet Create(const Points& points, const std::string& name = "coords")
  {
    if constexpr (requires { requires vtkmlike::internal::Scalar<typename Points::value_type>; })
    {
      return Create(points, Points(points.size()), Id2(std::ssize(points), 1), name);
    }
    else
    {
      return Create(points, internal::AsArray(points).GetNumberOfValues(), name);
    }
  }
};

} // namespace vtkmlike::cont
