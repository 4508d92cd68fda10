#include "Limits.h"
#include "model/Marks.h"
#include "model/Roles.h"

#include <vtkmlike/VectorAnalysis.h>
#include <vtkmlike/internal/CellShapeTable.h>
#include <vtkmlike/io/internal/Pieces.h>

#include <algorithm>
#include <numeric>

namespace vtkmlike::io::internal
{

namespace
{

using exec::internal::AnyCells;
using exec::internal::AnyPoints;

/// No points if there is no coordinate system.
cont::UnknownArrayHandle CoordinatesOf(const cont::DataSet& data)
{
  return data.GetNumberOfCoordinateSystems() > 0 ? data.GetCoordinateSystem().GetData()
                                                 : NewArray({ {}, ScalarType::Float32, 3, 0 });
}

AnyCells ReadCells(const cont::DataSet& data, cont::Token& token)
{
  return data.GetCellSet().PrepareForInput(cont::DeviceAdapterTagUndefined{}, TopologyElementTagCell{}, {},
                                           token);
}

using cont::internal::Squeeze;

/// The simplest kind of grid that the data are, without its fields or stored points; or else no grid.
Piece DescribeGrid(const cont::DataSet& data)
{
  const cont::internal::CellData& cells = data.GetCellSet().GetData();
  const cont::UnknownArrayHandle coordinates = CoordinatesOf(data);
  AnyPoints points;
  const auto axes = coordinates.GetErased().GetAsPoints(points);
  Piece piece{ .Layout = Kind::Curvilinear, .Box = { {}, points.Dimensions } };
  if (points.Layout == AnyPoints::Kind::Uniform || points.Layout == AnyPoints::Kind::Turned)
  {
    piece.Layout = Kind::Image;
    piece.Place = static_cast<const Placement&>(points);
    piece.Place.Origin = points.GetAt(Id3(0));
  }
  else if (points.Layout == AnyPoints::Kind::Rectilinear)
  {
    piece.Layout = Kind::Rectilinear;
    std::transform(axes.begin(), axes.end(), piece.Axes,
                   [&](const auto& axis) { return Array(axis.Memory, TypeOf(coordinates), 1); });
  }

  const bool isOneVertex = cells.PointCount == 1 && cells.CellCount == 1 && cells.Shape == CELL_SHAPE_VERTEX;
  if (cells.IsSelected || (cells.Rank == 0 && !isOneVertex))
  {
    return {};
  }
  const std::optional<cont::GridPlace>& place = data.GetGridPlace();
  const Id3 size = isOneVertex ? Id3(1) : cells.Points;
  if (piece.Layout == Kind::Curvilinear || Squeeze(piece.Box.Size) != Squeeze(size))
  {
    // Only the place knows along which axis a curvilinear grid is flat.
    piece = { .Layout = Kind::Curvilinear, .Box = { {}, place ? place->Points : size } };
  }
  if (place && place->Points == piece.Box.Size)
  {
    piece.Shift = place->Start;
    piece.Whole = { place->WholeStart, place->WholePoints };
    piece.Space = place->AnatomicalSpace;
  }
  return piece;
}

bool IsOblique(const cont::DataSet& data)
{
  return CoordinatesOf(data).IsType<cont::ArrayHandleImagePointCoordinates>();
}

void SpellOutAxes(Piece& image, ScalarType type)
{
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    const cont::ArrayHandle<Float64> positions;
    Float64* const to = Allocate(positions, image.Box.Size[axis]);
    for (Id index = 0; index < image.Box.Size[axis]; ++index)
    {
      to[index] = image.Place.Locate(Id3(index))[axis];
    }
    image.Axes[axis] = Store(positions, type);
  }
}

/// Whether the axes of a structured volume are left-handed. The middle cell stands for all, since a grid may
/// pinch at its faces.
bool IsLeftHanded(const Id3& size, const Array& points)
{
  std::vector<Id> ids;
  ids.reserve(8);
  for (IdComponent corner = 0; corner < 8; ++corner)
  {
    ids.push_back(IndexIn({ {}, size }, (size - Id3(1)) / 2 + Id3(corner & 1, corner >> 1 & 1, corner >> 2)));
  }
  const auto corners =
    Store(Gather(points, ids), ScalarType::Float64).AsArrayHandle<cont::ArrayHandle<Vec3f_64>>();
  Vec3f_64 ways[3] = { Vec3f_64(0), Vec3f_64(0), Vec3f_64(0) };
  for (IdComponent corner = 0; corner < 8; ++corner)
  {
    const Vec3f_64 offset = DataOf(corners)[corner] - DataOf(corners)[0];
    for (IdComponent axis = 0; axis < 3; ++axis)
    {
      ways[axis] = (corner >> axis & 1) != 0 ? ways[axis] + offset : ways[axis] - offset;
    }
  }
  return Dot(Cross(ways[0], ways[1]), ways[2]) < 0;
}

CellList ListCells(const cont::DataSet& data, const Array& points)
{
  cont::Token token;
  const AnyCells cells = ReadCells(data, token);
  CellList list;
  UInt8* const types = Allocate(list.Types, cells.Count);
  Id uses = 0;
  for (Id cell = 0; cell < cells.Count; ++cell)
  {
    types[cell] = cells.GetCellShape(cell).Id;
    uses += cells.GetNumberOfIndices(cell);
  }
  const MutableIdPointer offsets = Allocate(list.Offsets, cells.Count + 1, uses);
  offsets.Set(0, 0);
  for (Id cell = 0; cell < cells.Count; ++cell)
  {
    offsets.Set(cell + 1, offsets[cell] + cells.GetNumberOfIndices(cell));
  }
  const cont::internal::CellData& stored = data.GetCellSet().GetData();
  if (stored.Rank == 0 && !stored.IsSelected)
  {
    list.Connectivity = stored.Connectivity;
    return list;
  }
  const bool isMirrored = stored.Rank == 3 && cells.Count > 0 && IsLeftHanded(stored.Points, points);
  const MutableIdPointer to = Allocate(list.Connectivity, uses, stored.PointCount);
  for (Id cell = 0; cell < cells.Count; ++cell)
  {
    const auto ids = cells.GetIndices(cell);
    for (IdComponent i = 0; i < ids.Count; ++i)
    {
      // Swapping the odd corners of each ring turns a hexahedron the right way out.
      to.Set(offsets[cell] + i, ids[isMirrored && i % 2 == 1 ? i ^ 2 : i]);
    }
  }
  return list;
}

void CopyFields(const cont::DataSet& data, Piece& piece, const Reporter& reporter)
{
  for (Id index = 0; index < data.GetNumberOfFields(); ++index)
  {
    const cont::Field& field = data.GetField(index);
    const std::string& name = field.GetName();
    if (field.IsPointField() && data.GetCoordinateSystemIndex(name) == 0)
    {
      continue;
    }
    if (name.empty() || name.find('\0') != std::string::npos)
    {
      Fail(piece.Source,
           { "the field ", Quote(name), " needs a name, without null characters, to be written." });
    }
    if (field.GetData().GetNumberOfComponentsFlat() > limits::Components)
    {
      Fail(piece.Source,
           { "the field ", Quote(name), " has more components than the limit of ", limits::Components, "." });
    }
    if (field.IsCellField() && field.GetNumberOfValues() != piece.CountCells())
    {
      reporter.Warn(piece.Source,
                    { "the field ", Quote(name), " is left out, since the data have no cells." });
      continue;
    }
    const Array values = Store(field.GetData(), TypeOf(field.GetData()));
    cont::Field& copy = piece.AddField(field.IsPointField() || field.IsCellField()
                                         ? field
                                         : cont::Field(name, Association::WholeDataSet, values));
    copy.SetData(values);
    copy.SetComponentNames(field.GetComponentNames());
  }
}

} // namespace

