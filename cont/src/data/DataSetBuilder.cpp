#include <vtkmlike/Math.h>
#include <vtkmlike/cont/internal/DataSetBuilder.h>

namespace vtkmlike::cont::internal
{

DataSet MakeGrid(const Id3& points, const std::string& name, const UnknownArrayHandle& coordinates)
{
  const Id3 extents = Squeeze(points);
  DataSet data;
  data.SetCellSet(MakeStructured(extents[2] != 1 ? 3 : (extents[1] != 1 ? 2 : 1), extents));
  data.AddCoordinateSystem(name, coordinates);
  return data;
}

DataSet MakeMesh(const CellData& cells, const std::string& name, const UnknownArrayHandle& coordinates)
{
  CellData counted = cells;
  counted.PointCount = coordinates.GetNumberOfValues();
  DataSet data;
  data.SetCellSet(CheckCells(counted));
  data.AddCoordinateSystem(name, coordinates);
  return data;
}

CellData ListCells(const ArrayHandle<UInt8>& shapes,
                   const ArrayHandle<IdComponent>& sizes,
                   const IdArray& connectivity)
{
  CellData data;
  data.CellCount = shapes.GetNumberOfValues();
  if (sizes.GetNumberOfValues() != data.CellCount)
  {
    ThrowBadValue("There are {} cell shapes, but {} cell sizes.",
                  { data.CellCount, sizes.GetNumberOfValues() });
  }
  data.Shapes = shapes;
  data.Connectivity = connectivity;
  const auto counts = sizes.ReadPortal();
  // The sizes are not yet checked, and may be negative.
  Id reach = 0;
  for (Id cell = 0; cell < data.CellCount; ++cell)
  {
    reach += Abs(Id{ counts.Get(cell) });
  }
  data.Offsets = IdArray::UpTo(reach);
  data.Offsets.Allocate(data.CellCount + 1);
  const auto offsets = data.Offsets.WritePortal();
  offsets.Set(0, 0);
  for (Id cell = 0; cell < data.CellCount; ++cell)
  {
    offsets.Set(cell + 1, offsets.Get(cell) + counts.Get(cell));
  }
  return data;
}

} // namespace vtkmlike::cont::internal
