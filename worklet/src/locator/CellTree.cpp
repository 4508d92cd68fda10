// The tree is built from the root down. At each height, every node chooses its box's axes from a sample of
// its cells, grows the box round all of them, and sorts them along the axis that parts them best.
#include "SearchedMesh.h"

#include <vtkmlike/cont/Algorithm.h>
#include <vtkmlike/cont/Invoker.h>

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

/// The extent of a cell's points along a box's axes.
VTKMLIKE_INLINE Extent Measure(const CellSearch& mesh, Id cell, const TurnedBox& box)
{
  const AnyIds ids = mesh.Cells.GetIndices(cell);
  Extent extent;
  for (IdComponent i = 0; i < ids.Count; ++i)
  {
    extent.Include(box.Project(mesh.Points.Get(ids[i])));
  }
  return extent;
}

/// The base of the worklets that build the nodes of one height. A node's *run* is its number among those.
struct AtHeight : SearchWorklet
{
  int Height;
};

struct ChooseAxes : AtHeight
{
  using ControlSignature = void(FieldIn run, ExecObject mesh, WholeArrayOut boxes, FieldOut split);

  struct Choice
  {
    TurnedBox Box;
    Split Cut;
    Float64 Volume;
  };

  template <typename Boxes>
  VTKMLIKE_EXEC void operator()(Id run, const CellSearch& mesh, const Boxes& boxes, Split& split) const
  {
    const Id first = run * CellTree::SpanOf(Height);
    const Id count = Min(CellTree::SpanOf(Height), mesh.Tree.Count - first);
    const Choice plain = Judge(mesh, { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } }, first, count);
    const Choice turned =
      Judge(mesh, FindOwnAxes(mesh, mesh.Tree.Order.Get(first + count / 2)), first, count);
    const Choice& better = turned.Volume < plain.Volume ? turned : plain;
    boxes.Set(mesh.Tree.NodeAt(first, Height), better.Box);
    split = better.Cut;
  }

  /// Along a cell's length, across it, and through its thickness. They are NaN if it has no length.
  VTKMLIKE_INLINE static Vec<Vec3f_64, 3> FindOwnAxes(const CellSearch& mesh, Id cell)
  {
    const AnyIds ids = mesh.Cells.GetIndices(cell);
    const auto findLongest = [&](const auto& ofChord)
    {
      Vec3f_64 longest(0);
      for (IdComponent i = 1; i < ids.Count; ++i)
      {
        const Vec3f_64 vector = ofChord(mesh.Points.Get(ids[i]) - mesh.Points.Get(ids[0]));
        longest = MagnitudeSquared(vector) > MagnitudeSquared(longest) ? vector : longest;
      }
      return longest;
    };
    const auto toUnit = [](const Vec3f_64& vector) { return vector / Sqrt(MagnitudeSquared(vector)); };
    const Vec3f_64 along = toUnit(findLongest([](const Vec3f_64& chord) { return chord; }));
    Vec3f_64 normal = findLongest([&](const Vec3f_64& chord) { return Cross(along, chord); });
    if (DimensionOf(mesh.Cells.GetCellShape(cell).Id) < 2 || normal == Vec3f_64(0))
    {
      normal = Cross(along, Abs(along[0]) < 0.5 ? Vec3f_64(1, 0, 0) : Vec3f_64(0, 1, 0));
    }
    const Vec3f_64 across = toUnit(Cross(normal, along));
    return { along, across, Cross(along, across) };
  }

  /// Rates a choice of axes for the `count` cells from `first`. The result's box is still empty. Its volume
  /// is that of a box round a sample of the cells, and is not finite if the axes are of no use.
  VTKMLIKE_INLINE static Choice Judge(const CellSearch& mesh,
                                      const Vec<Vec3f_64, 3>& axes,
                                      Id first,
                                      Id count)
  {
    Extent all;
    Extent middles;
    Vec3f_64 sizes(0);
    Choice choice{ { axes, all.Low, all.High }, {}, 0 };
    const Id samples = Min(count, +SampleSize);
    for (Id i = 0; i < samples; ++i)
    {
      const Extent one =
        Measure(mesh, mesh.Tree.Order.Get(first + i * (count - 1) / Max(samples - 1, Id{ 1 })), choice.Box);
      if (one.IsBounded())
      {
        all.Include(one.Low);
        all.Include(one.High);
        middles.Include(one.GetMiddle());
        sizes += one.GetSize();
      }
    }
    // Adding this to each side lets flat sets be compared too, and hides rounding errors.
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

/// Grows a node's limits round one of its cells, and gives the cell its key. The limits are six numbers for
/// each run: the box's low corner, and its high corner negated.
struct Enclose : AtHeight
{
  using ControlSignature = void(FieldIn place,
                                ExecObject mesh,
                                WholeArrayIn boxes,
                                WholeArrayIn splits,
                                AtomicArrayInOut limits,
                                FieldOut key);

  template <typename Boxes, typename Splits, typename Atomics>
  VTKMLIKE_EXEC void operator()(Id place,
                                const CellSearch& mesh,
                                const Boxes& boxes,
                                const Splits& splits,
                                const Atomics& limits,
                                UInt64& key) const
  {
    const Id cell = mesh.Tree.Order.Get(place);
    const Id run = place >> 2 * Height;
    const Extent extent = Measure(mesh, cell, boxes.Get(mesh.Tree.NodeAt(place, Height)));
    if (extent.IsBounded())
    {
      const Vec3f_64 room = FindRoom(mesh, cell, extent);
      for (IdComponent axis = 0; axis < 3; ++axis)
      {
        // Unlike a sum, a minimum is the same in any order.
        limits.Min(6 * run + axis, extent.Low[axis] - room[axis], MemoryOrder::Relaxed);
        limits.Min(6 * run + 3 + axis, -(extent.High[axis] + room[axis]), MemoryOrder::Relaxed);
      }
    }

    // The sample's range becomes -1/2 to 1/2, and the whole line is squeezed to between -1 and 1.
    const Split split = splits.Get(run);
    const Float64 along = (extent.GetMiddle()[split.Axis] - split.Start) * split.Scale - 0.5;
    const int bits = Min(2 * Height + 8, 32);
    const Id steps = Id{ 1 } << bits;
    const Id step = FloorWithin((along / (1 + Abs(along)) + 1) / 2 * static_cast<Float64>(steps), steps - 1);
    key = static_cast<UInt64>(run * steps + step);
  }

  /// How far outside its extent the cell may be found: by the tolerance, the margin and rounding.
  VTKMLIKE_INLINE static Vec3f_64 FindRoom(const CellSearch& mesh, Id cell, const Extent& extent)
  {
    const UInt8 shape = mesh.Cells.GetCellShape(cell).Id;
    Vec3f_64 room =
      8 * CellTolerance * extent.GetSize() + 1e-15 * (RoughLength(extent.Low) + RoughLength(extent.High));
    if (DimensionOf(shape) < 3)
    {
      const AnyIds ids = mesh.Cells.GetIndices(cell);
      const CellReach reach(AtPoints<AnyPoints>{ mesh.Points, ids });
      room += reach.Slack + reach.GetMargin(shape, mesh.Margin);
    }
    return room;
  }
};

struct StoreLimits : AtHeight
{
  using ControlSignature = void(FieldIn run, ExecObject mesh, WholeArrayIn limits, WholeArrayInOut boxes);

  template <typename Limits, typename Boxes>
  VTKMLIKE_EXEC void operator()(Id run,
                                const CellSearch& mesh,
                                const Limits& limits,
                                const Boxes& boxes) const
  {
    const auto corner = [&](Id first)
    { return Vec3f_64(limits.Get(first), limits.Get(first + 1), limits.Get(first + 2)); };
    const Id node = mesh.Tree.NodeAt(run * CellTree::SpanOf(Height), Height);
    boxes.Set(node, { boxes.Get(node).Axes, corner(6 * run), -corner(6 * run + 3) });
  }
};

} // namespace

