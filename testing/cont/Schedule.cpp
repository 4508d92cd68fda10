// Bare functors, tasks, and launches from several threads at once.
#include "Worklets.h"

#include <vtkmlike/cont/Algorithm.h>

#include <functional>
#include <thread>

namespace testing
{

namespace
{

/// Each visit adds one more than the item's index to its value.
struct Visit : exec::FunctorBase
{
  ArrayHandle<Id>::WritePortalType Sums;
  Id3 Dimensions{};

  VTKMLIKE_EXEC void operator()(Id index) const { Sums.Set(index, Sums.Get(index) + index + 1); }
  VTKMLIKE_EXEC void operator()(const Id3& p) const
  {
    (*this)(p[0] + Dimensions[0] * (p[1] + Dimensions[1] * p[2]));
  }
};

template <typename Range>
ArrayHandle<Id> VisitAll(const Range& range, Id count)
{
  const ArrayHandle<Id> sums;
  sums.AllocateAndFill(count, 0);
  cont::Token token;
  Visit visit;
  visit.Sums = sums.PrepareForInPlace(Device(), token);
  visit.Dimensions = range;
  cont::Algorithm::Schedule(visit, range);
  return sums;
}

struct Complain : exec::FunctorBase
{
  VTKMLIKE_EXEC void operator()(Id) const { RaiseError("complaint"); }
};

/// Runs a function on a host device. It may throw or launch, so it is hidden from nvcc's device pass.
struct OnHost
{
  const std::function<void(Id)>* Run;

  VTKMLIKE_EXEC void operator()(Id index) const { vtkmlike::internal::intrinsic::CallOnHost(*Run, index); }
};

void ScheduleOnHost(Id count, const std::function<void(Id)>& body)
{
  cont::Algorithm::Schedule(IsOnCuda() ? cont::DeviceAdapterTagSerial{} : Device(), OnHost{ &body }, count);
}

} // namespace

TEST_CASE("Each index is visited exactly once")
{
  for (const int count : { 0, 3 })
  {
    const ScopedThreads threads(count);
    for (const Id size : EdgeSizes(1 << 19))
    {
      CHECK_VALUES(VisitAll(size, size), Iota(size, 1));
    }
  }
}

TEST_CASE("Each grid point is visited exactly once")
{
  for (const Id3 dimensions : { Id3(0, 4, 4), Id3(1), Id3(5, 3, 2), Id3(2, 131073, 1), Id3(1, 1, 600001),
                                Id3(600001, 1, 1), Id3(3, 2, 131073), Id3(67, 93, 89) })
  {
    CHECK_VALUES(VisitAll(dimensions, ReduceProduct(dimensions)), Iota(ReduceProduct(dimensions), 1));
  }
}

TEST_CASE("Schedule refuses a negative or overflowing range, and passes on errors")
{
  CHECK_ERROR(ErrorBadValue, "is -1", cont::Algorithm::Schedule(Complain{}, -1));
  CHECK_ERROR(ErrorBadValue, "2 x -1 x 2", cont::Algorithm::Schedule(Complain{}, Id3(2, -1, 2)));
  CHECK_ERROR(ErrorBadValue, "overflow", cont::Algorithm::Schedule(Complain{}, Id3(1 << 30)));
  CHECK_ERROR(ErrorExecution, "Complain: complaint", cont::Algorithm::Schedule(Device(), Complain{}, Id3(2)));
}

TEST_CASE("A copied task sets its own functor's error buffer")
{
  using Task = exec::internal::TaskStrided1D<exec::internal::FunctorCall<Complain>>;
  int claims[2] = {};
  exec::internal::ErrorReport reports[2] = {};
  auto original = std::make_unique<Task>(exec::internal::FunctorCall<Complain>{});
  original->SetErrorMessageBuffer({ &claims[0], &reports[0], 1, "original" });
  Task copy = *original;
  original.reset();

  static_cast<exec::internal::TaskBase&>(copy).SetErrorMessageBuffer({ &claims[1], &reports[1], 1, "copy" });
  copy(0, 1, 1);
  CHECK(claims[0] == 0);
  CHECK(std::string(reports[1].Message) == "complaint");
}

TEST_CASE("Several threads read one array and write their own")
{
  const auto shared = ToArray(Iota(100000));
  std::vector<ArrayHandle<Id>> results(6);
  std::vector<std::thread> threads;
  threads.reserve(results.size());
  for (ArrayHandle<Id>& result : results)
  {
    threads.emplace_back(
      [&]
      {
        for (int round = 0; round < 20; ++round)
        {
          result = SeenByDevice(shared);
          cont::Invoker{}(Increment{}, result);
          shared.SyncControlArray();
        }
      });
  }
  for (std::size_t i = 0; i < threads.size(); ++i)
  {
    threads[i].join();
    CHECK_VALUES(results[i], Iota(100000, 1));
  }
}

TEST_CASE("A launch may launch, and an inner error stays inside")
{
  const ScopedThreads threads(4);
  List<ArrayHandle<Id>> results(24);
  List<std::string> messages(24);
  ScheduleOnHost(24,
                 [&](Id index)
                 {
                   messages[index] =
                     MessageOf<cont::ErrorExecution>([] { cont::Algorithm::Schedule(Complain{}, 70000); });
                   results[index] = SeenByDevice(cont::ArrayHandleIndex(70000 + index));
                 });
  for (Id index = 0; index < 24; ++index)
  {
    CHECK(messages[index].ends_with("complaint"));
    CHECK_VALUES(results[index], Iota(70000 + index));
  }
}

TEST_CASE("An exception thrown on a host thread reaches the caller")
{
  const auto throwLate = [](Id index)
  {
    if (index == 199999)
    {
      throw std::range_error("mine");
    }
  };
  CHECK(MessageOf<std::range_error>([&] { ScheduleOnHost(200000, throwLate); }) == "mine");
}

} // namespace testing
