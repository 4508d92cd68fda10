// The tree is built from the root down. At each height, every node chooses its box's axes from a sample of
// its cells, grows the box round all of them, and sorts them along the axis that parts them best.
#include "CellSearchBuild.h"

#include <vtkmlike/Atomic.h>
#include <vtkmlike/cont/internal/algorithm/RadixSort.h>

namespace vtkmlike::cont::internal
{

using namespace exec::internal;

namespace
{

constexpr Id SampleSize = 12;

/// A point set's range along a box's axes. It is empty at first, and NaN is passed over.
struct Extent
{
  Vec3f_64 Low = Infinity64();
  Vec3f_64 High = NegativeInfinity64();

  VTKMLIKE_INLINE void Include(const Vec3f_64& along)
  {
    for (IdComponent axis = 0; axis < 3; ++axis)
    {
      Low[axis] = along[axis] < Low[axis] ? along[axis] : Low[axis];
      High[axis] = along[axis] > High[axis] ? along[axis] : High[axis];
    }
  }
  VTKMLIKE_INLINE Vec3f_64 GetSize() const { return High - Low; }
  VTKMLIKE_INLINE Vec3f_64 GetMiddle() const { return (Low + High) / 2; }
  VTKMLIKE_INLINE bool IsBounded() const { return IsFinite(ReduceSum(GetSize())); }
};

/// How a node's cells are sorted: by where their middles lie along one axis of its box, from `Start`.
struct Split
{
  IdComponent Axis;
  Float64 Start;
  Float64 Scale;
};

/// The nodes of one height.
struct Level
{
  AnyCells Cells;
  AnyPoints Points;
  Float64 Margin;
  CellTree Tree;
  int Height;
  TurnedBox* Boxes;
  Split* Splits;

  VTKMLIKE_INLINE Extent Measure(Id cell, const TurnedBox& box) const
  {
    const AnyIds ids = Cells.GetIndices(cell);
    Extent extent;
    for (IdComponent i = 0; i < ids.Count; ++i)
    {
      extent.Include(box.Project(Points.Get(ids[i])));
    }
    return extent;
  }
};

struct ChooseAxes : Level
{
  struct Choice
  {
    TurnedBox Box;
    Split Cut;
    Float64 Volume;
  };

  VTKMLIKE_EXEC void operator()(Id run) const
  {
    const Id first = run * CellTree::SpanOf(Height);
    const Id count = Min(CellTree::SpanOf(Height), Tree.Count - first);
    const Choice plain = Judge({ { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } }, first, count);
    const Choice turned = Judge(FindOwnAxes(Tree.Order[first + count / 2]), first, count);
    const Choice& better = turned.Volume < plain.Volume ? turned : plain;
    Boxes[Tree.NodeAt(first, Height)] = better.Box;
    Splits[run] = better.Cut;
  }

  /// Along a cell's length, across it, and through its thickness. They are NaN if it has no length.
  VTKMLIKE_INLINE Vec<Vec3f_64, 3> FindOwnAxes(Id cell) const
  {
    const AnyIds ids = Cells.GetIndices(cell);
    const auto findLongest = [&](const auto& ofChord)
    {
      Vec3f_64 longest(0);
      for (IdComponent i = 1; i < ids.Count; ++i)
      {
        const Vec3f_64 vector = ofChord(Points.Get(ids[i]) - Points.Get(ids[0]));
        longest = MagnitudeSquared(vector) > MagnitudeSquared(longest) ? vector : longest;
      }
      return longest;
    };
    const auto toUnit = [](const Vec3f_64& vector) { return vector / Sqrt(MagnitudeSquared(vector)); };
    const Vec3f_64 along = toUnit(findLongest([](const Vec3f_64& chord) { return chord; }));
    Vec3f_64 normal = findLongest([&](const Vec3f_64& chord) { return Cross(along, chord); });
    if (DimensionOf(Cells.GetCellShape(cell).Id) < 2 || normal == Vec3f_64(0))
    {
      normal = Cross(along, Abs(along[0]) < 0.5 ? Vec3f_64(1, 0, 0) : Vec3f_64(0, 1, 0));
    }
    const Vec3f_64 across = toUnit(Cross(normal, along));
    return { along, across, Cross(along, across) };
  }

