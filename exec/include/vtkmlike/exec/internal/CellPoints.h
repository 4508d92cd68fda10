#pragma once

#include <vtkmlike/exec/internal/AnyField.h>
#include <vtkmlike/exec/internal/Connectivity.h>

namespace vtkmlike::exec::internal
{

/// The values of a field at a cell's points, like a Vec. It refers to both of its parts.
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

/// A cell's coordinates. The first eight are fetched once, since they are often wanted several times.
class CellPoints
{
public:
  using ComponentType = Vec3f_64;
  static constexpr bool IsVariableVec = true;

  VTKMLIKE_INLINE CellPoints(const AnyPoints& points, const AnyIds& ids)
    : All{ points, ids }
  {
    for (IdComponent i = 0; i < ids.Count && i < 8; ++i)
    {
      First[i] = All[i];
    }
  }

  VTKMLIKE_INLINE IdComponent GetNumberOfComponents() const { return All.Ids.Count; }
  VTKMLIKE_INLINE Vec3f_64 operator[](IdComponent index) const
  {
    return index < 8 ? First[index] : Fetch(index);
  }

private:
  VTKMLIKE_EXEC __attribute__((noinline)) Vec3f_64 Fetch(IdComponent index) const { return All[index]; }

  AtPoints<AnyPoints> All;
  Vec3f_64 First[8];
};

} // namespace vtkmlike::exec::internal
