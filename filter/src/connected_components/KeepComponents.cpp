#include "../FieldMaps.h"
#include "../Ghosts.h"
#include "PointJoins.h"
#include <vtkmlike/filter/connected_components/CellSetConnectivity.h>
#include <vtkmlike/filter/connected_components/KeepComponents.h>
#include <vtkmlike/filter/mesh_info/CellMeasures.h>
#include <vtkmlike/internal/DivideUp.h>

#include <bit>

namespace vtkmlike::filter::connected_components
{

using namespace filter::internal;

namespace
{

/// An item takes several cells in a row. They are mostly of one component, which then needs one atomic.
struct OverRunsOfCells : OneForm<WorkletMapField>
{
  static constexpr Id Length = 64;

  /// Calls `use(component, begin, end)` for each run of one component.
  VTKMLIKE_INLINE static void ForEachRun(Id item, const auto& components, const auto& use)
  {
    const Id end = Min(Length * (item + 1), components.GetNumberOfValues());
    for (Id begin = Length * item, cell = begin + 1; begin < end; ++cell)
    {
      if (cell == end || components.Get(cell) != components.Get(begin))
      {
        use(components.Get(begin), begin, cell);
        begin = cell;
      }
    }
  }

  VTKMLIKE_INLINE static bool IsCounted(const Classes& classes, Id cell)
  {
    return classes.GetNumberOfValues() == 0 || classes.Get(cell) == CellClassification::Normal;
  }

  VTKMLIKE_INLINE static Float64 MeasureOf(const auto& measures, const Classes& classes, Id cell)
  {
    const Float64 measure = measures.GetNumberOfValues() > 0 ? Abs(measures.Get(cell)) : 0;
    return IsCounted(classes, cell) && IsFinite(measure) ? measure : 0;
  }
};

struct CountInComponents : OverRunsOfCells
{
  using ControlSignature = void(FieldIn,
                                WholeArrayIn components,
                                WholeArrayIn classes,
                                AsScalar<WholeArrayIn> measures,
                                AtomicArrayInOut counts,
                                AtomicArrayInOut largest);

  VTKMLIKE_EXEC void operator()(Id item,
                                const auto& components,
                                const Classes& classes,
                                const auto& measures,
                                const auto& counts,
                                const auto& largest) const
  {
    ForEachRun(item, components,
               [&](Id component, Id begin, Id end)
               {
                 Id count = 0;
                 Float64 most = 0;
                 for (Id cell = begin; cell < end; ++cell)
                 {
                   count += IsCounted(classes, cell) ? 1 : 0;
                   most = Max(most, MeasureOf(measures, classes, cell));
                 }
                 counts.Add(component, count, Relaxed);
                 largest.Max(component, most, Relaxed);
               });
  }
};

/// Measures are added as whole numbers of a unit, so that their order does not matter. This is the unit's
/// power of two, for a component with this many cells and this largest measure.
VTKMLIKE_INLINE Int32 FindUnitOfSum(Id count, Float64 largest)
{
  Int32 countBits = 0;
  Int32 measureBits = 0;
  Frexp(static_cast<Float64>(count), &countBits);
  Frexp(largest, &measureBits);
  return countBits + measureBits - 62;
}

struct MeasureComponents : OverRunsOfCells
{
  using ControlSignature = void(FieldIn,
                                WholeArrayIn components,
                                WholeArrayIn classes,
                                AsScalar<WholeArrayIn> measures,
                                WholeArrayIn counts,
                                WholeArrayIn largest,
                                AtomicArrayInOut sums);

  VTKMLIKE_EXEC void operator()(Id item,
                                const auto& components,
                                const Classes& classes,
                                const auto& measures,
                                const auto& counts,
                                const auto& largest,
                                const auto& sums) const
  {
    ForEachRun(item, components,
               [&](Id component, Id begin, Id end)
               {
                 // In two factors, since one might overflow.
                 const Int32 unit = FindUnitOfSum(counts.Get(component), largest.Get(component));
                 const Float64 first = Ldexp(1.0, -unit / 2);
                 const Float64 second = Ldexp(1.0, unit / 2 - unit);
                 Id sum = 0;
                 for (Id cell = begin; cell < end; ++cell)
                 {
                   sum += static_cast<Id>(MeasureOf(measures, classes, cell) * first * second);
                 }
                 sums.Add(component, sum, Relaxed);
               });
  }
};

/// The keys ascend as the sizes fall.
struct JudgeComponent : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn count, FieldIn largest, FieldIn sum, FieldOut key, FieldOut isEnough);
  Id MinimumCells;
  Float64 MinimumMeasure;
  bool RanksByCells;

  VTKMLIKE_EXEC void operator()(Id count, Float64 largest, Id sum, Id& key, UInt8& isEnough) const
  {
    const Float64 measure = Ldexp(static_cast<Float64>(sum), FindUnitOfSum(count, largest));
    key = AnyNumber - (RanksByCells ? count : __builtin_bit_cast(Id, measure));
    isEnough = count >= MinimumCells && measure >= MinimumMeasure;
  }
};

struct NoteComponentRank : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn rank, WholeArrayIn order, WholeArrayInOut ranks);

  VTKMLIKE_EXEC void operator()(Id rank, const auto& order, const auto& ranks) const
  {
    ranks.Set(order.Get(rank), rank);
  }
};

Id CountNumbers(const ArrayHandle<Id>& numbers)
{
  return numbers.GetNumberOfValues() > 0 ? static_cast<Id>(FindFiniteRanges(numbers)[0].Max) + 1 : 0;
}

