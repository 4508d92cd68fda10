#include "MergePoints.h"
#include "../Corners.h"
#include "../FieldMaps.h"
#include "../FirstEquals.h"
#include "../Ghosts.h"

namespace vtkmlike::filter::internal
{

namespace
{

/// How often a bin can be halved. There are about 2^20 along an axis, so their numbers then still fit.
constexpr Int32 MostHalvings = 32;

/// The bin of a group's *leader*, which is its first point. Without a width, it is the coordinates' bits. If
/// there are `halvings`, each group's bin is halved `halvings[firsts[group]]` times.
struct FindBin : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn leader,
                                AsPoint<WholeArrayIn>,
                                WholeArrayIn classes,
                                WholeArrayIn firsts,
                                WholeArrayIn halvings,
                                FieldOut);
  using ExecutionSignature = _6(WorkIndex, _1, _2, _3, _4, _5);
  Vec3f_64 Origin;
  Float64 Width;

  VTKMLIKE_EXEC Id3 operator()(Id group,
                               Id leader,
                               const auto& points,
                               const auto& classes,
                               const auto& firsts,
                               const auto& halvings) const
  {
    if (IsHiddenPoint(classes, leader))
    {
      return { __builtin_bit_cast(Id, -0.0), group, 0 };
    }
    const Vec3f_64 point = points.Get(leader);
    const bool isHalved = halvings.GetNumberOfValues() > 0;
    const Float64 scale = isHalved ? static_cast<Float64>(Id{ 1 } << MostHalvings) : 1;
    const Int32 spare = isHalved ? MostHalvings - halvings.Get(firsts.Get(group)) : 0;
    return GenerateVec<Id, 3>(
      [&](IdComponent axis)
      {
        const Float64 steps = (point[axis] - Origin[axis]) / Width * scale;
        return Abs(steps) < 0x1p62 ? static_cast<Id>(steps) >> spare << spare
                                   : __builtin_bit_cast(Id, point[axis] + 0.0);
      });
  }
};

/// Halves the bins that hold both ends of a real edge, until they part them. An edge is not real if it is as
/// short as a rounding error, or far shorter than its cell is thick, which is then no worse for losing it.
struct PartThinCells : OneForm<WorkletVisitCellsWithPoints>
{
  using ControlSignature = void(CellSetIn,
                                FieldInPoint firstInBin,
                                AsVector<FieldInPoint>,
                                AtomicArrayInOut halvings,
                                ExecObject hasHalved);
  using ExecutionSignature = void(CellShape, _2, _3, _4, _5);
  Float64 Width;

  VTKMLIKE_EXEC void operator()(CellShapeTagGeneric shape,
                                const auto& bins,
                                const auto& corners,
                                const auto& halvings,
                                const Flag::Pole& hasHalved) const
  {
    const IdComponent count = bins.GetNumberOfComponents();
    Float64 thickness = -1;
    for (IdComponent edge = 0; edge < CountEdges(shape.Id, count); ++edge)
    {
      const IdComponent2 ends = EdgeOf(shape.Id, count, edge);
      if (bins[ends[0]] != bins[ends[1]])
      {
        continue;
      }
      const Vec3f_64 from = corners[ends[0]];
      const Float64 length = RoughLength(corners[ends[1]] - from);
      thickness = thickness < 0 ? RoughThickness(shape.Id, corners) : thickness;
      if (length > 1e-8 * Width + 1e-15 * RoughLength(from) && length > 1e-3 * thickness)
      {
        Int32 needed = 0;
        for (Float64 width = Width; width > length / 6 && needed < MostHalvings; width /= 2)
        {
          ++needed;
        }
        halvings.Max(bins[ends[0]], needed, Relaxed);
        hasHalved.Raise();
      }
    }
  }
};

struct ShownOrNone : WorkletMapField
{
  using ControlSignature = void(FieldIn, WholeArrayIn, FieldOut);

