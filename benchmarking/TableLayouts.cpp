// The rows of the filters' table whose input is stored in another way, and the count of a job's bytes. They
// need more than the peer has.
#include "portable/Table.h"

#include <vtkmlike/cont/ArrayHandleExtractComponent.h>
#include <vtkmlike/cont/ArrayHandleGrid.h>

#include <set>

namespace benchmarking
{

/// Gives every component the value.
struct Spread : vtkmlike::worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldOut);

  template <typename T>
  VTKMLIKE_EXEC void operator()(float value, T& spread) const
  {
    spread = T(value);
  }
};

namespace
{

template <typename T>
cont::Cube<T> ToCube(const DataSet& grid)
{
  const cont::Cube<T> cube(PointsOf(grid));
  cont::Invoker{}(Spread{}, grid.GetField("f").GetData().AsArrayHandle<ArrayHandle<float>>(), cube);
  return cube;
}

void UseComponent(DataSet& grid)
{
  grid.AddPointField("f", cont::make_ArrayHandleExtractComponent(ToCube<vtkmlike::Vec2f_32>(grid), 1));
}

/// The rows of a whole cube of 256 floats would need no padding, so this is a view of a wider one.
void UsePitch(DataSet& grid)
{
  const Id3 points = PointsOf(grid);
  const auto view = cont::Cube<float>(points + Id3(16, 0, 0)).GetBox(Id3(0), points);
  cont::Invoker{}(Spread{}, grid.GetField("f").GetData().AsArrayHandle<ArrayHandle<float>>(), view);
  grid.AddPointField("f", view);
}

DataSet MakeTurnedImage()
{
  vtkmlike::ImagePlacement place;
  place.Spacing = Vec3f_64(Grid().GetSpacing());
  place.SetMatrix({ { 0.36, 0.48, -0.8 }, { -0.8, 0.6, 0 }, { 0.48, 0.64, 0.6 } });
  DataSet image = Grid().Make();
  image.AddCoordinateSystem("coords", cont::ArrayHandleImagePointCoordinates(Grid().Lattice, place));
  return image;
}

DataSet MakeWideTetrahedra()
{
  DataSet mesh = Tetrahedra().Make();
  auto cells = mesh.GetCellSet().AsCellSet<cont::CellSetSingleType<>>();
  cells.Fill(mesh.GetNumberOfPoints(), vtkmlike::CELL_SHAPE_TETRA, 4, cells.GetConnectivityIds().AsWide());
  mesh.SetCellSet(cells);
  return mesh;
}

void AddFloatRows(const Mesh& mesh,
                  std::initializer_list<const char*> filters,
                  const std::function<void(DataSet&)>& arrange = {})
{
  for (const char* filter : filters)
  {
    Row row = FindRow(filter);
    row.Types = { Type::Float };
    AddRow(mesh, row, arrange);
  }
}

bool AddLayouts()
{
  const Id3 points = Grid().Lattice;
  AddFloatRows({ "strided", points, Grid().Make }, { "contour" }, UseComponent);
  AddFloatRows({ "pitched", points, Grid().Make }, { "cell_average", "point_gradient" }, UsePitch);
  AddFloatRows({ "turned", points, MakeTurnedImage }, { "contour", "point_gradient" });
  AddFloatRows({ "tets64", Tetrahedra().Lattice, MakeWideTetrahedra }, { "contour" });
  return true;
}

const bool AreLayoutsAdded = AddLayouts();

/// Adds up stored arrays, and passes over any whose memory it has met before.
class ByteCounter
{
public:
  Id Count(const cont::UnknownArrayHandle& array)
  {
    const cont::internal::ErasedArray& erased = array.GetErased();
    const auto place = erased.FindStrided();
    // Computed arrays, such as a grid's coordinates, take no memory.
    return place && IsNew(place->Memory) ? array.GetNumberOfValues() * erased.GetValueBytes() : 0;
  }

  Id Count(const cont::UnknownCellSet& cells)
  {
    const cont::internal::CellData& data = cells.GetData();
    Id bytes = 0;
    for (const cont::internal::Buffer& memory :
         { data.Shapes.GetStorage().Memory, data.Offsets.GetStorage().Memory,
           data.Connectivity.GetStorage().Memory, data.Selection.GetStorage().Memory })
    {
      bytes += IsNew(memory) ? memory.GetNumberOfBytes() : 0;
    }
    return bytes;
  }

  /// It meets all of the data set, and counts only the parts in `reads`.
  Id Count(const DataSet& data, int reads)
  {
    const Id cellBytes = Count(data.GetCellSet());
    Id bytes = (reads & ReadsCells) != 0 ? cellBytes : 0;
    for (Id index = 0; index < data.GetNumberOfFields(); ++index)
    {
      const cont::Field& field = data.GetField(index);
      const Id fieldBytes = Count(field.GetData());
      const int part = data.HasCoordinateSystem(field.GetName()) ? ReadsPoints : ReadsFields;
      bytes += (reads & part) != 0 ? fieldBytes : 0;
    }
    return bytes;
  }

private:
  bool IsNew(const cont::internal::Buffer& memory) { return Met.insert(memory.GetIdentity()).second; }

  std::set<const void*> Met;
};

} // namespace

long long CountMovedBytes(const DataSet& input, int reads, const DataSet& output)
{
  ByteCounter counter;
  const Id read = counter.Count(input, reads);
  return read + counter.Count(output, ReadsAll);
}

} // namespace benchmarking
