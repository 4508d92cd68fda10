#include "Rings.h"

namespace vtkmlike::filter::internal
{

namespace
{

struct LinkCorners : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, WholeArrayIn ids, AtomicArrayInOut firsts, WholeArrayOut corners);

  VTKMLIKE_EXEC void operator()(Id triangle, const auto& ids, const auto& firsts, const auto& corners) const
  {
    const Vec3i_32 own(Id3(ids.Get(3 * triangle), ids.Get(3 * triangle + 1), ids.Get(3 * triangle + 2)));
    const bool isLinked = own[0] != own[1] && own[1] != own[2] && own[2] != own[0];
    VTKMLIKE_UNROLL
    for (IdComponent i = 0; i < 3; ++i)
    {
      const auto at = static_cast<Int32>(3 * triangle + i);
      RingCorner corner{ firsts.Get(own[i], Relaxed), isLinked ? own[(i + 1) % 3] : Absent,
                         own[(i + 2) % 3] };
      while (isLinked && !firsts.CompareExchange(own[i], &corner.Next, at, Relaxed))
      {
      }
      corners.Set(at, corner);
    }
  }
};

} // namespace

Rings LinkRings(const cont::CellSet& cells)
{
  Rings rings;
  rings.Firsts.AllocateAndFill(cells.GetNumberOfPoints(), Absent);
  rings.Corners.Allocate(3 * cells.GetNumberOfCells());
  Invoke(LinkCorners{}, ArrayHandleIndex(cells.GetNumberOfCells()), cells.GetData().Connectivity,
         rings.Firsts, rings.Corners);
  return rings;
}

} // namespace vtkmlike::filter::internal
