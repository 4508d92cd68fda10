#include "Tracer.h"

#include "../FieldMaps.h"

namespace vtkmlike::filter::internal
{

namespace
{

struct IsOfDimension : WorkletMapField
{
  using ControlSignature = void(FieldIn cell, WholeCellSetIn<> cells, FieldOut);

  IdComponent Dimension;

  VTKMLIKE_EXEC void operator()(Id cell, const AnyCells& cells, UInt8& has) const
  {
    has = DimensionOf(cells.GetCellShape(cell).Id) == Dimension;
  }
};

struct IsOnItsWay : WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldOut);

  VTKMLIKE_EXEC void operator()(const Walker& walker, UInt8& is) const { is = walker.End == Ending::None; }
};

/// Which cells each stepper gets.
struct Ground
{
  /// It is empty if the volume's stepper gets all.
  ArrayHandle<Id> Solids;
  bool HasVolume;
  bool HasSurface;
  bool AreAllSolid;
};

Ground SurveyGround(const Terrain& terrain)
{
  // Unless the shapes are listed, the first cell stands for all.
  const cont::CellSet& cells = terrain.Cells;
  const bool areListed = cells.GetData().Layout == CellData::Kind::Explicit;
  const ArrayHandleIndex differing(areListed ? cells.GetNumberOfCells() : Id{ cells.GetNumberOfCells() > 0 });
  const auto find = [&](int dimension) {
    return FindWhere(IsOfDimension{ {}, dimension }, differing, cells);
  };
  const ArrayHandle<Id> solids = find(3);
  const bool areAllSolid = solids.GetNumberOfValues() == differing.GetNumberOfValues();
  const bool hasSurface =
    !areAllSolid && find(2).GetNumberOfValues() > 0 && !IsAxisAligned(cells, terrain.Coordinates.GetData());
  const ArrayHandle<Id> chosen = areAllSolid ? ArrayHandle<Id>() : solids;
  return { chosen, solids.GetNumberOfValues() > 0 || !hasSurface, hasSurface, areAllSolid };
}

/// Whether two meshes with as many points and cells differ in one of each.
struct MeshesDiffer : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn,
                                AsPoint<WholeArrayIn>,
                                AsPoint<WholeArrayIn>,
                                WholeCellSetIn<>,
                                WholeCellSetIn<>,
                                ExecObject,
                                ExecObject,
                                FieldOut);

  /// How many of each are compared. With `AreGrids`, the points are those on a diagonal.
  Id Points;
  Id Cells;
  Id Classes;
  bool AreGrids;

  VTKMLIKE_EXEC void operator()(Id index,
                                const AnyPoints& points,
                                const AnyPoints& otherPoints,
                                const AnyCells& cells,
                                const AnyCells& otherCells,
                                const Flow& flow,
                                const Flow& otherFlow,
                                UInt8& differ) const
  {
    bool isSame = index >= Classes || flow.GetKind(index) == otherFlow.GetKind(index);
    if (index < Points)
    {
      const Id point =
        AreGrids ? Dot(Min(Id3(index), points.Dimensions - 1), DenseStrides(points.Dimensions)) : index;
      const Vec3f_64 place = AnyPoints::GetSlowly(points, point);
      const Vec3f_64 other = AnyPoints::GetSlowly(otherPoints, point);
      isSame = isSame && (place == other || (IsNan(ReduceSum(place)) && IsNan(ReduceSum(other))));
    }
    if (index < Cells)
    {
      const AnyIds ids = cells.GetIndices(index);
      const AnyIds others = otherCells.GetIndices(index);
      isSame = isSame && ids.Count == others.Count &&
        cells.GetCellShape(index).Id == otherCells.GetCellShape(index).Id;
      for (IdComponent i = 0; isSame && i < ids.Count; ++i)
      {
        isSame = ids[i] == others[i];
      }
    }
    differ = !isSame;
  }
};

