#pragma once

#include <vtkmlike/exec/internal/AnyField.h>
#include <vtkmlike/exec/internal/Bins.h>
#include <vtkmlike/exec/internal/IdPointer.h>

namespace vtkmlike::exec
{

/// Finds the nearest of a set of points. It is what a worklet gets for a cont::PointLocatorSparseGrid.
class PointLocatorSparseGrid
{
public:
  /// Finds the id of the point that is nearest to `query`, and its squared distance. Of several that are
  /// equally near, it gives the lowest id. If no point is at a finite distance, the results are -1 and
  /// infinity.
  template <typename W, typename Real>
  VTKMLIKE_EXEC void FindNearestNeighbor(const Vec<W, 3>& query, Id& nearest, Real& squaredDistance) const
  {
    const Vec3f_64 point = query;
    const Id3 own = Grid.Find(point);
    Candidate best;
    // Each round searches one more shell of bins round the point's own.
    Float64 clear = IsFinite(ReduceSum(point * 0.0)) ? 0 : Infinity64();
    for (Id radius = 0; clear < Infinity64() && clear * clear <= best.Squared; ++radius)
    {
      SearchShell(point, own, radius, best);
      clear = MeasureClearance(point, own, radius);
    }
    nearest = best.Point;
    squaredDistance = static_cast<Real>(best.Squared);
  }

  /// For the library's use. `Listed` has the points bin by bin, and `Starts` where each bin's begin.
  internal::Bins Grid;
  internal::AnyPoints Points;
  const Id* Starts = nullptr;
  internal::IdPointer Listed{};

private:
  struct Candidate
  {
    Id Point = -1;
    Float64 Squared = Infinity64();
  };

  /// Searches the bins from `first` to `last`, which are neighbours along x.
  VTKMLIKE_EXEC void SearchRow(const Vec3f_64& point, Id first, Id last, Candidate& best) const
  {
    for (Id entry = Starts[first]; entry < Starts[last + 1]; ++entry)
    {
      const Id other = Listed[entry];
      const Float64 squared = MagnitudeSquared(Points.Get(other) - point);
      if (squared < best.Squared || (squared == best.Squared && other < best.Point))
      {
        best = { other, squared };
      }
    }
  }

  /// Searches the bins that are exactly `radius` bins from `own` along some axis, and no further along any.
  VTKMLIKE_EXEC void SearchShell(const Vec3f_64& point, const Id3& own, Id radius, Candidate& best) const
  {
    const Id3 low = Max(own - radius, Id3(0));
    const Id3 high = Min(own + radius, Grid.Counts - 1);
    for (Id k = low[2]; k <= high[2]; ++k)
    {
      for (Id j = low[1]; j <= high[1]; ++j)
      {
        const Id row = Grid.Flatten({ 0, j, k });
        if (Abs(j - own[1]) == radius || Abs(k - own[2]) == radius)
        {
          SearchRow(point, row + low[0], row + high[0], best);
          continue;
        }
        for (Id i = own[0] - radius; i <= high[0]; i += 2 * radius)
        {
          if (i >= 0)
          {
            SearchRow(point, row + i, row + i, best);
          }
        }
      }
    }
  }

  /// A distance within which all points are in the shells up to `radius`. It errs a little low, for rounding.
  VTKMLIKE_EXEC Float64 MeasureClearance(const Vec3f_64& point, const Id3& own, Id radius) const
  {
    const Float64 unbounded = Infinity64();
    Float64 clear = unbounded;
    for (IdComponent axis = 0; axis < 3; ++axis)
    {
      const Float64 place = (point[axis] - Grid.Origin[axis]) * Grid.Scale[axis];
      const Id low = own[axis] - radius;
      const Id end = own[axis] + radius + 1;
      const Float64 bins = Min(low > 0 ? place - static_cast<Float64>(low) : unbounded,
                               end < Grid.Counts[axis] ? static_cast<Float64>(end) - place : unbounded);
      clear = Min(clear, Max(bins * (1 - 1e-6) - 1e-6, 0.0) / Grid.Scale[axis]);
    }
    return clear;
  }
};

} // namespace vtkmlike::exec
