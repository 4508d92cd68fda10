// Worklets over cells, points and keys, and under scatters and masks.
#include "Meshes.h"
#include "Worklets.h"

#include <vtkmlike/worklet/AverageByKey.h>
#include <vtkmlike/worklet/MaskIndices.h>
#include <vtkmlike/worklet/MaskSelect.h>
#include <vtkmlike/worklet/ScatterCounting.h>
#include <vtkmlike/worklet/ScatterPermutation.h>
#include <vtkmlike/worklet/ScatterUniform.h>
#include <vtkmlike/worklet/WorkletCellNeighborhood.h>
#include <vtkmlike/worklet/WorkletMapTopology.h>
#include <vtkmlike/worklet/WorkletReduceByKey.h>

#include <map>

namespace testing
{

namespace
{

struct HashCell : worklet::WorkletVisitCellsWithPoints
{
  using ControlSignature = void(CellSetIn, FieldInPoint, FieldInCell, FieldOutCell);
  using ExecutionSignature = _4(CellShape, PointCount, PointIndices, _2, _3);

  template <typename Ids, typename Values>
  VTKMLIKE_EXEC UInt32 operator()(
    CellShapeTagGeneric shape, IdComponent count, const Ids& ids, const Values& values, UInt32 own) const
  {
    for (IdComponent i = 0; i < count; ++i)
    {
      own = own * 31 + values[i] + static_cast<UInt32>(ids[i]) + shape.Id;
    }
    return own;
  }
};

struct SumCells : worklet::WorkletVisitPointsWithCells
{
  using ControlSignature = void(CellSetIn, FieldInCell, FieldOutPoint);
  using ExecutionSignature = void(CellCount, CellIndices, _2, _3);

  template <typename Ids, typename Values>
  VTKMLIKE_EXEC void operator()(IdComponent count, const Ids& ids, const Values& values, UInt32& sum) const
  {
    for (IdComponent i = 0; i < count; ++i)
    {
      sum += values[i] ^ static_cast<UInt32>(ids[i]);
    }
  }
};

template <typename Cells>
void CheckBothWays(const Cells& cells)
{
  const auto lists = CellsOf(cells);
  const auto atPoints = RandomValues<UInt32>(cells.GetNumberOfPoints(), 1);
  const auto atCells = RandomValues<UInt32>(cells.GetNumberOfCells(), 2);
  List<UInt32> hashes = atCells;
  List<UInt32> sums(atPoints.size(), 0);
  for (Id cell = 0; cell < lists.Size(); ++cell)
  {
    const UInt8 shape = cells.GetCellShape(cell);
    for (const Id point : lists[cell])
    {
      hashes[cell] = hashes[cell] * 31 + atPoints[point] + static_cast<UInt32>(point) + shape;
      sums[point] += atCells[cell] ^ static_cast<UInt32>(cell);
    }
  }
  const ArrayHandle<UInt32> out;
  cont::Invoker{}(HashCell{}, cells, ToArray(atPoints), ToArray(atCells), out);
  CHECK_VALUES(out, hashes);
  cont::Invoker{}(SumCells{}, cells, ToArray(atCells), out);
  CHECK_VALUES(out, sums);
}

template <typename Scatter, typename Mask = cont::internal::MaskNone>
struct Trace : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldOut);
  using ExecutionSignature = _2(_1, VisitIndex, OutputIndex, WorkIndex);
  using ScatterType = Scatter;
  using MaskType = Mask;

  VTKMLIKE_EXEC Id operator()(Id in, IdComponent visit, Id output, Id work) const
  {
    return 1000 * in + 100 * visit + 10 * output + work;
  }
};

struct NextCell : worklet::WorkletCellNeighborhood
{
  using ControlSignature = void(CellSetIn, FieldInNeighborhood, FieldOut);
  using ExecutionSignature = _3(_2, VisitIndex);
  using ScatterType = worklet::ScatterUniform<2>;

  template <typename Field>
  VTKMLIKE_EXEC Id operator()(const Field& u, IdComponent visit) const
  {
    return u.Get(1 - visit, visit, 0);
  }
};

struct Share : worklet::WorkletReduceByKey
{
  using ControlSignature = void(KeysIn, ValuesIn, ValuesOut, ReducedValuesOut);
  using ExecutionSignature = _4(_1, _2, _3, ValueCount);

  template <typename In, typename Out>
  VTKMLIKE_EXEC Id operator()(Int8 key, const In& in, Out& before, IdComponent count) const
  {
    Id sum = key; // NOLINT(bugprone-signed-char-misuse): it is a number.
    for (IdComponent i = 0; i < count; ++i)
    {
      before[i] = sum;
      sum += in[i];
    }
    return sum;
  }
};

} // namespace

