#pragma once

#include <vtkmlike/cont/ArrayHandleCompositeVector.h>
#include <vtkmlike/cont/internal/DataSetBuilder.h>

namespace vtkmlike::cont
{

/// Makes a data set that is an unstructured mesh, from its points and each cell's point ids.
///
///     using namespace vtkmlike;
///     const std::vector<Vec3f> points{ { 0, 0, 0 }, { 1, 0, 0 }, { 0, 1, 0 }, { 1, 1, 0 } };
///     const std::vector<Id> ids{ 0, 1, 2, 2, 1, 3 };
///     const auto data = cont::DataSetBuilderExplicit::Create(points, CellShapeTagTriangle{}, 3, ids);
///
/// Vectors are copied, and arrays are shared. The ids are Int32 or Id, and keep their width. The last
/// argument of each function names the coordinates. Each throws ErrorBadValue naming the first cell whose
/// shape, size or point ids are wrong.
struct DataSetBuilderExplicit
{
  /// Makes a mesh of any cells from vectors. `shapes` has each cell's shape, such as CELL_SHAPE_TRIANGLE, and
  /// `sizes` its number of points. `connectivity` has their ids, one cell after another.
  template <typename T, typename Index = Id>
  static DataSet Create(const std::vector<Vec<T, 3>>& points,
                        const std::vector<UInt8>& shapes,
                        const std::vector<IdComponent>& sizes,
                        const std::vector<Index>& connectivity,
                        const std::string& name = "coords")
  {
    return Create(internal::AsArray(points), internal::AsArray(shapes), internal::AsArray(sizes),
                  internal::AsArray(connectivity), name);
  }

  /// Makes a mesh of any cells from arrays. `sizes` is read on the host, and not kept.
  static DataSet Create(const UnknownArrayHandle& points,
                        const ArrayHandle<UInt8>& shapes,
                        const ArrayHandle<IdComponent>& sizes,
                        const IdArray& connectivity,
                        const std::string& name = "coords")
  {
    return internal::MakeMesh(internal::ListCells(shapes, sizes, connectivity), name, points);
  }

  /// Makes a mesh of any cells, with one vector for each coordinate of the points.
  template <typename T, typename Index = Id>
  static DataSet Create(const std::vector<T>& x,
                        const std::vector<T>& y,
                        const std::vector<T>& z,
                        const std::vector<UInt8>& shapes,
                        const std::vector<IdComponent>& sizes,
                        const std::vector<Index>& connectivity,
                        const std::string& name = "coords")
  {
    using internal::AsArray;
    return Create(make_ArrayHandleCompositeVector(AsArray(x), AsArray(y), AsArray(z)), AsArray(shapes),
                  AsArray(sizes), AsArray(connectivity), name);
  }

  /// Makes a mesh whose cells all have one shape and size, from vectors or arrays.
  template <typename Points, UInt8 Shape, typename Ids = std::vector<Id>>
  VTKMLIKE_PER_BUILD static DataSet Create(const Points& points,
                                           CellShapeTag<Shape>,
                                           IdComponent pointsPerCell,
                                           const Ids& connectivity,
                                           const std::string& name = "coords")
  {
    return internal::MakeMesh(
      internal::SingleTypeData(0, Shape, pointsPerCell, internal::AsArray(connectivity)), name,
      internal::AsArray(points));
  }
};

/// Makes a data set that is an unstructured mesh, one point and one cell at a time.
///
///     vtkmlike::cont::DataSetBuilderExplicitIterative builder;
///     const vtkmlike::Id a = builder.AddPoint(0, 0, 0);
///     const vtkmlike::Id b = builder.AddPoint(1, 0, 0);
///     builder.AddCell(vtkmlike::CELL_SHAPE_LINE, { a, b });
///     const vtkmlike::cont::DataSet data = builder.Create();
class DataSetBuilderExplicitIterative
{
public:
  /// Drops all that was added, and names the coordinates.
  void Begin(const std::string& name = "coords")
  {
    *this = {};
    Name = name;
  }

  /// Adds a point, and returns its id.
  Id AddPoint(const Vec3f& point)
  {
    Points.push_back(point);
    return static_cast<Id>(Points.size()) - 1;
  }
  Id AddPoint(FloatDefault x, FloatDefault y, FloatDefault z = 0) { return AddPoint({ x, y, z }); }

  /// Adds a cell with these point ids. It is not checked until Create.
  void AddCell(UInt8 shape, const std::vector<Id>& ids)
  {
    Shapes.push_back(shape);
    Sizes.push_back(static_cast<IdComponent>(ids.size()));
    Connectivity.insert(Connectivity.end(), ids.begin(), ids.end());
  }
  void AddCell(UInt8 shape, const Id* ids, IdComponent count)
  {
    AddCell(shape, std::vector<Id>(ids, ids + count));
  }

  /// Begins a cell whose points will come from AddCellPoint.
  void AddCell(UInt8 shape) { AddCell(shape, {}); }

  /// Adds a point id to the last cell. Throws ErrorBadValue if there is no cell yet.
  void AddCellPoint(Id point)
  {
    if (Sizes.empty())
    {
      internal::ThrowBadValue("AddCellPoint needs a cell; call AddCell first.");
    }
    Connectivity.push_back(point);
    ++Sizes.back();
  }

  /// Makes a mesh from copies of what was added. Throws as DataSetBuilderExplicit does.
  DataSet Create() const { return DataSetBuilderExplicit::Create(Points, Shapes, Sizes, Connectivity, Name); }

private:
  std::string Name = "coords";
  std::vector<Vec3f> Points;
  std::vector<UInt8> Shapes;
  std::vector<IdComponent> Sizes;
  std::vector<Id> Connectivity;
};

} // namespace vtkmlike::cont
