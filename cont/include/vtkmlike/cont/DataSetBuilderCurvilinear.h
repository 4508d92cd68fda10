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
  VTKMLIKE_PER_BUILD static DataSet Create(const Points& points,
                                           const Dimensions& dimensions,
                                           const std::string& name = "coords")
  {
    return internal::MakeGrid(internal::ToId3(dimensions), name, internal::AsArray(points));
  }
};

} // namespace vtkmlike::cont
