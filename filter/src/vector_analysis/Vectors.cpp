#include "../Common.h"
#include <vtkmlike/filter/vector_analysis/SurfaceNormals.h>
#include <vtkmlike/filter/vector_analysis/VectorMagnitude.h>

namespace vtkmlike::filter::vector_analysis
{

using namespace filter::internal;

namespace
{

struct MeasureLength
{
  const AnyScalars* Components;
  Id Count;
  AnyReals Lengths;

  VTKMLIKE_EXEC void operator()(Id index) const
  {
    Float64 sum = 0;
    for (Id c = 0; c < Count; ++c)
    {
      const Float64 value = Components[c].Get(index);
      sum += value * value;
    }
    Lengths.Set(index, Sqrt(sum));
  }
};

struct FindCellNormal
{
  AnyCells Cells;
  AnyPoints Points;
  Float64 Sign;
  bool IsNormalized;

  VTKMLIKE_EXEC Vec3f operator()(Id cell) const
  {
    const auto find = [this](UInt8 shape, const AnyIds& ids) {
      return DimensionOf(shape) == 2 ? Sign * DoubleArea(AtPoints<AnyPoints>{ Points, ids }) : Vec3f_64(0);
    };
    const Vec3f_64 area =
      Favoring<CELL_SHAPE_TRIANGLE>(Cells.GetCellShape(cell).Id, Cells.GetIndices(cell), find);
    return IsNormalized ? UnitOrZero(area) : area;
  }
};

struct FindPointNormal
{
  AnyLinks Links;
  const Vec3f* CellNormals;
  bool AreUnit;

  VTKMLIKE_EXEC Vec3f operator()(Id point) const
  {
    const AnyIds cells = Links.GetIndices(point);
    Vec3f_64 sum(0);
    for (IdComponent i = 0; i < cells.Count; ++i)
    {
      sum += AreUnit ? Vec3f_64(CellNormals[cells[i]]) : UnitOrZero(CellNormals[cells[i]]);
    }
    return UnitOrZero(sum);
  }
};

} // namespace

DataSet VectorMagnitude::DoExecute(const DataSet& input)
{
  const cont::Field& field = GetFieldFromDataSet(input);
  FilterLaunch launch("VectorMagnitude");
  const auto components = cont::make_ArrayHandleMove(ReadComponents(launch, field.GetData()));
  UnknownArrayHandle lengths;
  ForEach(
    launch, field.GetNumberOfValues(),
    MeasureLength{ Read(launch, components), components.GetNumberOfValues(),
                   WriteReals(launch, lengths, field.GetNumberOfValues(), 1, IsDouble(field.GetData())) });
  return CreateResultField(input, { GetOutputFieldName(), field.GetAssociation(), lengths });
}

DataSet SurfaceNormals::DoExecute(const DataSet& input)
{
  FilterLaunch launch("SurfaceNormals");
  const cont::UnknownCellSet& cells = input.GetCellSet();
  const bool areUnit = NormalizeCellNormals || !GenerateCellNormals;
  const auto normals =
    Tabulate(launch, cells.GetNumberOfCells(),
             FindCellNormal{ ReadCells(launch, cells), ReadPoints(launch, GetCoordinates(input)),
                             FlipNormals ? -1.0 : 1.0, areUnit });
  DataSet result = CreateResult(input);
  if (GenerateCellNormals)
  {
    result.AddCellField(CellNormalsName, normals);
  }
  if (GeneratePointNormals)
  {
    result.AddPointField(
      PointNormalsName,
      Tabulate(launch, cells.GetNumberOfPoints(),
               FindPointNormal{ ReadLinks(launch, cells), Read(launch, normals), areUnit }));
  }
  return result;
}

} // namespace vtkmlike::filter::vector_analysis
