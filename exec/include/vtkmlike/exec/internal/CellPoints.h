#pragma once

#include <vtkmlike/VectorAnalysis.h>
#include <vtkmlike/exec/internal/AnyField.h>
#include <vtkmlike/exec/internal/Connectivity.h>
#include <vtkmlike/internal/CellShapeTable.h>

namespace vtkmlike::exec::internal
{

/// The values of a field at a cell's points, like a Vec. The field and the ids must outlive it.
template <typename Field>
struct AtPoints
{
  using ComponentType = typename Field::ValueType;
  static constexpr bool IsVariableVec = true;

  const Field& Values;
  const AnyIds& Ids;

  VTKMLIKE_INLINE IdComponent GetNumberOfComponents() const { return Ids.Count; }
  VTKMLIKE_INLINE ComponentType operator[](IdComponent index) const { return Values.Get(Ids[index]); }
};

/// Calls `use(shape, ids)`, with a shape and count that the compiler knows if the shape is `Common`, so that
/// its loops unroll.
template <UInt8 Common, typename Use>
VTKMLIKE_INLINE auto Favoring(UInt8 shape, const AnyIds& ids, const Use& use)
{
  return shape == Common && ids.Stored != nullptr
    ? use(Common, AnyIds{ {}, ids.Stored, vtkmlike::internal::PointsOf(Common) })
    : use(shape, ids);
}

/// A cell's coordinates. The first eight are fetched once, since they are often wanted several times.
class CellPoints
{
public:
  using ComponentType = Vec3f_64;
  static constexpr bool IsVariableVec = true;

  VTKMLIKE_INLINE CellPoints(const AnyPoints& points, const AnyIds& ids)
    : Points(points)
    , Ids(ids)
  {
    for (IdComponent i = 0; i < ids.Count && i < 8; ++i)
    {
      First[i] = points.Get(ids[i]);
    }
  }

  VTKMLIKE_INLINE IdComponent GetNumberOfComponents() const { return Ids.Count; }
  VTKMLIKE_INLINE Vec3f_64 operator[](IdComponent index) const
  {
    return index < 8 ? First[index] : AnyPoints::GetSlowly(Points, Ids[index]);
  }

private:
  const AnyPoints& Points;
  AnyIds Ids;
  Vec3f_64 First[8];
};

/// Twice the area of a polygon, along its normal.
template <typename Points>
VTKMLIKE_INLINE Vec3f_64 DoubleArea(const Points& points)
{
  const Vec3f_64 origin = points[0];
  Vec3f_64 before = points[1] - origin;
  Vec3f_64 sum(0);
  for (IdComponent i = 2; i < points.GetNumberOfComponents(); ++i)
  {
    const Vec3f_64 next = points[i] - origin;
    sum += Cross(before, next);
    before = next;
  }
  return sum;
}

} // namespace vtkmlike::exec::internal
