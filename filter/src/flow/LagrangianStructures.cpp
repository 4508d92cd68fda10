#include "../Elementary.h"
#include "../FieldMaps.h"
#include "../Gradients.h"
#include "../Reals.h"
#include "Crossing.h"
#include <vtkmlike/cont/ArrayCopy.h>
#include <vtkmlike/cont/internal/DataSetBuilder.h>
#include <vtkmlike/filter/flow/LagrangianStructures.h>

namespace vtkmlike::filter::flow
{

using namespace filter::internal;

namespace
{

/// At first the points, and then where they end up.
using FlowMap = ArrayHandle<Vec3f_64>;

struct LeaveMap : WorkletMapField
{
  using ControlSignature = void(FieldIn index, WholeArrayIn map, FieldOut);

  Rules Limits;
  Float64 Sign;
  Id First;

  VTKMLIKE_EXEC void operator()(Id index, const FlowMap::ReadPortalType& map, Walker& walker) const
  {
    walker = Limits.MakeWalker(Particle(map.Get(First + index), 0), Sign);
  }
};

struct EnterMap : WorkletMapField
{
  using ControlSignature = void(FieldIn walker, WholeArrayInOut map);
  using ExecutionSignature = void(WorkIndex, _1, _2);

  Id First;

  VTKMLIKE_EXEC void operator()(Id index, const Walker& walker, const FlowMap::WritePortalType& map) const
  {
    map.Set(First + index, walker.Position);
  }
};

/// A walker is several times as large as its point's data, so the points go in batches. Each takes all its
/// steps in one launch, where neighbours read the same cells.
void MapWhole(const Tracer& tracer, Float64 sign, const FlowMap& map)
{
  const Rules& rules = tracer.Land.Limits;
  const Id points = map.GetNumberOfValues();
  const Id batch = Clamp(points / 3 + 1, 512, 1 << 23);
  for (Id first = 0; first < points; first += batch)
  {
    Round round;
    round.Walkers =
      Compute<Walker>(LeaveMap{ {}, rules, sign, first }, ArrayHandleIndex(Min(batch, points - first)), map);
    tracer.Start(round.Walkers);
    round.Active = FindMoving(round.Walkers);
    round.Done = 0;
    round.Room = rules.MostSteps;
    tracer.Advance(round);
    Invoke(EnterMap{ {}, first }, round.Walkers, map);
  }
}

/// Collective.
void MapAcross(const Crossing& crossing, Float64 sign, const std::vector<FlowMap>& maps)
{
  constexpr std::size_t batch = 1 << 18;
  auto map = maps.begin();
  for (Id next = 0; crossing.IsAny(map != maps.end());)
  {
    std::vector<Vec3f_64*> places;
    std::vector<Traveller> travellers;
    while (map != maps.end() && places.size() < batch)
    {
      const FlowMap::WritePortalType portal = map->WritePortal();
      for (; next < portal.GetNumberOfValues() && places.size() < batch; ++next)
      {
        places.push_back(portal.GetArray() + next);
        travellers.push_back({ crossing.Limits.MakeWalker(Particle(*places.back(), 0), sign) });
      }
      if (next == portal.GetNumberOfValues())
      {
        ++map;
        next = 0;
      }
    }
    for (auto place = places.begin(); const Traveller& one : crossing.Trace(std::move(travellers)))
    {
      **place++ = one.Who.Position;
    }
  }
}

struct FindExponent : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn point,
                                AsVector<WholeArrayIn> map,
                                AsPoint<WholeArrayIn>,
                                WholeCellSetIn<>,
                                WholeCellSetIn<Point, Cell>,
                                WholeArrayIn classes,
                                RealOut);

  Float64 Time;

  /// The greatest eigenvalue of the matrix of the slopes' dot products, by the cosine formula for a cubic.
  VTKMLIKE_INLINE static Float64 FindSquaredStretch(const Slopes<Vec3f_64>& of)
  {
    const Vec3f_64 squares(MagnitudeSquared(of[0]), MagnitudeSquared(of[1]), MagnitudeSquared(of[2]));
    const Float64 mean = ReduceSum(squares) / 3;
    // Less its mean on the diagonal, and in units of that. Each entry off it lies opposite that axis.
    const Vec3f_64 on = squares / mean - 1.0;
    const Vec3f_64 off = Vec3f_64(Dot(of[1], of[2]), Dot(of[2], of[0]), Dot(of[0], of[1])) / mean;
    const Float64 spread = Sqrt((MagnitudeSquared(on) + 2 * MagnitudeSquared(off)) / 6);
    if (!(spread > 1e-20))
    {
      return mean;
    }
    const Float64 determinant = ReduceProduct(on) + 2 * ReduceProduct(off) - Dot(on, off * off);
    return mean *
      (1 +
       2 * spread *
         elementary::Cos(elementary::ACos(Clamp(determinant / (2 * spread * spread * spread), -1, 1)) / 3));
  }

  VTKMLIKE_EXEC void operator()(Id point,
                                const ArrayPortalAny<Vec3f_64>& map,
                                const ArrayPortalAny<Vec3f_64>& points,
                                const AnyCells& cells,
                                const AnyLinks& links,
                                const Classes& classes,
                                Float64& exponent) const
  {
    const Float64 squared =
      FindSquaredStretch(PointSlopes<Vec3f_64>{ cells, links, points, map, classes }.At(point));
    exponent = squared == 0 ? 0 : elementary::Log(squared) / (2 * Time);
  }
};

