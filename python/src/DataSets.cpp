// Data sets. Python never changes one, but makes another, so calls on other threads may go on reading it.
#include "Binding.h"

#include <vtkmlike/cont/internal/DataSetBuilder.h>
#include <vtkmlike/cont/internal/FieldAccess.h>
#include <vtkmlike/filter/mesh_info/Summary.h>
#include <vtkmlike/operations/Fields.h>
#include <vtkmlike/operations/Subject.h>

namespace vtkmlike::python
{
namespace
{

using cont::ArrayHandle;
using cont::internal::AnyPoints;
using cont::internal::CellData;
using Rows = Vec<Vec3f_64, 3>;

constexpr const char* PointsName = "coordinates";

/// `roles` has a bit for each Field::Role.
void MakeField(Field* self,
               const std::string& name,
               int association,
               const UnknownArrayHandle& values,
               unsigned roles,
               const std::vector<std::string>& componentNames)
{
  Field field(name, static_cast<Field::Association>(association), values);
  for (unsigned role = 0; role <= static_cast<unsigned>(Field::Role::Ghosts); ++role)
  {
    if ((roles >> role & 1) != 0)
    {
      field.SetRole(static_cast<Field::Role>(role));
    }
  }
  field.SetComponentNames(componentNames);
  new (self) Field(std::move(field));
}

unsigned GetRoles(const Field& field)
{
  unsigned roles = 0;
  for (unsigned role = 0; role <= static_cast<unsigned>(Field::Role::Ghosts); ++role)
  {
    roles |= field.HasRole(static_cast<Field::Role>(role)) ? 1U << role : 0;
  }
  return roles;
}

UnknownArrayHandle GetPoints(const DataSet& data)
{
  return data.GetCoordinateSystem().GetData();
}

/// Python does not show the coordinates as a field, so they give way to one that takes their name.
DataSet WithField(DataSet data, const Field& field)
{
  if (field.IsPointField() && data.HasCoordinateSystem(field.GetName()))
  {
    const std::optional<cont::GridPlace> place = data.GetGridPlace();
    const UnknownArrayHandle points = GetPoints(data);
    const std::string unused = data.MakeUnusedName(field.GetName(), Field::Association::Points);
    data.RemoveField(field.GetName(), Field::Association::Points);
    data.AddCoordinateSystem(unused, points);
    data.SetGridPlace(place);
  }
  data.AddField(field);
  return data;
}

DataSet WithoutField(DataSet data, const Field& field)
{
  data.RemoveField(field.GetName(), field.GetAssociation());
  return data;
}

DataSet WithPoints(DataSet data, const UnknownArrayHandle& points)
{
  data.AddField(cont::make_FieldPoint(data.GetCoordinateSystemName(), points));
  return data;
}

DataSet WithOwnCells(DataSet data, const Place& place)
{
  const Call call(place);
  cont::UnknownCellSet cells;
  cells.DeepCopyFrom(data.GetCellSet());
  data.SetCellSet(cells);
  return data;
}

DataSet MakeStructuredGrid(const Id3& dimensions, const UnknownArrayHandle& points)
{
  DataSet grid = cont::internal::MakeGrid(dimensions, PointsName, points);
  grid.SetGridPlace(cont::GridPlace{ .Points = dimensions });
  return grid;
}

DataSet MakeImage(const Id3& dimensions,
                  const Vec3f_64& origin,
                  const Vec3f_64& spacing,
                  const Rows& directions,
                  bool areFloats)
{
  ImagePlacement place{ origin, spacing };
  place.SetMatrix({ directions[0], directions[1], directions[2] });
  UnknownArrayHandle points;
  if (directions != Rows(Vec3f_64(1, 0, 0), Vec3f_64(0, 1, 0), Vec3f_64(0, 0, 1)))
  {
    points = cont::ArrayHandleImagePointCoordinates(dimensions, place);
  }
  else if (areFloats)
  {
    points = cont::ArrayHandleUniformPointCoordinates(dimensions, Vec3f(origin), Vec3f(spacing));
  }
  else
  {
    points = cont::ArrayHandleUniformPointCoordinatesOf<Float64>(dimensions, origin, spacing);
  }
  return MakeStructuredGrid(dimensions, points);
}

DataSet MakeRectilinear(const std::vector<Float64>& x,
                        const std::vector<Float64>& y,
                        const std::vector<Float64>& z)
{
  using cont::internal::AsArray;
  return MakeStructuredGrid(Id3(std::ssize(x), std::ssize(y), std::ssize(z)),
                            cont::make_ArrayHandleCartesianProduct(AsArray(x), AsArray(y), AsArray(z)));
}

cont::IdArray ToIds(const UnknownArrayHandle& ids)
{
  if (ids.IsType<ArrayHandle<Int32>>())
  {
    return ids.AsArrayHandle<ArrayHandle<Int32>>();
  }
  return ids.AsArrayHandle<ArrayHandle<Id>>();
}

UnknownArrayHandle FromIds(const cont::IdArray& ids)
{
  return ids.Visit([](const auto& stored) { return UnknownArrayHandle(stored); });
}

DataSet MakeSingleTypeMesh(const Place& place,
                           const UnknownArrayHandle& points,
                           UInt8 shape,
                           IdComponent size,
                           const UnknownArrayHandle& ids)
{
  const Call call(place);
  return cont::internal::MakeMesh(cont::internal::SingleTypeData(0, shape, size, ToIds(ids)), PointsName,
                                  points);
}

DataSet MakeMixedMesh(const Place& place,
                      const UnknownArrayHandle& points,
                      const UnknownArrayHandle& shapes,
                      const UnknownArrayHandle& offsets,
                      const UnknownArrayHandle& ids)
{
  const Call call(place);
  CellData cells;
  cells.CellCount = shapes.GetNumberOfValues();
  cells.Shapes = shapes.AsArrayHandle<ArrayHandle<UInt8>>();
  cells.Offsets = ToIds(offsets);
  cells.Connectivity = ToIds(ids);
  return cont::internal::MakeMesh(cells, PointsName, points);
}

/// Where each cell starts in a list of ids that has each cell's count before its ids.
UnknownArrayHandle FindCounts(const Place& place, const UnknownArrayHandle& padded)
{
  const Call call(place);
  const auto ids = padded.AsArrayHandle<ArrayHandle<Id>>().ReadPortal();
  std::vector<Id> starts;
  for (Id at = 0; at < ids.GetNumberOfValues(); at += 1 + ids.Get(at))
  {
    if (ids.Get(at) < 0 || ids.Get(at) >= ids.GetNumberOfValues() - at)
    {
      cont::internal::ThrowBadValue("Cell {} is said to have {} points, but {} numbers follow.",
                                    { std::ssize(starts), ids.Get(at), ids.GetNumberOfValues() - at - 1 });
    }
    starts.push_back(at);
  }
  return cont::make_ArrayHandleMove(std::move(starts));
}

AnyPoints DescribePoints(const DataSet& data)
{
  AnyPoints points;
  GetPoints(data).GetErased().GetAsPoints(points);
  return points;
}

const char* GetKind(const DataSet& data)
{
  const CellData& cells = data.GetCellSet().GetData();
  if (cells.Rank == 0 || cells.IsSelected)
  {
    return "mesh";
  }
  const AnyPoints points = DescribePoints(data);
  if (points.Layout == AnyPoints::Kind::Explicit ||
      cont::internal::Squeeze(points.Dimensions) != cells.Points)
  {
    return "structured";
  }
  return points.Layout == AnyPoints::Kind::Rectilinear ? "rectilinear" : "image";
}

std::tuple<Vec3f_64, Vec3f_64, Rows> GetPlacement(const DataSet& image)
{
  const AnyPoints points = DescribePoints(image);
  return { points.GetAt(Id3(0)), points.Spacing, Rows(points.GetRow(0), points.GetRow(1), points.GetRow(2)) };
}

UnknownArrayHandle GetAxis(const DataSet& rectilinear, std::size_t axis)
{
  const UnknownArrayHandle coordinates = GetPoints(rectilinear);
  AnyPoints points;
  return { coordinates.GetErased().GetAsPoints(points).at(axis).Memory, coordinates.GetErased().Scalar, 1 };
}

/// The shape and size that the cells are known to share, without a look at each.
std::optional<Id2> GetSingleType(const DataSet& data)
{
  const CellData& cells = data.GetCellSet().GetData();
  return cells.Layout != CellData::Kind::Explicit ? std::optional(Id2(cells.Shape, cells.PointsPerCell))
                                                  : std::nullopt;
}

/// The shapes, the offsets and the point ids. Cells of one type store only the last, so only with `needsAll`
/// are the others sure to be filled.
std::vector<UnknownArrayHandle> ListCells(const DataSet& data, const Place& place, bool needsAll)
{
  const Call call(place);
  cont::CellSet listed = data.GetCellSet();
  const CellData::Kind layout = listed.GetData().Layout;
  if (listed.GetData().IsSelected || layout == CellData::Kind::Structured ||
      (layout == CellData::Kind::SingleType && needsAll))
  {
    listed = cont::internal::ToExplicit(listed);
  }
  const CellData& cells = listed.GetData();
  return { cells.Shapes, FromIds(cells.Offsets), FromIds(cells.Connectivity) };
}

/// The area, the volume of the solids, and the volume that a closed surface encloses.
std::tuple<Float64, Float64, std::optional<Float64>> Measure(const DataSet& data, const Place& place)
{
  const Call call(place);
  ForgetHostCopies(place, data);
  const filter::mesh_info::MeshSummary summary = filter::mesh_info::Summarize(data);
  return { summary.Area, summary.Volume, summary.GetEnclosedVolume() };
}

Vec2f_64 FindRange(const DataSet& data, const Place& place, const Field& field)
{
  const Call call(place);
  ForgetHostCopies(place, data);
  const Range range = operations::Subject(data).GetRange(field);
  return { range.Min, range.Max };
}

} // namespace

void ForgetHostCopies(const Place& place, const DataSet& data)
{
  for (Id index = 0; place.IsCuda() && index < data.GetNumberOfFields(); ++index)
  {
    const auto stored = data.GetField(index).GetData().GetErased().FindStrided();
    if (!stored || !stored->Memory.IsValidOn(place.Device) ||
        !stored->Memory.IsValidOn(cont::DeviceAdapterTagSerial{}))
    {
      continue;
    }
    if (stored->Memory.IsBorrowed())
    {
      stored->Memory.TrustLender();
    }
    else
    {
      cont::Token writer;
      stored->Memory.Prepare(cont::internal::Access::ReadWrite, { place.Device, &writer });
    }
  }
}

void BindDataSets(nb::module_& scope)
{
  nb::class_<Field>(scope, "Field")
    .def("__init__", &MakeField)
    .def_prop_ro("name", &Field::GetName)
    .def_prop_ro("association", [](const Field& field) { return static_cast<int>(field.GetAssociation()); })
    .def_prop_ro("values", [](const Field& field) { return field.GetData(); })
    .def_prop_ro("roles", &GetRoles)
    .def_prop_ro("component_names", &Field::GetComponentNames);

  nb::class_<DataSet>(scope, "DataSet")
    .def_prop_ro("kind", &GetKind)
    .def_prop_ro("n_points", &DataSet::GetNumberOfPoints)
    .def_prop_ro("n_cells", &DataSet::GetNumberOfCells)
    .def_prop_ro("dimensions",
                 [](const DataSet& grid) { return cont::internal::GetGridExtents(grid, GetPoints(grid)); })
    .def_prop_ro("placement", &GetPlacement)
    .def_prop_ro("points", &GetPoints)
    .def_prop_ro("fields", &operations::ListFields)
    .def_prop_ro("single_type", &GetSingleType)
    .def("axis", &GetAxis)
    .def("list_cells", &ListCells)
    .def("measure", &Measure)
    .def("find_range", &FindRange)
    .def("with_field", &WithField)
    .def("without_field", &WithoutField)
    .def("with_points", &WithPoints)
    .def("with_own_cells", &WithOwnCells)
    .def("in_memory_order", &InMemoryOrder);

  scope.def("make_image", &MakeImage);
  scope.def("make_rectilinear", &MakeRectilinear);
  scope.def("make_structured", &MakeStructuredGrid);
  scope.def("make_single_type_mesh", &MakeSingleTypeMesh);
  scope.def("make_mixed_mesh", &MakeMixedMesh);
  scope.def("find_counts", &FindCounts);
}

} // namespace vtkmlike::python
