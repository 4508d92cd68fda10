#pragma once

#include <vtkmlike/cont/internal/DataSetBuilder.h>

namespace vtkmlike::cont
{

/// Makes a data set that is a structured grid whose points may be anywhere.
///
///     const std::vector<vtkmlike::Vec3f> points{ { 0, 0, 0 }, { 1, 0, 0 }, { 0, 1, 0 }, { 2, 2, 1 } };
///     const auto data = vtkmlike::cont::DataSetBuilderCurvilinear::Create(points, vtkmlike::Id2{ 2, 2 });
///
/// Axes with one point are left out of the cell set, so a flat grid has quadrilaterals. The last argument of
/// each function names the coordinates.
struct DataSetBuilderCurvilinear
{
  /// Makes a grid from its points, with i fastest. `points` holds Vecs of three components, in a vector,
  /// which is copied, or an array, which is shared. `dimensions` is an Id, Id2 or Id3 that counts points.
  template <typename Points, typename Dimensions = Id3>
    requires std::is_constructible_v<Id, Dimensions> || vtkmlike::internal::IsVec<Dimensions>
  VTKMLIKE_PER_BUILD static DataSet Create(const Points& points,
                                           const Dimensions& dimensions,
                                           const std::string& name = "coords")
  {
    return internal::MakeGrid(internal::ToId3(dimensions), name, internal::AsArray(points));
  }

  /// Makes a grid from one vector for each coordinate of its points.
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

  /// Makes a grid in the plane z = 0.
  template <vtkmlike::internal::Scalar T>
  VTKMLIKE_PER_BUILD static DataSet Create(const std::vector<T>& x,
                                           const std::vector<T>& y,
                                           const Id2& dimensions,
                                           const std::string& name = "coords")
  {
    return Create(x, y, std::vector<T>(x.size()), internal::ToId3(dimensions), name);
  }

  /// Makes a grid of one dimension from a row of points, or from a vector of positions along x.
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