/// What the two share, or what a grid's extents or axes settle, is not read.
bool HaveSameMesh(const Terrain& a, const Terrain& b)
{
  const Id points = a.Cells.GetNumberOfPoints();
  const Id cells = a.Cells.GetNumberOfCells();
  if (points != b.Cells.GetNumberOfPoints() || cells != b.Cells.GetNumberOfCells() ||
      a.Field.IsInCells != b.Field.IsInCells)
  {
    return false;
  }
  const UnknownArrayHandle& here = a.Coordinates.GetData();
  const UnknownArrayHandle& there = b.Coordinates.GetData();
  const AnyPoints grid = DescribePoints(here);
  const AnyPoints otherGrid = DescribePoints(there);
  const bool areGrids = grid.HasAxes() && otherGrid.HasAxes() && grid.Dimensions == otherGrid.Dimensions;
  const Id diagonal = Min(points, Max(Max(grid.Dimensions[0], grid.Dimensions[1]), grid.Dimensions[2]));
  const CellData& own = a.Cells.GetData();
  const CellData& other = b.Cells.GetData();
  const bool shareCells = &own == &other ||
    (own.Rank > 0 && own.Rank == other.Rank && own.Points == other.Points && !own.IsSelected &&
     !other.IsSelected);
  const MeshesDiffer differ{ {},
                             &here.GetErased() == &there.GetErased() ? 0 : (areGrids ? diagonal : points),
                             shareCells ? 0 : cells,
                             Max(a.Field.Kinds.GetNumberOfValues(), b.Field.Kinds.GetNumberOfValues()),
                             areGrids };
  const ArrayHandleIndex items(Max(Max(differ.Points, differ.Cells), differ.Classes));
  return items.GetNumberOfValues() == 0 ||
    FindWhere(differ, items, here, there, a.Cells, b.Cells, a.Field, b.Field).GetNumberOfValues() == 0;
}

} // namespace

Tracer::Tracer(const Terrain& terrain)
  : Land(terrain)
{
  const Ground ground = SurveyGround(terrain);
  const Ground later = terrain.Later ? SurveyGround(*terrain.Later) : ground;
  if (terrain.Later && (!ground.HasVolume || !later.HasVolume))
  {
    throw cont::ErrorFilterExecution(
      "An unsteady flow on a surface needs the same points, cells and ghost marks "
      "at both times, and its field on the points at both or on the cells.");
  }
  HasFlatCells = !ground.AreAllSolid;
  if (ground.HasVolume)
  {
    Steppers.push_back(EnterVolume(terrain, ground.Solids, later.Solids));
  }
  if (ground.HasSurface && !terrain.Later)
  {
    Steppers.push_back(EnterSurface(terrain));
  }
}

void Tracer::Start(const ArrayHandle<Walker>& walkers) const
{
  for (const Stepper& stepper : Steppers)
  {
    stepper.Start(walkers);
  }
}

void Tracer::Advance(const Round& round) const
{
  for (const Stepper& stepper : Steppers)
  {
    stepper.Advance(round);
  }
}

Terrain MakeTerrain(const DataSet& data, Id coordinates, const cont::Field& velocity, const Rules& rules)
{
  const cont::CellSet& cells = data.GetCellSet();
  const cont::CoordinateSystem points = data.GetCoordinateSystem(coordinates);
  const FlowField field(Invoke.GetDevice(), data, velocity);
  return { {}, cells, points, field, rules };
}

Terrain JoinTimes(Terrain previous, const Terrain& next)
{
  if (HaveSameMesh(previous, next))
  {
    previous.Field.Later = next.Field.Velocities;
  }
  else
  {
    previous.Later = std::make_shared<const Terrain>(next);
  }
  return previous;
}

ArrayHandle<Id> FindMoving(const ArrayHandle<Walker>& walkers)
{
  return FindWhere(IsOnItsWay{}, walkers);
}

} // namespace vtkmlike::filter::internal

namespace vtkmlike::filter::flow
{

const cont::Field& FilterFlow::RequireVelocity(const cont::DataSet& input) const
{
  const cont::Field& active = GetFieldFromDataSet(input);
  return RequireField(input, active.IsCellField() ? Association::Cells : Association::Points,
                      active.GetData().GetNumberOfComponentsFlat() == 2 ? 2 : 3);
}

void FilterFlow::PassFieldsOfAll(const cont::PartitionedDataSet& input,
                                 cont::PartitionedDataSet& result) const
{
  for (IdComponent index = 0; index < input.GetNumberOfFields(); ++index)
  {
    const cont::Field& field = input.GetField(index);
    if (GetFieldsToPass().IsFieldSelected(field) &&
        (field.GetAssociation() == Association::Global ||
         result.GetNumberOfPartitions() == input.GetNumberOfPartitions()))
    {
      result.AddField(field);
    }
  }
}

} // namespace vtkmlike::filter::flow
