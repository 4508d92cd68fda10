#include <vtkmlike/cont/internal/GridPoints.h>

#include <vtkmlike/cont/internal/Throw.h>

namespace vtkmlike::cont::internal
{

Id CountGridPoints(const Id3& dimensions)
{
  Id count = 1;
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    if (dimensions[axis] < 0 || __builtin_mul_overflow(count, dimensions[axis], &count))
    {
      ThrowBadValue("A grid cannot have {} x {} x {} points: no extent may be negative, nor their product "
                    "overflow 64 bits.",
                    { dimensions[0], dimensions[1], dimensions[2] });
    }
  }
  return count;
}

Id3 Squeeze(const Id3& extents)
{
  Id3 squeezed(1);
  for (IdComponent axis = 0, rank = 0; axis < 3; ++axis)
  {
    if (extents[axis] != 1)
    {
      squeezed[rank++] = extents[axis];
    }
  }
  return squeezed;
}

} // namespace vtkmlike::cont::internal