SearchedMesh WithTree(DeviceAdapterId device, SearchedMesh mesh)
{
  const Invoker invoke(device);
  CellTree& tree = mesh.Search.Tree;
  mesh.Search.Uses = CellSearch::Method::Tree;
  tree.Count = mesh.Cells.GetNumberOfCells();
  tree.Height = 1;
  while (CellTree::SpanOf(tree.Height) < tree.Count)
  {
    ++tree.Height;
  }
  Algorithm::Copy(device, ArrayHandleIndex(tree.Count), mesh.Order);
  const ArrayHandle<TurnedBox> boxes;
  boxes.Allocate(tree.NodeAt(tree.Count - 1, 1) + 1);
  for (AtHeight level{ {}, tree.Height }; level.Height > 0; --level.Height)
  {
    const ArrayHandleIndex runs(DivideUp(tree.Count, CellTree::SpanOf(level.Height)));
    const ArrayHandle<Split> splits;
    const ArrayHandle<Float64> limits;
    const ArrayHandle<UInt64> keys;
    limits.AllocateAndFill(6 * runs.GetNumberOfValues(), Infinity64());
    invoke(ChooseAxes{ level }, runs, mesh, boxes, splits);
    invoke(Enclose{ level }, ArrayHandleIndex(tree.Count), mesh, boxes, splits, limits, keys);
    invoke(StoreLimits{ level }, runs, mesh, limits, boxes);
    if (level.Height > 1)
    {
      Algorithm::SortByKey(device, keys, mesh.Order);
    }
  }
  mesh.Boxes = boxes;
  return mesh;
}

} // namespace vtkmlike::cont::internal
