#include "../Corners.h"
#include "../Ghosts.h"
#include "../LaunchFlag.h"
#include "Winding.h"
#include <vtkmlike/filter/vector_analysis/SurfaceNormals.h>
#include <vtkmlike/filter/vector_analysis/VectorComponent.h>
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
    const auto sumSquares = [&](Float64 scale)
    {
      Float64 sum = 0;
      for (Id c = 0; c < Count; ++c)
      {
        const Float64 value = Components[c].Get(index) * scale;
        sum += value * value;
      }
      return sum;
    };
    const Float64 sum = sumSquares(1);
    Lengths.Set(index, IsModerate(sum) ? Sqrt(sum) : Sqrt(sumSquares(RescueOf(sum))) / RescueOf(sum));
  }
};

struct MeasureVec3
{
  AnyPoints Vectors;
  AnyReals Lengths;

  VTKMLIKE_EXEC void operator()(Id index) const { Lengths.Set(index, Norm(Vectors.Get(index))); }
};

/// A cell's corners, measured from the first in units of `Size`.
template <typename Corners>
struct Rescaled
{
  const Corners& Original;
  Float64 Size;

  VTKMLIKE_INLINE IdComponent GetNumberOfComponents() const { return Original.GetNumberOfComponents(); }
  VTKMLIKE_INLINE Vec3f_64 operator[](IdComponent i) const { return (Original[i] - Original[0]) / Size; }
};

struct FindArea
{
  Float64 Sign;
  const UInt8* Classes;
  /// Whether the result has to be zero or of moderate length, and only its direction matters. Products of
  /// floats always are.
  bool Moderates;

  template <typename Corners>
  VTKMLIKE_INLINE Vec3f_64 operator()(Id cell, UInt8 shape, const Corners& corners) const
  {
    if (DimensionOf(shape) != 2 || IsHidden(Classes, cell))
    {
      return Vec3f_64(0);
    }
    const Vec3f_64 area = Sign * DoubleArea(corners);
    if (!Moderates || IsModerate(MagnitudeSquared(area))) [[likely]]
    {
      return area;
    }
    return Sign * UnitOrZero(DoubleArea(Rescaled<Corners>{ corners, RoughSize(corners) }));
  }
};

struct SumCellNormals
{
  AnyCells Cells;
  AnyLinks Links;
  const Vec3f* CellNormals;
  /// It is raised if neighbouring cells may wind in opposite ways.
  LaunchFlag::Pole HasMixedWinding;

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
    const Vec3f_64 sum = cells.Stored != nullptr ? sumOver(cells.Stored) : sumOver(cells);
    // Where the normals nearly agree, as on most surfaces, so do the windings.
    const Float64 squared = MagnitudeSquared(sum);
    if (squared >= 0.8 * cells.Count * cells.Count) [[likely]]
    {
      return sum;
    }
    if (HasMixedWinding.Word != nullptr && MayBeMixed(point, cells))
    {
      HasMixedWinding.Raise();
    }
    return squared > 1e-10 ? sum : SumOnOneSide(cells);
  }

  /// Whether two of a point's cells leave it, or arrive at it, along the same edge. Among many or large cells
  /// it does not look, since that would take quadratic time.
  VTKMLIKE_INLINE bool MayBeMixed(Id point, const AnyIds& cells) const
  {
    constexpr IdComponent most = 16;
    // The points before and after this one, in each cell.
    Id2 seen[most];
    IdComponent count = 0;
    for (IdComponent i = 0; i < cells.Count; ++i)
    {
      const AnyIds ids = Cells.GetIndices(cells[i]);
      if (CellNormals[cells[i]] == Vec3f(0))
      {
        continue;
      }
      if (count == most || ids.Count > most)
      {
        return true;
      }
      IdComponent corner = 0;
      while (ids[corner] != point)
      {
        ++corner;
      }
      seen[count] = { ids[(corner + ids.Count - 1) % ids.Count], ids[(corner + 1) % ids.Count] };
      for (IdComponent other = 0; other < count; ++other)
      {
        if (seen[other][0] == seen[count][0] || seen[other][1] == seen[count][1])
        {
          return true;
        }
      }
      ++count;
    }
    return false;
  }

  /// For normals that cancel however they are wound, as on a sheet that is there twice, back to back.
  VTKMLIKE_INLINE Vec3f_64 SumOnOneSide(const AnyIds& cells) const
  {
    Vec3f_64 sum(0);
    for (IdComponent i = 0; i < cells.Count; ++i)
    {
      const Vec3f_64 normal(CellNormals[cells[i]]);
      sum += Dot(normal, sum) < 0 ? -normal : normal;
    }
    return sum;
  }
};

