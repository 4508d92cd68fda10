#include "../FirstEquals.h"
#include "../Ghosts.h"
#include "../Reals.h"
#include "../SortedKeys.h"
#include <vtkmlike/exec/internal/Bins.h>
#include <vtkmlike/filter/geometry_refinement/Triangulate.h>
#include <vtkmlike/filter/geometry_refinement/VertexClustering.h>

namespace vtkmlike::filter::geometry_refinement
{

using namespace filter::internal;

namespace
{

struct FindClusterKey : OneForm<WorkletMapField>
{
  using ControlSignature = void(AsPoint<FieldIn>, WholeArrayIn classes, FieldOut);
  using ExecutionSignature = _3(WorkIndex, _1, _2);
  exec::internal::Bins Grid;

  VTKMLIKE_EXEC Id operator()(Id index, const Vec3f_64& point, const Classes& classes) const
  {
    const bool isFinite = IsFinite(point[0]) && IsFinite(point[1]) && IsFinite(point[2]);
    return isFinite && !IsHiddenPoint(classes, index) ? Grid.Flatten(Grid.Find(point)) + 1 : 0;
  }
};

/// A point that is in no cluster gets -1.
struct NoteCluster : WorkletMapField
{
  using ControlSignature = void(FieldIn member, WholeArrayIn before, WholeArrayOut clusters);
  using ExecutionSignature = void(WorkIndex, _1, _2, _3);

  VTKMLIKE_EXEC void operator()(Id place, Id member, const auto& before, const auto& clusters) const
  {
    clusters.Set(member, before.Get(place + 1) - 1);
  }
};

struct TakeMiddleMember : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, WholeArrayIn starts, WholeArrayIn members, FieldOut);

  VTKMLIKE_EXEC void operator()(Id cluster, const auto& starts, const auto& members, Id& point) const
  {
    point = members.Get(starts.Get(cluster) + CountMembers(starts, cluster, members.GetNumberOfValues()) / 2);
  }
};

struct KeepSpanningTriangle : OneForm<WorkletVisitCellsWithPoints>
{
  using ControlSignature = void(CellSetIn, WholeArrayIn clusters, CellsOut);
  using ExecutionSignature = void(InputIndex, PointIndices, _2, _3);

  VTKMLIKE_EXEC void operator()(Id cell,
                                const AnyIds& ids,
                                const auto& clusters,
                                exec::CellWriter& writer) const
  {
    Id3 own(clusters.Get(ids[0]), clusters.Get(ids[1]), clusters.Get(ids[2]));
    while (own[0] > Min(own[1], own[2]))
    {
      own = Id3(own[1], own[2], own[0]);
    }
    if (own[0] >= 0 && own[0] != own[1] && own[1] != own[2] && own[2] != own[0])
    {
      writer.Make(CELL_SHAPE_TRIANGLE, cell, own[0], own[1], own[2]);
    }
  }
};

struct TakeTriangleCorners : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn triangle, WholeArrayIn ids, FieldOut);

  VTKMLIKE_EXEC void operator()(Id triangle, const auto& ids, Id3& corners) const
  {
    corners = Id3(ids.Get(3 * triangle), ids.Get(3 * triangle + 1), ids.Get(3 * triangle + 2));
  }
};

struct IsFirstOfTwins : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn first, FieldOut);
  using ExecutionSignature = _2(WorkIndex, _1);

  VTKMLIKE_EXEC bool operator()(Id triangle, Id first) const { return triangle == first; }
};

exec::internal::Bins SpanPoints(const UnknownArrayHandle& coordinates,
                                const ArrayHandle<UInt8>& classes,
                                const Id3& divisions)
{
  const std::vector<Range> ranges = FindFiniteRanges(
    classes.GetNumberOfValues() > 0
      ? Gather(coordinates, FindFlagged(FlagBits(classes, PointClassification::Hidden, true)))
      : coordinates);
  exec::internal::Bins bins{ .Counts = divisions };
  for (IdComponent axis = 0; const Range& range : ranges)
  {
    if (range.Max > range.Min)
    {
      bins.Origin[axis] = range.Min;
      // The scale is rounded up, so that a point on a border is in the bin above it.
      bins.Scale[axis] = static_cast<Float64>(divisions[axis]) / range.Length() * (1 + 0x1p-51);
    }
    ++axis;
  }
  return bins;
}

/// Fills `clusters` with each point's, and returns the point that stands for each.
ArrayHandle<Id> ClusterPoints(const ArrayHandle<Id>& keys, const IdArray& clusters)
{
  const ArrayHandle<Id> members = CountUp(keys.GetNumberOfValues());
  SortByKey(keys, members);
  const ArrayHandle<UInt8> flags = FlagFirstOfKeys(keys);
  const ArrayHandle<Id> before;
  const Id count = ToOffsets(flags, before);
  clusters.Allocate(members.GetNumberOfValues());
  Invoke(NoteCluster{}, members, before, clusters);
  return Compute<Id>(TakeMiddleMember{}, ArrayHandleIndex(count), FindFlagged(flags), members);
}

/// Twins have the same corners in the same order, since each triangle starts at its lowest.
void DropTwins(MadeCells& triangles)
{
  const ArrayHandleIndex all(triangles.Data.CellCount);
  if (const auto firsts =
        FindFirstEquals(Compute<Id3>(TakeTriangleCorners{}, all, triangles.Data.Connectivity)))
  {
    KeepFlagged(triangles, Compute<UInt8>(IsFirstOfTwins{}, *firsts));
  }
}

} // namespace

DataSet VertexClustering::DoExecute(const DataSet& input)
{
  if (Clamp(NumberOfDivisions, Id3(1), Id3(1 << 20)) != NumberOfDivisions)
  {
    throw cont::ErrorFilterExecution("Vertex clustering needs from 1 to 2^20 divisions along each axis.");
  }
  RequireDimension(input.GetCellSet(), 2, "flat cells");
  const UnknownArrayHandle coordinates = GetCoordinates(input);
  const ArrayHandle<UInt8> classes = cont::ClassifyPoints(input);
  const FindClusterKey find{ {}, SpanPoints(coordinates, classes, NumberOfDivisions) };
  const IdArray clusters = IdArray::UpTo(input.GetNumberOfPoints());
  const ArrayHandle<Id> kept = ClusterPoints(Compute<Id>(find, coordinates, classes), clusters);

  Triangulate triangulate;
  static_cast<Filter&>(triangulate) = *this;
  const DataSet fine = input.GetNumberOfCells() > 0 ? triangulate.Execute(input) : input;
  const cont::CellSet& triangles = fine.GetCellSet();
  MadeCells coarse =
    MakeCells(kept.GetNumberOfValues(), CELL_SHAPE_TRIANGLE, KeepSpanningTriangle{}, triangles, clusters);
  DropTwins(coarse);
  const MapFields maps{ coarse.Sources, kept };
  return CreateResult(fine, coarse.Over(kept.GetNumberOfValues()), maps);
}

} // namespace vtkmlike::filter::geometry_refinement
