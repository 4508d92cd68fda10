#include "../Corners.h"
#include "../Ghosts.h"
#include "Winding.h"
#include <vtkmlike/filter/vector_analysis/SurfaceNormals.h>

namespace vtkmlike::filter::vector_analysis
{

using namespace filter::internal;

namespace
{

/// A cell's corners, measured from the first in units of `Size`.
template <typename Corners>
struct Rescaled
{
  const Corners& Original;
  Float64 Size;

  VTKMLIKE_INLINE IdComponent GetNumberOfComponents() const { return Original.GetNumberOfComponents(); }
  VTKMLIKE_INLINE Vec3f_64 operator[](IdComponent i) const { return (Original[i] - Original[0]) / Size; }
};

struct FindCellNormal : WorkletVisitCellsWithPoints
{
  using ControlSignature = void(CellSetIn, AsPoint<FieldInPoint>, WholeArrayIn, FieldOut);
  using ExecutionSignature = _4(InputIndex, CellShape, _2, _3);
  using FastCells = List<CellShapeTagTriangle>;

  Float64 Sign;
  bool IsNormalized;

  template <typename Shape, typename Corners>
  VTKMLIKE_EXEC Vec3f_64
  operator()(Id cell, Shape shape, const Corners& corners, const Classes& classes) const
  {
    if (DimensionOf(shape.Id) != 2 || IsHidden(classes, cell))
    {
      return Vec3f_64(0);
    }
    const Vec3f_64 area = Sign * DoubleArea(corners);
    const Float64 squared = IsNormalized ? MagnitudeSquared(area) : 1;
    if (IsModerate(squared)) [[likely]]
    {
      return area * (1 / Sqrt(squared));
    }
    return UnitOrZero(Sign * DoubleArea(Rescaled<Corners>{ corners, RoughSize(corners) }));
  }
};

struct SumCellNormals : WorkletVisitPointsWithCells
{
  using ControlSignature = void(CellSetIn, FieldInCell, WholeCellSetIn<>, ExecObject mayBeMixed, FieldOut);
  using ExecutionSignature = _5(InputIndex, CellIndices, _2, _3, _4);

  /// Whether it raises the flag where neighbouring cells may wind in opposite ways.
  bool ChecksWinding;

  VTKMLIKE_EXEC Vec3f_64 operator()(Id point,
                                    const AnyIds& around,
                                    const auto& normals,
                                    const AnyCells& cells,
                                    const Flag::Pole& mayBeMixed) const
  {
    Vec3f_64 sum(0);
    for (IdComponent i = 0; i < around.Count; ++i)
    {
      sum += Vec3f_64(normals[i]);
    }
    // Where the normals nearly agree, as on most surfaces, so do the windings.
    const Float64 squared = MagnitudeSquared(sum);
    if (squared >= 0.8 * around.Count * around.Count) [[likely]]
    {
      return UnitOrZero(sum);
    }
    if (ChecksWinding && MayBeMixed(point, around, normals, cells))
    {
      mayBeMixed.Raise();
    }
    return UnitOrZero(squared > 1e-10 ? sum : SumOnOneSide(normals));
  }

  /// Whether two of a point's cells leave it, or arrive at it, along the same edge. Among many or large cells
  /// it does not look, since that would take quadratic time.
  VTKMLIKE_INLINE static bool MayBeMixed(Id point,
                                         const AnyIds& around,
                                         const auto& normals,
                                         const AnyCells& cells)
  {
    constexpr IdComponent most = 16;
    // The points before and after this one, in each cell.
    Id2 seen[most];
    IdComponent count = 0;
    for (IdComponent i = 0; i < around.Count; ++i)
    {
      const AnyIds ids = cells.GetIndices(around[i]);
      if (normals[i] == Vec3f(0))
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
  VTKMLIKE_INLINE static Vec3f_64 SumOnOneSide(const auto& normals)
  {
    Vec3f_64 sum(0);
    for (IdComponent i = 0; i < normals.GetNumberOfComponents(); ++i)
    {
      const Vec3f_64 normal(normals[i]);
      sum += Dot(normal, sum) < 0 ? -normal : normal;
    }
    return sum;
  }
};

struct TurnReversed : WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldIn, FieldOut);

  VTKMLIKE_EXEC void operator()(const Vec3f& normal, UInt8 isReversed, Vec3f& turned) const
  {
    turned = isReversed != 0 ? -normal : normal;
  }
};

} // namespace

DataSet SurfaceNormals::DoExecute(const DataSet& input)
{
  const cont::CellSet& cells = input.GetCellSet();
  const ArrayHandle<UInt8> classes = FindHidden(input);
  const auto findAtCells = [&](bool isNormalized)
  {
    return Compute<Vec3f>(FindCellNormal{ {}, FlipNormals ? -1.0 : 1.0, isNormalized }, cells,
                          GetCoordinates(input), classes);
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
    const Flag mayBeMixed;
    const ArrayHandle<Vec3f> units = areUnit ? normals : findAtCells(true);
    ArrayHandle<Vec3f> atPoints = Compute<Vec3f>(SumCellNormals{ {}, true }, cells, units, cells, mayBeMixed);
    if (mayBeMixed.IsRaised())
    {
      const ArrayHandle<Vec3f> turned = Compute<Vec3f>(TurnReversed{}, units, FindReversed(cells, classes));
      Invoke(SumCellNormals{ {}, false }, cells, turned, cells, mayBeMixed, atPoints);
    }
    add(PointNormalsName, Association::Points, atPoints);
  }
  return result;
}

} // namespace vtkmlike::filter::vector_analysis
