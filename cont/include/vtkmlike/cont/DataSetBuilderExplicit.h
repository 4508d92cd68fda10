#pragma once

#include <vtkmlike/cont/ArrayHandleCompositeVector.h>
#include <vtkmlike/cont/internal/DataSetBuilder.h>

namespace vtkmlike::cont
{

/// Makes an unstructured mesh from vectors, which are copied, or arrays, which are shared. It throws
/// ErrorBadValue naming the first cell whose shape, size or point ids are wrong. The ids are Int32 or Id, and
/// keep their width.
struct DataSetBuilderExplicit
{
  /// `sizes` has each cell's number of points, and `connectivity` their ids, one cell after another.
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

  /// The same from arrays. `sizes` is read on the host, and not kept.
  static DataSet Create(const UnknownArrayHandle& points,
                        const ArrayHandle<UInt8>& shapes,
                        const ArrayHandle<IdComponent>& sizes,
                        const IdArray& connectivity,
                        const std::string& name = "coords")
  {
    return internal::MakeMesh(internal::ListCells(shapes, sizes, connectivity), name, points);
  }

  /// With one vector for each coordinate.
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

  /// With cells of one shape and size.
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

/// Makes an unstructured mesh a point and a cell at a time.
class DataSetBuilderExplicitIterative
{
public:
  /// Drops all that was added, and names the coordinates.
  void Begin(const std::string& name = "coords")
  {
    *this = {};
    Name = name;
  }

  /// Returns the point's id.
  Id AddPoint(const Vec3f& point)
  {
    Points.push_back(point);
    return static_cast<Id>(Points.size()) - 1;
  }
  Id AddPoint(FloatDefault x, FloatDefault y, FloatDefault z = 0) { return AddPoint({ x, y, z }); }

  /// The cell is not checked until Create.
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

  /// The same, with the points still to come from AddCellPoint, which throws ErrorBadValue if no cell was
  /// begun.
  void AddCell(UInt8 shape) { AddCell(shape, {}); }
  void AddCellPoint(Id point)
  {
    if (Sizes.empty())
    {
      internal::ThrowBadValue("AddCellPoint needs a cell; call AddCell first.");
    }
    Connectivity.push_back(point);
    ++Sizes.back();
  }

  /// A mesh of copies of what was added. Throws as DataSetBuilderExplicit does.
  DataSet Create() const { return DataSetBuilderExplicit::Create(Points, Shapes, Sizes, Connectivity, Name); }

private:
  std::string Name = "coords";
  std::vector<Vec3f> Points;
  std::vector<UInt8> Shapes;
  std::vector<IdComponent> Sizes;
  std::vector<Id> Connectivity;
};

} // namespace vtkmlike::cont
