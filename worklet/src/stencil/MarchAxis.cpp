#include <vtkmlike/worklet/internal/MarchAxis.h>

#include <vtkmlike/internal/DivideUp.h>

#include <algorithm>

namespace vtkmlike::worklet::internal
{

using vtkmlike::internal::DivideUp;

bool MarchAxis::Cover(Id first, Id end, int size, int patch, int steps)
{
  Low = { static_cast<int>(first) & -patch, static_cast<int>(first), static_cast<int>(end) };
  High = { Low.End, Low.End, Low.End };
  if (!IsPeriodic && Whole % patch != 0 && end + steps > Whole)
  {
    // Neither kind of tile may compute a point of the other's face.
    if (Whole < 2 * steps)
    {
      return false;
    }
    High.Corner = Whole - ((Whole - Low.End) & -patch) - size;
    // The shifted tile's accesses are not aligned, so it gets no more than it must.
    const int lowEnd = Low.Corner + static_cast<int>(DivideUp(Max(High.Corner - Low.Corner, 0), size)) * size;
    Low.End = High.First = std::clamp(std::clamp(lowEnd, steps, Whole - steps), Low.First, Low.End);
  }
  LowTiles = Low.First < Low.End ? static_cast<int>(DivideUp(Low.End - Low.Corner, size)) : 0;
  return true;
}

int ChooseDepth(Id tiles, Id resident, Id planes, Id overlap)
{
  // Blocks run in waves, each of which takes as long as one block. Enough cuts for a few waves are tried.
  const Id most = Min(Min(planes, Id{ 65535 }), DivideUp(8 * resident, tiles) + 1);
  const auto getTime = [&](Id cuts)
  { return DivideUp(tiles * cuts, resident) * (DivideUp(planes, cuts) + overlap); };
  Id best = 1;
  for (Id cuts = 2; cuts <= most; cuts += 1 + cuts / 64)
  {
    best = getTime(cuts) < getTime(best) ? cuts : best;
  }
  return static_cast<int>(DivideUp(planes, best));
}

} // namespace vtkmlike::worklet::internal