std::optional<GridShape> FindGridShape(const cont::DataSet& data)
{
  const Piece piece = DescribeGrid(data);
  if (!IsGrid(piece.Layout))
  {
    return std::nullopt;
  }
  return GridShape{ piece.Box.Size,
                    piece.Layout == Kind::Image ? std::optional(piece.Place) : std::nullopt,
                    { piece.Axes, piece.Axes + (piece.Layout == Kind::Rectilinear ? 3 : 0) } };
}

Kind ChooseKind(const cont::DataSet& data)
{
  if (const Kind grid = DescribeGrid(data).Layout; IsGrid(grid) && data.GetNumberOfPoints() > 1)
  {
    // VTK keeps no direction in a legacy file.
    return IsOblique(data) ? Kind::Curvilinear : grid;
  }
  cont::Token token;
  const AnyCells cells = ReadCells(data, token);
  Section latest = Section::Vertices;
  for (Id cell = 0; cell < cells.Count; ++cell)
  {
    const UInt8 shape = cells.GetCellShape(cell).Id;
    if (SectionOf(shape) < latest || TypeIn(SectionOf(shape), cells.GetNumberOfIndices(cell)) != shape)
    {
      return Kind::Unstructured;
    }
    latest = SectionOf(shape);
  }
  return Kind::Polygonal;
}