/// The points at which the exponents are found, and the cells that give their neighbours.
struct Samples
{
  cont::CellSet Cells;
  UnknownArrayHandle Points;
  ArrayHandle<UInt8> Hidden;
  /// For an auxiliary grid, the result's coordinates. Its `Points` are doubles, so that rounding moves none
  /// out of the mesh.
  std::optional<cont::CoordinateSystem> Rounded;
};

Samples LayGrid(const UnknownArrayHandle& coordinates, Id3 points)
{
  const Bounds box = FindFiniteBounds(coordinates);
  Vec3f_64 origin(0);
  Vec3f_64 spacing(1);
  for (IdComponent axis = 0; axis < 3 && box.IsNonEmpty(); ++axis)
  {
    const Float64 length = box.MaxCorner()[axis] - box.MinCorner()[axis];
    points[axis] = length > 0 ? points[axis] : 1;
    origin[axis] = box.MinCorner()[axis] + (points[axis] > 1 ? 0 : length / 2);
    spacing[axis] = points[axis] > 1 ? length / static_cast<Float64>(points[axis] - 1) : 1;
  }
  points = box.IsNonEmpty() ? points : Id3(0);
  Samples grid;
  grid.Points = cont::ArrayHandleUniformPointCoordinatesOf<Float64>(points, origin, spacing);
  grid.Cells = cont::internal::MakeGrid(points, "coords", grid.Points).GetCellSet();
  const UnknownArrayHandle floats =
    cont::ArrayHandleUniformPointCoordinates(points, Vec3f(origin), Vec3f(spacing));
  grid.Rounded.emplace("coords", IsDouble(coordinates) ? grid.Points : floats);
  return grid;
}

} // namespace

cont::PartitionedDataSet LagrangianStructures::DoExecutePartitions(const cont::PartitionedDataSet& input)
{
  if (!UseFlowMapOutput &&
      (StepSize == 0 || !IsFinite(StepSize) || NumberOfSteps < 1 || NumberOfSteps > StepLimit))
  {
    throw cont::ErrorFilterExecution(
      "Lagrangian structures need a finite step size other than 0, and from 1 to 2^31 - 2 steps.");
  }
  if (GetAdvectionTime() == 0 || !IsFinite(GetAdvectionTime()))
  {
    throw cont::ErrorFilterExecution("Lagrangian structures need a finite advection time other than 0.");
  }
  if (UseAuxiliaryGrid && Clamp(AuxiliaryDimensions, Id3(1), Id3(1 << 20)) != AuxiliaryDimensions)
  {
    throw cont::ErrorFilterExecution("An auxiliary grid needs from 1 to 2^20 points along each axis.");
  }

  std::vector<Samples> samples(input.GetPartitions().size());
  Id points = 0;
  for (auto own = samples.begin(); const DataSet& part : input)
  {
    if (UseAuxiliaryGrid)
    {
      *own = LayGrid(GetCoordinates(part), AuxiliaryDimensions);
    }
    else
    {
      own->Cells = part.GetCellSet();
      own->Points = GetCoordinates(part);
      own->Hidden = FindHidden(part);
    }
    points += own++->Points.GetNumberOfValues();
  }
  if (UseFlowMapOutput && FlowMapOutput.GetNumberOfValues() != points)
  {
    throw cont::ErrorFilterExecution("The flow map has " + std::to_string(FlowMapOutput.GetNumberOfValues()) +
                                     " places, but there are " + std::to_string(points) + " points.");
  }

  std::vector<FlowMap> maps(samples.size());
  if (!UseFlowMapOutput)
  {
    const Rules rules{
      .StepSize = Abs(StepSize), .MostSteps = NumberOfSteps, .MostLength = Infinity64(), .EndsIdling = false
    };
    const Float64 sign = StepSize < 0 ? -1 : 1;
    std::vector<Tracer> tracers;
    for (const DataSet& part : input)
    {
      cont::ArrayCopy(samples[tracers.size()].Points, maps[tracers.size()]);
      tracers.emplace_back(MakeTerrain(part, GetActiveCoordinateSystemIndex(), RequireVelocity(part), rules));
    }
    if (GetPeers().Ranks == 1 && tracers.size() == 1)
    {
      MapWhole(tracers[0], sign, maps[0]);
    }
    else
    {
      MapAcross(Crossing(GetPeers(), tracers, rules), sign, maps);
    }
  }

  cont::PartitionedDataSet results;
  Id first = 0;
  for (std::size_t index = 0; const DataSet& part : input)
  {
    const Samples& own = samples[index];
    const Id count = own.Points.GetNumberOfValues();
    const UnknownArrayHandle map =
      UseFlowMapOutput ? Gather(FlowMapOutput, CountUp(count, first)) : UnknownArrayHandle(maps[index]);
    const bool isDouble = !UseFlowMapOutput && IsDouble(RequireVelocity(part).GetData());
    UnknownArrayHandle exponents = NewReals(isDouble, 1);
    Invoke(FindExponent{ {}, GetAdvectionTime() }, ArrayHandleIndex(count), map, own.Points, own.Cells,
           own.Cells, own.Hidden, exponents);
    DataSet result = own.Rounded ? CreateResultCoordinateSystem(part, own.Cells, *own.Rounded, PassWholeField)
                                 : CreateResult(part);
    AddNewField(result, cont::make_FieldPoint(GetOutputFieldName(), exponents));
    results.AppendPartition(result);
    first += count;
    ++index;
  }
  PassFieldsOfAll(input, results);
  return results;
}

} // namespace vtkmlike::filter::flow
