#include "Reshaping.h"
#include <vtkmlike/cont/Ghosts.h>
#include <vtkmlike/filter/vector_analysis/SurfaceNormals.h>

namespace vtkmlike::filter::internal
{

cont::CellSet ListToReshape(const cont::CellSet& cells, const std::string& filter)
{
  const auto require = [&](Id count, const char* what)
  {
    if (count > 1000000000)
    {
      throw cont::ErrorFilterExecution(filter + " takes at most 1000000000 " + what + ", but this mesh has " +
                                       std::to_string(count) + ".");
    }
  };
  require(cells.GetNumberOfPoints(), "points");
  const CellData& data = cells.GetData();
  const cont::CellSet listed = data.Rank > 0 || data.IsSelected ? cont::CellSet(CopyCells(cells)) : cells;
  require(listed.GetData().Connectivity.GetNumberOfValues(), "corners of cells");
  return listed;
}

Float64 FindUnitScale(const UnknownArrayHandle& coordinates)
{
  Float64 half = 0;
  for (const Range& range : FindFiniteRanges(coordinates))
  {
    half = Max(half, range.Max / 2 - range.Min / 2);
  }
  Int32 exponent = 0;
  Frexp(half, &exponent);
  return Ldexp(1.0, Clamp(-exponent, -990, 990));
}

void RenewNormals(DataSet& surface, const UnknownArrayHandle& coordinates)
{
  using Association = cont::Field::Association;
  for (const Association association : { Association::Points, Association::Cells })
  {
    const cont::Field* const stale = surface.FindField(cont::Field::Role::Normals, association);
    if (stale == nullptr)
    {
      continue;
    }
    cont::Field field = *stale;
    if (surface.GetNumberOfCells() > 0 && (FindDimensions(surface.GetCellSet()) & FlatCellsBit) == 0)
    {
      surface.RemoveField(field.GetName(), association);
      continue;
    }
    DataSet bare;
    bare.SetCellSet(surface.GetCellSet());
    bare.AddCoordinateSystem(cont::CoordinateSystem("points", coordinates));
    if (const ArrayHandle<UInt8> classes = cont::ClassifyCells(surface); classes.GetNumberOfValues() > 0)
    {
      bare.SetGhostCellField(classes);
    }
    vector_analysis::SurfaceNormals normals;
    normals.SetConsistency(false);
    normals.SetGeneratePointNormals(field.IsPointField());
    normals.SetGenerateCellNormals(field.IsCellField());
    field.SetData(normals.Execute(bare).GetField(normals.GetOutputFieldName(), association).GetData());
    surface.AddField(field);
  }
}

} // namespace vtkmlike::filter::internal