/// Each cell's component, in the order of their lowest cells.
ArrayHandle<Id> NumberComponents(const DataSet& mesh, int dimensions, bool joinsAtPoints)
{
  const cont::CellSet& cells = mesh.GetCellSet();
  ArrayHandle<Id> pieces = joinsAtPoints ? CountUp(cells.GetNumberOfCells())
                                         : CellSetConnectivity()
                                             .Execute(mesh)
                                             .GetCellField("component")
                                             .GetData()
                                             .AsArrayHandle<ArrayHandle<Id>>();
  if (!joinsAtPoints && (dimensions & 3) == 0)
  {
    return pieces;
  }
  return JoinAtSharedPoints(cells, pieces, CountNumbers(pieces), joinsAtPoints ? 3 : 1).OfCells;
}

/// Those of the cells of the highest dimension, and 0 for the rest.
UnknownArrayHandle MeasureHighest(DataSet mesh, const UnknownArrayHandle& coordinates, int dimensions)
{
  mesh.AddCoordinateSystem(cont::CoordinateSystem("points", coordinates));
  mesh_info::CellMeasures measures(
    static_cast<mesh_info::IntegrationType>(std::bit_floor(static_cast<unsigned>(dimensions)) / 2));
  return measures.Execute(mesh).GetCellField(measures.GetOutputFieldName()).GetData();
}

/// The components that meet the filter's minimums, the largest first. `measures` may be empty.
ArrayHandle<Id> RankComponents(const KeepComponents& filter,
                               const ArrayHandle<Id>& components,
                               Id found,
                               const ArrayHandle<UInt8>& classes,
                               const UnknownArrayHandle& measures)
{
  const ArrayHandleIndex runs(
    vtkmlike::internal::DivideUp(components.GetNumberOfValues(), OverRunsOfCells::Length));
  const ArrayHandle<Id> counts = CountUp(found, 0, 0);
  const ArrayHandle<Id> sums = CountUp(found, 0, 0);
  const ArrayHandle<Float64> largest;
  largest.AllocateAndFill(found, 0);
  Invoke(CountInComponents{}, runs, components, classes, measures, counts, largest);
  if (measures.GetNumberOfValues() > 0)
  {
    Invoke(MeasureComponents{}, runs, components, classes, measures, counts, largest, sums);
  }
  const JudgeComponent judge{
    {}, filter.GetMinimumCells(), filter.GetMinimumMeasure(), filter.GetRankBy() == ComponentSize::Cells
  };
  const ArrayHandle<Id> keys;
  ArrayHandle<Id> order = FindWhere(judge, counts, largest, sums, keys);
  SortByKey(Pick(keys, order), order);
  return order;
}

} // namespace

DataSet KeepComponents::KeepInPartition(const DataSet& input)
{
  if (Largest.value_or(0) < 0 || IsNan(MinimumMeasure))
  {
    throw cont::ErrorFilterExecution(IsNan(MinimumMeasure)
                                       ? "A component's minimum measure must be a number."
                                       : "This filter cannot keep a negative number of components.");
  }
  const cont::CellSet& cells = input.GetCellSet();
  const std::optional<ArrayHandle<Id>> shown = FindCellsWithout(input, CellClassification::Hidden);
  ArrayHandle<UInt8> classes = cont::ClassifyCells(input);
  DataSet mesh;
  mesh.SetCellSet(shown ? SelectCells(cells, *shown) : cells);
  if (shown)
  {
    classes = Gather(classes, *shown).AsArrayHandle<ArrayHandle<UInt8>>();
  }
  const int dimensions = FindDimensions(mesh.GetCellSet());
  ArrayHandle<Id> numbers = NumberComponents(mesh, dimensions, JoinAtPoints);
  const Id found = CountNumbers(numbers);

  UnknownArrayHandle measures = ArrayHandle<Float32>();
  if (RankBy == ComponentSize::Measure || MinimumMeasure > 0)
  {
    measures = MeasureHighest(mesh, GetCoordinates(input), dimensions);
  }
  const ArrayHandle<Id> order = RankComponents(*this, numbers, found, classes, measures);
  const Id kept = Min(order.GetNumberOfValues(), Largest.value_or(found));
  const ArrayHandle<Id> ranks = CountUp(found, kept, 0);
  Invoke(NoteComponentRank{}, ArrayHandleIndex(kept), order, ranks);
  numbers = Pick(ranks, numbers);

  const ArrayHandle<Id> chosen = FindBelow(numbers, kept);
  MapFields maps{ shown ? Pick(*shown, chosen) : chosen };
  CellData data = ListCells(cells, FindCoordinates(input, GetActiveCoordinateSystemIndex()), maps.Cells);
  maps.Points = DropUnusedPoints(data.Connectivity, cells.GetNumberOfPoints());
  data.PointCount = maps.Points->GetNumberOfValues();
  DataSet result = CreateResult(input, cont::CellSet(data), maps);
  if (AddComponentIds)
  {
    cont::Field ids = cont::make_FieldCell(GetOutputFieldName(), Pick(numbers, chosen));
    ids.SetRole(cont::Field::Role::Labels);
    AddNewField(result, ids);
  }
  NumberFound += found;
  NumberKept += kept;
  return result;
}

DataSet KeepComponents::DoExecute(const DataSet& input)
{
  NumberFound = NumberKept = 0;
  return KeepInPartition(input);
}

cont::PartitionedDataSet KeepComponents::DoExecutePartitions(const cont::PartitionedDataSet& input)
{
  NumberFound = NumberKept = 0;
  cont::PartitionedDataSet made;
  for (const DataSet& partition : input)
  {
    made.AppendPartition(KeepInPartition(partition));
  }
  return CreateResult(input, made);
}

} // namespace vtkmlike::filter::connected_components