  VTKMLIKE_EXEC void operator()(Id point, const auto& classes, Id& shown) const
  {
    shown = IsHiddenPoint(classes, point) ? -1 : point;
  }
};

/// For each group, the first that shares its bin; or nothing if each is alone. Bins are halved where they
/// would flatten a cell.
std::optional<ArrayHandle<Id>> FindFirsts(const Merging& job,
                                          const FindBin& findBin,
                                          const ArrayHandle<Id>& leaders,
                                          const std::optional<PointGroups>& groups)
{
  const ArrayHandle<Int32> halvings;
  const auto find = [&](const ArrayHandle<Id>& firsts)
  { return FindFirstEquals(Compute<Id3>(findBin, leaders, job.Coordinates, job.Classes, firsts, halvings)); };
  std::optional<ArrayHandle<Id>> firsts = find({});
  if (!firsts || !job.Spared)
  {
    return firsts;
  }
  halvings.AllocateAndFill(leaders.GetNumberOfValues(), 0);
  const Flag hasHalved;
  Invoke(PartThinCells{ {}, findBin.Width }, *job.Spared, groups ? Pick(*firsts, groups->OfPoints) : *firsts,
         Gather(job.Coordinates, job.Used), halvings, hasHalved);
  return hasHalved.IsRaised() ? find(*firsts) : firsts;
}

/// Of the points that take part and are not hidden, since the others may lie anywhere.
Bounds FindBounds(const Merging& job)
{
  const bool takesAll = job.Classes.GetNumberOfValues() == 0 &&
    job.Used.GetNumberOfValues() == job.Coordinates.GetNumberOfValues();
  return FindFiniteBounds(
    takesAll ? job.Coordinates
             : Gather(job.Coordinates, Compute<Id>(ShownOrNone{}, job.Used, job.Classes), Nan64()));
}

/// Whether they are a uniform grid's points, of which no bin can hold two, even after rounding.
bool AreFarApart(const UnknownArrayHandle& coordinates, Float64 width)
{
  const AnyPoints grid = DescribePoints(coordinates);
  const Vec3f_64 least = 2 * width + 1e-9 * Abs(grid.Origin);
  const auto isWide = [&](IdComponent axis)
  { return grid.Dimensions[axis] == 1 || Abs(grid.Spacing[axis]) > least[axis]; };
  return grid.Layout == AnyPoints::Kind::Uniform && isWide(0) && isWide(1) && isWide(2);
}

} // namespace

std::optional<PointGroups> GroupPoints(const Merging& job)
{
  const Bounds box = job.Tolerance == 0 ? Bounds(0, 0, 0, 0, 0, 0) : FindBounds(job);
  const Float64 tolerance =
    job.Tolerance * (job.IsAbsolute ? 1 : Norm(Vec3f_64(box.X.Length(), box.Y.Length(), box.Z.Length())));
  const Float64 width = job.IsFast ? tolerance : 2 * tolerance;
  ArrayHandle<Id> leaders = job.Used;
  std::optional<PointGroups> groups;
  for (IdComponent shift = 0;
       shift < (job.IsFast || tolerance == 0 ? 1 : 8) && !AreFarApart(job.Coordinates, width); ++shift)
  {
    const FindBin findBin{ {}, box.MinCorner() - tolerance * (0.5 + Vec3f_64(CornerOffset(shift))), width };
    if (const std::optional<ArrayHandle<Id>> firsts = FindFirsts(job, findBin, leaders, groups))
    {
      IdArray joined = *firsts;
      leaders = Pick(leaders, DropUnusedPoints(joined, leaders.GetNumberOfValues()));
      groups = { leaders.GetNumberOfValues(),
                 groups ? Pick(joined.AsWide(), groups->OfPoints) : joined.AsWide(), leaders };
    }
  }
  return groups;
}

} // namespace vtkmlike::filter::internal
