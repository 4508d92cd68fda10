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

struct MeasureVec3
{
  AnyPoints Vectors;
  AnyReals Lengths;

  VTKMLIKE_EXEC void operator()(Id index) const
  {
    Lengths.Set(index, Sqrt(MagnitudeSquared(Vectors.Get(index))));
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
  const Id count = field.GetNumberOfValues();
  UnknownArrayHandle lengths;
  const AnyReals reals = WriteReals(launch, lengths, count, 1, IsDouble(field.GetData()));
  if (field.GetData().GetNumberOfComponentsFlat() == 3)
  {
    ForEach(launch, count, MeasureVec3{ ReadPoints(launch, field.GetData()), reals });
  }
  else
  {
    const auto components = cont::make_ArrayHandleMove(ReadComponents(launch, field.GetData()));
    ForEach(launch, count, MeasureLength{ Read(launch, components), components.GetNumberOfValues(), reals });
  }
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
