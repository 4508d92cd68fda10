#include "../Corners.h"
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

struct FindArea
{
  Float64 Sign;

  template <typename Corners>
  VTKMLIKE_INLINE Vec3f_64 operator()(Id, UInt8 shape, const Corners& corners) const
  {
    return DimensionOf(shape) == 2 ? Sign * DoubleArea(corners) : Vec3f_64(0);
  }
};

struct SumCellNormals
{
  AnyLinks Links;
  const Vec3f* CellNormals;

  VTKMLIKE_EXEC Vec3f_64 operator()(Id point) const
  {
    const AnyIds cells = Links.GetIndices(point);
    const auto sumOver = [&](const auto& ids)
    {
      Vec3f_64 sum(0);
      for (IdComponent i = 0; i < cells.Count; ++i)
      {
        sum += Vec3f_64(CellNormals[ids[i]]);
      }
      return sum;
    };
    return cells.Stored != nullptr ? sumOver(cells.Stored) : sumOver(cells);
  }
};

template <typename Function>
struct StoreNormal
{
  Function Find;
  bool IsNormalized;
  Vec3f* Normals;

  VTKMLIKE_EXEC void operator()(Id index) const
  {
    const Vec3f_64 normal = Find(index);
    Normals[index] = IsNormalized ? UnitOrZero(normal) : normal;
  }

  /// The same for a range. One at a time, the host would mostly wait for the root and the division, so those
  /// of a block have a loop of their own, which vectorises.
  void RunRange(Id begin, Id end) const
  {
    constexpr Id block = 64;
    Float64 parts[3][block];
    Float64 squares[block];
    for (Id first = begin; first < end; first += block)
    {
      const Id count = Min(end - first, +block);
      for (Id i = 0; i < count; ++i)
      {
        const Vec3f_64 normal = Find(first + i);
        const Float64 squared = IsNormalized ? MagnitudeSquared(normal) : 1;
        for (IdComponent axis = 0; axis < 3; ++axis)
        {
          parts[axis][i] = squared > 0 ? normal[axis] : 0;
        }
        squares[i] = squared > 0 ? squared : 1;
      }
      for (Id i = 0; i < count; ++i)
      {
        Normals[first + i] = Vec3f_64(parts[0][i], parts[1][i], parts[2][i]) * (1 / Sqrt(squares[i]));
      }
    }
  }
};

/// `find(index)` gives a normal of any length.
template <typename Function>
ArrayHandle<Vec3f> MakeNormals(Launch& launch, Id count, const Function& find, bool isNormalized)
{
  ArrayHandle<Vec3f> normals;
  ForEachWidely(launch, count, StoreNormal<Function>{ find, isNormalized, Write(launch, normals, count) },
                [](const auto& store, Id begin, Id end) { store.RunRange(begin, end); });
  return normals;
}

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
  const auto findAtCells = [&](bool isNormalized)
  {
    ArrayHandle<Vec3f> normals;
    WithCorners<CELL_SHAPE_TRIANGLE>(
      ReadCells(launch, cells), ReadPoints(launch, GetCoordinates(input)),
      FindArea{ FlipNormals ? -1.0 : 1.0 },
      [&](const auto& area) { normals = MakeNormals(launch, cells.GetNumberOfCells(), area, isNormalized); });
    return normals;
  };
  const bool areUnit = NormalizeCellNormals || !GenerateCellNormals;
  const ArrayHandle<Vec3f> normals = findAtCells(areUnit);
  DataSet result = CreateResult(input);
  if (GenerateCellNormals)
  {
    result.AddCellField(CellNormalsName, normals);
  }
  if (GeneratePointNormals)
  {
    const SumCellNormals sum{ ReadLinks(launch, cells), Read(launch, areUnit ? normals : findAtCells(true)) };
    result.AddPointField(PointNormalsName, MakeNormals(launch, cells.GetNumberOfPoints(), sum, true));
  }
  return result;
}

} // namespace vtkmlike::filter::vector_analysis