struct TurnReversed
{
  const Vec3f* Normals;
  const UInt8* IsReversed;

  VTKMLIKE_EXEC Vec3f operator()(Id cell) const
  {
    return IsReversed[cell] != 0 ? -Normals[cell] : Normals[cell];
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

/// `find(index)` gives a normal. If it is to be normalised, it is zero or of moderate length.
template <typename Function>
ArrayHandle<Vec3f> MakeNormals(Launch& launch, Id count, const Function& find, bool isNormalized)
{
  ArrayHandle<Vec3f> normals;
  ForEachWidely(launch, count, StoreNormal<Function>{ find, isNormalized, Write(launch, normals, count) },
                [](const auto& store, Id begin, Id end) { store.RunRange(begin, end); });
  return normals;
}

} // namespace

DataSet VectorComponent::DoExecute(const DataSet& input)
{
  const cont::Field& field = GetFieldFromDataSet(input);
  if (Component < 0 || Component >= field.GetData().GetNumberOfComponentsFlat())
  {
    throw cont::ErrorFilterExecution("The field \"" + field.GetName() + "\" has no component " +
                                     std::to_string(Component) + ".");
  }
  UnknownArrayHandle values;
  field.GetData().CastAndCallWithComponents([&](const auto& all)
                                            { values = all[static_cast<std::size_t>(Component)]; });
  return CreateResultField(input, { GetOutputFieldName(), field.GetAssociation(), values });
}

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
  const UInt8* const classes = ReadHidden(launch, input);
  const auto findAtCells = [&](bool isNormalized)
  {
    ArrayHandle<Vec3f> normals;
    WithCorners<CELL_SHAPE_TRIANGLE>(
      ReadCells(launch, cells), ReadPoints(launch, GetCoordinates(input)),
      FindArea{ FlipNormals ? -1.0 : 1.0, classes, isNormalized && IsDouble(GetCoordinates(input)) },
      [&](const auto& area) { normals = MakeNormals(launch, cells.GetNumberOfCells(), area, isNormalized); });
    return normals;
  };
  const bool areUnit = NormalizeCellNormals || !GenerateCellNormals;
  const ArrayHandle<Vec3f> normals = findAtCells(areUnit);
  DataSet result = CreateResult(input);
  const auto add = [&](const std::string& name, Association association, const ArrayHandle<Vec3f>& values)
  {
    cont::Field field(name, association, values);
    field.SetRole(cont::Field::Role::Normals);
    AddNewField(result, field);
  };
  if (GenerateCellNormals)
  {
    add(CellNormalsName, Association::Cells, normals);
  }
  if (GeneratePointNormals)
  {
    const LaunchFlag hasMixedWinding(launch);
    SumCellNormals sum{ ReadCells(launch, cells), ReadLinks(launch, cells),
                        Read(launch, areUnit ? normals : findAtCells(true)), hasMixedWinding.GetPole() };
    ArrayHandle<Vec3f> atPoints = MakeNormals(launch, cells.GetNumberOfPoints(), sum, true);
    if (hasMixedWinding.IsRaised())
    {
      const TurnReversed turn{ sum.CellNormals, Read(launch, FindReversed(cells, classes)) };
      sum.CellNormals = Read(launch, Tabulate(launch, cells.GetNumberOfCells(), turn));
      sum.HasMixedWinding = {};
      atPoints = MakeNormals(launch, cells.GetNumberOfPoints(), sum, true);
    }
    add(PointNormalsName, Association::Points, atPoints);
  }
  return result;
}

} // namespace vtkmlike::filter::vector_analysis
