#include "../Corners.h"
#include "../FieldMaps.h"
#include "../Ghosts.h"
#include "PointNormals.h"
#include "Winding.h"
#include <vtkmlike/filter/vector_analysis/SurfaceNormals.h>

namespace vtkmlike::filter::internal
{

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
  /// Whether the normals have length 1, without which the length of their sum says nothing.
  bool AreUnit = true;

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
    if (!AreUnit || squared >= 0.8 * around.Count * around.Count) [[likely]]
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
  using ControlSignature = void(FieldIn, FieldInOut, ExecObject isAny);

  VTKMLIKE_EXEC void operator()(UInt8 isReversed, Vec3f& normal, const Flag::Pole& isAny) const
  {
    if (isReversed != 0)
    {
      // Subtracting from zero gives no negative zeros.
      normal = 0.0F - normal;
      isAny.Raise();
    }
  }
};

} // namespace

ArrayHandle<Vec3f> FindPointNormals(const cont::CellSet& cells, const UnknownArrayHandle& coordinates)
{
  const Flag unused;
  const ArrayHandle<Vec3f> normals =
    Compute<Vec3f>(FindCellNormal{ {}, 1, true }, cells, coordinates, ArrayHandle<UInt8>());
  return Compute<Vec3f>(SumCellNormals{ {}, false }, cells, normals, cells, unused);
}

} // namespace vtkmlike::filter::internal

namespace vtkmlike::filter::vector_analysis
{

using namespace filter::internal;

DataSet SurfaceNormals::DoExecute(const DataSet& input)
{
  const cont::CellSet& cells = input.GetCellSet();
  const UnknownArrayHandle coordinates = RequireField(input, Association::Points, 3).GetData();
  const ArrayHandle<UInt8> classes = FindHidden(input);
  const FindCellNormal find{ {}, FlipNormals && !AutoOrientNormals ? -1.0 : 1.0, NormalizeCellNormals };
  const ArrayHandle<Vec3f> normals = Compute<Vec3f>(find, cells, coordinates, classes);

  // A grid's cells all wind alike. Elsewhere the sums at the points can tell that, far sooner than the
  // sheets.
  const bool mayBeMixed = Consistency && cells.GetData().Rank == 0;
  const bool asksSums =
    mayBeMixed && !AutoOrientNormals && !GenerateCellNormals && GeneratePointNormals && NormalizeCellNormals;
  const Flag seemsMixed;
  const auto sum = [&](bool checksWinding)
  {
    return Compute<Vec3f>(SumCellNormals{ {}, checksWinding, NormalizeCellNormals }, cells, normals, cells,
                          seemsMixed);
  };
  std::optional<ArrayHandle<Vec3f>> atPoints;
  if (asksSums)
  {
    atPoints = sum(true);
  }
  std::optional<cont::CellSet> rewound;
  if (asksSums ? seemsMixed.IsRaised() : mayBeMixed || AutoOrientNormals)
  {
    const Facing facing =
      !AutoOrientNormals ? Facing::Majority : (FlipNormals ? Facing::Inwards : Facing::Outwards);
    const ArrayHandle<UInt8> reversed = FindReversed(cells, coordinates, classes, facing);
    const Flag isAny;
    Invoke(TurnReversed{}, reversed, normals, isAny);
    if (isAny.IsRaised())
    {
      atPoints.reset();
      rewound = Consistency ? std::optional(Reverse(cells, reversed)) : std::nullopt;
    }
  }

  // As a temporary in one arm of the choice, GCC 12 would destroy its members twice after an exception.
  const MapFields asTheyAre;
  DataSet result = rewound ? CreateResult(input, *rewound, asTheyAre) : CreateResult(input);
  const auto add = [&](cont::Field field, bool isNamed)
  {
    field.SetRole(cont::Field::Role::Normals);
    if (isNamed)
    {
      result.AddField(field);
    }
    else
    {
      AddNewField(result, field);
    }
  };
  if (GenerateCellNormals)
  {
    add(cont::make_FieldCell(GetCellNormalsName(), normals), CellNormalsName.has_value());
  }
  if (GeneratePointNormals)
  {
    add(cont::make_FieldPoint(GetPointNormalsName(), atPoints ? *atPoints : sum(false)),
        PointNormalsName.has_value());
  }
  return result;
}

} // namespace vtkmlike::filter::vector_analysis
