#include "Testing.h"

#include <vtkmlike/cont/ArrayHandleIndex.h>
#include <vtkmlike/cont/Invoker.h>
#include <vtkmlike/cont/Scalar.h>
#include <vtkmlike/worklet/WorkletTeam.h>

namespace testing
{

struct SharedRow
{
  Int32 Values[700];
  Int32 Mark;
};

/// Reverses its row through scratch, and adds what one member and then each member left.
struct ReverseRow : worklet::WorkletTeam<64, SharedRow>
{
  using ControlSignature = void(FieldInOut, WholeArrayInOut);
  using ExecutionSignature = void(Team, WorkIndex, _1, _2);

  template <typename Portal>
  VTKMLIKE_EXEC void operator()(const TeamType& team, Id row, Int32& length, const Portal& values) const
  {
    if (length > 700)
    {
      return RaiseError("The row is too long.");
    }
    SharedRow& shared = team.GetScratch();
    TeamType::Private<Int32> own;
    team.ForEachMember([&](IdComponent member) { own[member] += member; });
    team.Once([&] { shared.Mark = 1000 * length; });
    team.ForEach(length, [&](Id index) { shared.Values[index] = values.Get(700 * row + index); });
    const Int32 mark = shared.Mark;
    team.Barrier();
    team.Once([&] { shared.Mark = 0; });
    team.ForEach(length,
                 [&](Id index)
                 {
                   values.Set(700 * row + index,
                              shared.Values[length - 1 - index] + mark +
                                own[static_cast<IdComponent>(index % team.GetSize())]);
                 });
    ++length;
  }
};

template <IdComponent Size>
struct SumRow : worklet::WorkletTeam<Size>
{
  using Base = worklet::WorkletTeam<Size>;
  using ControlSignature = void(typename Base::FieldIn,
                                typename Base::WholeArrayIn,
                                typename Base::WholeArrayOut,
                                typename Base::FieldOut,
                                typename Base::template ReduceOut<Sum>);
  using ExecutionSignature = void(typename Base::Team,
                                  typename Base::_1,
                                  typename Base::_2,
                                  typename Base::_3,
                                  typename Base::_4,
                                  typename Base::_5);

  template <typename In, typename Out>
  VTKMLIKE_EXEC void operator()(const typename Base::TeamType& team,
                                const Id2& row,
                                const In& values,
                                const Out& sums,
                                Vec3f& results,
                                Id& count) const
  {
    const auto get = [&](Id index) { return values.Get(row[0] + index); };
    results[0] = team.Sum(row[1], get);
    results[1] = team.Reduce(row[1], get, -9.0F, Maximum{});
    results[2] = team.ScanExclusive(row[1], get, [&](Id index, float sum) { sums.Set(row[0] + index, sum); });
    count = row[1];
  }
};

template <IdComponent Size>
void CheckTeamSums()
{
  Random random(Size);
  List<Id2> rows;
  Id total = 0;
  for (Id row = 0; row < 300; ++row)
  {
    rows.push_back({ total, row < 3 ? row * Size : random.Below(3 * Size) });
    total += rows.back()[1];
  }
  const auto run = [&](cont::DeviceAdapterId device, const List<float>& values)
  {
    const ArrayHandle<float> sums;
    const ArrayHandle<Vec3f> results;
    const cont::Scalar<Id> count;
    sums.Allocate(total);
    cont::Invoker{ device }(SumRow<Size>{}, ToArray(rows), ToArray(values), sums, results, count);
    CHECK(count.Get() == total);
    return std::pair(sums, results);
  };

  // Sums of small whole numbers are exact in any order.
  const auto whole = Tabulate(total, [&](Id) { return static_cast<float>(random.Below(17) - 8); });
  List<float> sums;
  List<Vec3f> results;
  for (const Id2& row : rows)
  {
    Vec3f result(0, -9, 0);
    for (Id index = row[0]; index < row[0] + row[1]; ++index)
    {
      sums.push_back(result[0]);
      result = { result[0] + whole[index], Max(result[1], whole[index]), result[0] + whole[index] };
    }
    results.push_back(result);
  }
  const auto exact = run(Device(), whole);
  CHECK_VALUES(exact.first, sums);
  CHECK_VALUES(exact.second, results);

  const auto reals = RandomValues<float>(total);
  const auto here = run(Device(), reals);
  const auto serial = run(cont::DeviceAdapterTagSerial{}, reals);
  CHECK_VALUES(here.first, ToList(serial.first));
  CHECK_VALUES(here.second, ToList(serial.second));
}

TEST_CASE("A team's members share scratch, keep private values, and store an item's fields once")
{
  Random random(1);
  const auto lengths =
    Tabulate(90, [&](Id row) { return static_cast<Int32>(row < 2 ? 700 * row : random.Below(700)); });
  const auto before = Tabulate(700 * 90, [&](Id) { return static_cast<Int32>(random.Below(1000)); });
  const auto counts = ToArray(lengths);
  const auto values = ToArray(before);
  cont::Invoker{}(ReverseRow{}, counts, values);
  CHECK_VALUES(counts, Tabulate(90, [&](Id row) { return lengths[row] + 1; }));
  CHECK_VALUES(values,
               Tabulate(700 * 90,
                        [&](Id i)
                        {
                          const Id index = i % 700;
                          const Int32 length = lengths[i / 700];
                          return index < length ? before[i + length - 1 - 2 * index] + 1000 * length +
                              static_cast<Int32>(index % 64)
                                                : before[i];
                        }));
  CHECK_ERROR(ErrorExecution, "ReverseRow: The row is too long.",
              cont::Invoker{}(ReverseRow{}, counts, values));
}

TEST_CASE("A team's sums and scans are right, and have the same bits on every device")
{
  CheckTeamSums<32>();
  CheckTeamSums<256>();
}

} // namespace testing
