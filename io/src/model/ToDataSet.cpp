#include "model/Roles.h"

#include <vtkmlike/cont/internal/DataSetBuilder.h>
#include <vtkmlike/io/internal/VolumeLayout.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

namespace vtkmlike::io::internal
{

namespace
{

/// Whether floats give every one of these positions exactly.
bool AreFloats(Float64 origin, Float64 spacing, Id count)
{
  const auto isFloat = [](Float64 value)
  { return std::abs(value) <= std::numeric_limits<Float32>::max() && static_cast<Float32>(value) == value; };
  bool areFloats = count < Id{ 1 } << 20 && isFloat(origin) && isFloat(spacing);
  for (Id index = 1; areFloats && index < count; ++index)
  {
    const Float64 along = spacing * static_cast<Float64>(index);
    areFloats = isFloat(along) && isFloat(origin + along);
  }
  return areFloats;
}

template <typename T>
cont::UnknownArrayHandle MakeProduct(const Array (&axes)[3])
{
  const auto typed = [](const Array& axis)
  { return Store(axis, cont::internal::ScalarTypeOf<T>).template AsArrayHandle<cont::ArrayHandle<T>>(); };
  return cont::make_ArrayHandleCartesianProduct(typed(axes[0]), typed(axes[1]), typed(axes[2]));
}

cont::UnknownArrayHandle MakeCoordinates(const Piece& piece)
{
  const auto isFloat = [](const Array& array) { return TypeOf(array) == ScalarType::Float32; };
  switch (piece.Layout)
  {
    case Kind::Image:
      RequireFinitePlace(piece);
      return MakeGridPoints(piece.Place, piece.Box);
    case Kind::Rectilinear:
      return std::all_of(piece.Axes, piece.Axes + 3, isFloat) ? MakeProduct<Float32>(piece.Axes)
                                                              : MakeProduct<Float64>(piece.Axes);
    default:
      return isFloat(piece.Points) ? piece.Points : Store(piece.Points, ScalarType::Float64);
  }
}

cont::CellSet MakeCellSet(const Piece& piece)
{
  if (IsGrid(piece.Layout))
  {
    // As in VTK, a grid of one point has one cell.
    return cont::CellSet(
      cont::internal::SingleTypeData(1, CELL_SHAPE_VERTEX, 1, cont::make_ArrayHandle<Int32>({ 0 })));
  }
  const CellList& cells = piece.Cells;
  const Id count = cells.Count();
  const UInt8* const types = DataOf(cells.Types);
  const IdPointer offsets = DataOf(cells.Offsets);
  bool areAlike = count > 0 && offsets[1] > 0;
  for (Id cell = 1; areAlike && cell < count; ++cell)
  {
    areAlike = types[cell] == types[0] && offsets[cell + 1] - offsets[cell] == offsets[1];
  }
  if (areAlike)
  {
    return cont::CellSet(cont::internal::SingleTypeData(
      piece.CountPoints(), types[0], static_cast<IdComponent>(offsets[1]), cells.Connectivity));
  }
  return cont::CellSet({ .PointCount = piece.CountPoints(),
                         .CellCount = count,
                         .Shapes = cells.Types,
                         .Offsets = cells.Offsets,
                         .Connectivity = cells.Connectivity });
}

cont::GridPlace PlaceOf(const Piece& grid)
{
  const Extent box{ grid.Box.First + grid.Shift, grid.Box.Size };
  const Extent whole = grid.Whole && Overlap(*grid.Whole, box) == box ? *grid.Whole : box;
  const bool hasPlacement = grid.Layout == Kind::Image && grid.Shift == Id3(0);
  return { .Start = box.First,
           .Points = box.Size,
           .WholeStart = whole.First,
           .WholePoints = whole.Size,
           .Image = hasPlacement ? std::optional(grid.Place) : std::nullopt,
           .AnatomicalSpace = grid.Space };
}

/// Hands out names that no field of a piece has.
class SpareNames
{
public:
  explicit SpareNames(const Piece& piece)
  {
    for (const cont::Field& field : piece.Fields)
    {
      Uses[{ field.GetAssociation(), field.GetName() }] = 1;
    }
  }

  std::string Take(const std::string& wish, Association association)
  {
    Id& uses = Uses[{ association, wish }];
    std::string name = wish;
    while (++uses > 1 && !Uses.emplace(std::pair(association, name = Join({ wish, "_", uses })), 1).second)
    {
    }
    return name;
  }

private:
  std::map<std::pair<Association, std::string>, Id> Uses;
};

} // namespace

cont::UnknownArrayHandle MakeGridPoints(const Placement& place, const Extent& box)
{
  Placement shifted = place;
  shifted.Origin = place.Locate(box.First);
  Vec3f_64 spacing = place.Spacing;
  bool areFloats = true;
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    const Vec3f_64& way = place.Directions[axis];
    if (way[(axis + 1) % 3] == 0 && way[(axis + 2) % 3] == 0)
    {
      spacing[axis] *= way[axis];
    }
    else if (box.Size[axis] > 1)
    {
      return cont::ArrayHandleImagePointCoordinates(box.Size, shifted);
    }
    areFloats = areFloats && AreFloats(shifted.Origin[axis], spacing[axis], box.Size[axis]);
  }
  if (areFloats)
  {
    return cont::ArrayHandleUniformPointCoordinates(box.Size, Vec3f(shifted.Origin), Vec3f(spacing));
  }
  return cont::ArrayHandleUniformPointCoordinatesOf<Float64>(box.Size, shifted.Origin, spacing);
}

cont::DataSet ToDataSet(const Piece& piece, const Reporter& reporter, const char* coordinatesName)
{
  SpareNames names(piece);
  const cont::CoordinateSystem coordinates(names.Take(coordinatesName, Association::Points),
                                           MakeCoordinates(piece));
  cont::DataSet data;
  if (IsGrid(piece.Layout) && piece.CountPoints() != 1)
  {
    data = cont::internal::MakeGrid(piece.Box.Size, coordinates.GetName(), coordinates.GetData());
  }
  else
  {
    data.SetCellSet(MakeCellSet(piece));
    data.AddCoordinateSystem(coordinates);
  }

  if (IsGrid(piece.Layout) && piece.CountPoints() > 0)
  {
    data.SetGridPlace(PlaceOf(piece));
  }

  for (cont::Field field : piece.Fields)
  {
    std::string name = field.GetName();
    if (name.empty() || data.HasField(name, field.GetAssociation()))
    {
      name = names.Take(name.empty() ? "unnamed" : name, field.GetAssociation());
      reporter.Warn(
        piece.Source,
        { field.GetName().empty() ? "an array without a name" : "another array " + Quote(field.GetName()),
          " is read as ", Quote(name), "." });
    }
    field.SetRole(Role::Ghosts, field.HasRole(Role::Ghosts) && name == field.GetName());
    field.SetName(name);
    RecognizeColors(field);
    data.AddField(field);
  }
  return data;
}

} // namespace vtkmlike::io::internal