  /// The box is still empty. The volume is that round the sample, and is not finite if the axes are no use.
  VTKMLIKE_INLINE Choice Judge(const Vec<Vec3f_64, 3>& axes, Id first, Id count) const
  {
    Extent all;
    Extent middles;
    Vec3f_64 sizes(0);
    Choice choice{ { axes, all.Low, all.High }, {}, 0 };
    const Id samples = Min(count, +SampleSize);
    for (Id i = 0; i < samples; ++i)
    {
      const Extent one = Measure(Tree.Order[first + i * (count - 1) / Max(samples - 1, Id{ 1 })], choice.Box);
      if (one.IsBounded())
      {
        all.Include(one.Low);
        all.Include(one.High);
        middles.Include(one.GetMiddle());
        sizes += one.GetSize();
      }
    }
    // With this, flat sets can be compared too, and rounding errors count for nothing.
    const Float64 least = 1e-12 * ReduceSum(all.GetSize());
    choice.Volume = all.IsBounded() ? ReduceProduct(all.GetSize() + least) : Infinity64();

    // The quarters overlap least along the axis on which the cells spread over the most times their own size.
    const Vec3f_64 spread = middles.GetSize();
    const Vec3f_64 merit = spread / (sizes + 1e3 * least);
    const IdComponent axis =
      merit[0] >= merit[1] && merit[0] >= merit[2] ? 0 : (merit[1] >= merit[2] ? 1 : 2);
    choice.Cut = { axis, middles.Low[axis], 1 / spread[axis] };
    return choice;
  }
};

/// Grows a node's box round one of its cells, and gives the cell its key.
struct Enclose : Level
{
  UInt64* Keys;

  VTKMLIKE_EXEC void operator()(Id place) const
  {
    const Id cell = Tree.Order[place];
    TurnedBox& box = Boxes[Tree.NodeAt(place, Height)];
    const Extent extent = Measure(cell, box);
    if (extent.IsBounded())
    {
      const Vec3f_64 room = FindRoom(cell, extent);
      for (IdComponent axis = 0; axis < 3; ++axis)
      {
        // Unlike a sum, a minimum is the same in any order.
        AtomicMin(&box.Low[axis], extent.Low[axis] - room[axis], MemoryOrder::Relaxed);
        AtomicMax(&box.High[axis], extent.High[axis] + room[axis], MemoryOrder::Relaxed);
      }
    }

    // The sample's range becomes -1/2 to 1/2, and the whole line is squeezed to between -1 and 1.
    const Id run = place >> 2 * Height;
    const Split split = Splits[run];
    const Float64 along = (extent.GetMiddle()[split.Axis] - split.Start) * split.Scale - 0.5;
    const int bits = Min(2 * Height + 8, 32);
    const Id steps = Id{ 1 } << bits;
    const Id step = FloorWithin((along / (1 + Abs(along)) + 1) / 2 * static_cast<Float64>(steps), steps - 1);
    Keys[place] = static_cast<UInt64>(run * steps + step);
  }

  /// How far outside its extent the cell may be found: by the tolerance, the margin and rounding.
  VTKMLIKE_INLINE Vec3f_64 FindRoom(Id cell, const Extent& extent) const
  {
    const UInt8 shape = Cells.GetCellShape(cell).Id;
    Vec3f_64 room =
      8 * CellTolerance * extent.GetSize() + 1e-15 * (RoughLength(extent.Low) + RoughLength(extent.High));
    if (DimensionOf(shape) < 3)
    {
      const AnyIds ids = Cells.GetIndices(cell);
      const CellReach reach(AtPoints<AnyPoints>{ Points, ids });
      room += reach.Slack + reach.GetMargin(shape, Margin);
    }
    return room;
  }
};

} // namespace

BuiltTree BuildTree(DeviceAdapterId device, const CellSearch& mesh)
{
  const Id cells = mesh.Cells.Count;
  BuiltTree built;
  while (CellTree::SpanOf(built.Height) < cells)
  {
    ++built.Height;
  }
  Step launch(device, "CellLocatorGeneral");
  built.Order = Generate(launch, cells, Identity{});
  Id* const order = ToUpdate(launch, built.Order).GetArray();
  const CellTree tree{ cells, built.Height, nullptr, order };
  Level level{ mesh.Cells,
               mesh.Points,
               mesh.Margin,
               tree,
               built.Height,
               ToWrite(launch, built.Boxes, tree.NodeAt(cells - 1, 1) + 1).GetArray(),
               Scratch<Split>(launch, DivideUp(cells, CellTree::SpanOf(1))) };
  auto* const keys = Scratch<UInt64>(launch, cells);
  for (; level.Height > 0; --level.Height)
  {
    Step round(device, launch.GetName());
    ForEach(round, DivideUp(cells, CellTree::SpanOf(level.Height)), ChooseAxes{ level });
    ForEach(round, cells, Enclose{ level, keys });
    if (level.Height > 1)
    {
      RadixSort(round, cells, keys, false, order, sizeof(Id));
    }
  }
  return built;
}

} // namespace vtkmlike::cont::internal