Piece FromDataSet(const cont::DataSet& data, Kind kind, const std::string& path, const Reporter& reporter)
{
  data.CheckSizes();
  const cont::UnknownArrayHandle coordinates = CoordinatesOf(data);
  if (coordinates.GetNumberOfValues() != data.GetNumberOfPoints())
  {
    Fail(path, { "the data set has no coordinate system." });
  }

  Piece piece = IsGrid(kind) ? DescribeGrid(data) : Piece();
  if (IsGrid(kind) && (piece.Layout > kind || (kind == Kind::Rectilinear && IsOblique(data))))
  {
    const char* const kinds[] = { "a uniform grid", "a grid along the axes", "a structured grid" };
    const char* const fitting[] = { ".vti, .vts", ".vtr, .vts", ".vts", ".vtp (without solids)" };
    Fail(path,
         { "this format holds only ", kinds[static_cast<int>(kind)], ", which the data are not. Write a ",
           fitting[static_cast<int>(piece.Layout)], ", .vtu or .vtk file." });
  }
  if (kind == Kind::Rectilinear && piece.Layout == Kind::Image)
  {
    SpellOutAxes(piece, TypeOf(coordinates));
  }
  piece.Layout = kind;
  piece.Source = path;
  RequireFinitePlace(piece);

  if (kind > Kind::Rectilinear)
  {
    piece.Points = Store(coordinates, TypeOf(coordinates));
  }
  if (!IsGrid(kind))
  {
    piece.Cells = ListCells(data, piece.Points);
  }
  CopyFields(data, piece, reporter);
  NameMarksForVtk(piece, reporter);
  PrepareRoles(piece);
  if (kind == Kind::Polygonal)
  {
    MakePolygonal(piece);
  }
  return piece;
}

void MakePolygonal(Piece& mesh)
{
  mesh.Layout = Kind::Polygonal;
  const UInt8* const types = DataOf(mesh.Cells.Types);
  const Id count = mesh.CountCells();
  const UInt8* const solid = std::find_if(
    types, types + count, [](UInt8 shape) { return vtkmlike::internal::DimensionOf(shape) == 3; });
  if (solid != types + count)
  {
    Fail(mesh.Source,
         { "this format holds no solids, but cell ", Id{ solid - types },
           " is one. Write a .vtu or .vtk file, or extract the outer surface first." });
  }
  if (std::is_sorted(types, types + count, [](UInt8 a, UInt8 b) { return SectionOf(a) < SectionOf(b); }))
  {
    return;
  }
  std::vector<Id> order;
  for (const Section section : AllSections)
  {
    for (Id cell = 0; cell < count; ++cell)
    {
      if (SectionOf(types[cell]) == section)
      {
        order.push_back(cell);
      }
    }
  }
  TakeCells(mesh, order);
}

} // namespace vtkmlike::io::internal