TEST_CASE("Cells see their points, and points their cells, in every kind of cell set")
{
  for (const MeshKind kind : { MeshKind::Uniform, MeshKind::Mixed, MeshKind::Tetrahedra })
  {
    const cont::UnknownCellSet cells = MakeBox(kind, { 12, 4, 5 }).GetCellSet();
    CheckBothWays(cells);
    CheckBothWays(cont::make_CellSetPermutation(ToArray<Id>({ 40, 3, 4 }), cells));
  }
  CheckBothWays(MakeBox(MeshKind::Uniform, { 1, 6, 3 }).GetCellSet());
  CheckBothWays(MakeBox(MeshKind::Uniform, { 6, 1, 1 }).GetCellSet());
  CheckBothWays(MakeBox(MeshKind::Uniform, { 7, 1, 3 }).GetCellSet().AsCellSet<cont::CellSetStructured<2>>());
  CheckBothWays(MakeBox(MeshKind::Uniform, { 85, 80, 84 }).GetCellSet());
  CheckBothWays(cont::UnknownCellSet());
  CHECK_ERROR(ErrorBadValue, "has 1 values, but the input domain has 8",
              cont::Invoker{}(SumCells{}, MakeBox(MeshKind::Uniform, Id3(3)).GetCellSet(),
                              ToArray<UInt32>({ 1 }), ArrayHandle<UInt32>()));
}

TEST_CASE("Scatters and masks choose the inputs and outputs")
{
  using namespace worklet;
  const cont::Invoker invoke;
  const auto in = ToArray<Id>({ 7, 8, 9 });
  const ArrayHandle<Id> out;
  invoke(Trace<ScatterCounting>{}, ScatterCounting(ToArray<UInt8>({ 2, 0, 1 })), in, out);
  CHECK_VALUES(out, { 7000, 7111, 9022 });
  invoke(Trace<ScatterPermutation<>>{}, ScatterPermutation<>(ToArray<Id>({ 2, 2, 0, 1 })), in, out);
  CHECK_VALUES(out, { 9000, 9011, 7022, 8033 });
  invoke(Trace<cont::internal::ScatterIdentity, MaskSelect>{}, MaskSelect(ToArray<UInt8>({ 0, 5, 0 })), in,
         out);
  CHECK_VALUES(out, { 9000, 8010, 7022 });
  out.AllocateAndFill(6, -1);
  invoke(Trace<ScatterUniform<2>, MaskIndices>{}, MaskIndices(ToArray<Id>({ 5, 2 })), in, out);
  CHECK_VALUES(out, { -1, -1, 8021, -1, -1, 9150 });

  const ScatterCounting uneven(ToArray<Id>({ 0, 300, 0, 0, 1, 0 }));
  CHECK_VALUES(uneven.GetOutputToInputMap(), Tabulate(301, [](Id i) -> Id { return i < 300 ? 1 : 4; }));
  CHECK_VALUES(uneven.GetInputToOutputMap(), { 0, 0, 300, 300, 300, 301 });
  CHECK_VALUES(uneven.GetVisitArray(), Tabulate(301, [](Id i) { return static_cast<IdComponent>(i % 300); }));
  CHECK_ERROR(ErrorBadValue, "has 6 values, but there are 3 items",
              invoke(Trace<ScatterCounting>{}, uneven, in, out));
  CHECK_ERROR(ErrorBadValue, "lists the index 3, but there are 3",
              invoke(Trace<ScatterPermutation<>>{}, ScatterPermutation<>(ToArray<Id>({ 3 })), in, out));
  CHECK_ERROR(ErrorBadValue, "a count is negative", ScatterCounting(ToArray<Id>({ -1 })).GetVisitArray());
  CHECK_ERROR(ErrorBadValue, "overlaps", invoke(Trace<ScatterUniform<2>>{}, in, in));
}

TEST_CASE("A cell neighbourhood runs over a grid's cells, also under a scatter")
{
  const ArrayHandle<Id> out;
  cont::Invoker{}(NextCell{}, MakeBox(MeshKind::Uniform, { 3, 3, 1 }).GetCellSet(), ToArray(Iota(4)), out);
  CHECK_VALUES(out, { 1, 2, 1, 3, 3, 2, 3, 3 });
  CHECK_ERROR(
    ErrorBadType, "needs a structured cell set",
    cont::Invoker{}(NextCell{}, MakeBox(MeshKind::Mixed, Id3(2)).GetCellSet(), ToArray(Iota(2)), out));
}

TEST_CASE("Each key sees its values in order, and their average")
{
  for (const Id size : { 0, 50000 })
  {
    const auto keys = RandomValues<Int8>(size, 1);
    const auto values = RandomValues<Int16>(size, 2);
    std::map<Int8, Id2> totals;
    const auto before =
      Tabulate(size, [&](Id i) { return keys[i] + (totals[keys[i]] += Id2(values[i], 1))[0] - values[i]; });
    List<Id> sums;
    List<double> means;
    for (const auto& [key, total] : totals)
    {
      sums.push_back(key + total[0]);
      means.push_back(static_cast<double>(total[0]) / static_cast<double>(total[1]));
    }

    const worklet::Keys<Int8> groups(ToArray(keys));
    const ArrayHandle<Id> each;
    const ArrayHandle<Id> reduced;
    const ArrayHandle<double> averages;
    cont::Invoker{}(Share{}, groups, ToArray(values), each, reduced);
    worklet::AverageByKey::Run(groups, ToArray(values), averages);
    CHECK_VALUES(each, before);
    CHECK_VALUES(reduced, sums);
    CHECK_VALUES(averages, means);
  }
}

} // namespace testing
