// The host devices beside a caller's forks, threads and floating-point modes.
#include "Child.h"
#include "Worklets.h"

#include <vtkmlike/cont/Algorithm.h>
#include <vtkmlike/cont/RuntimeDeviceInformation.h>
#include <vtkmlike/cont/internal/Launch.h>

#if VTKMLIKE_ENABLE_TBB
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#endif

#include <atomic>
#include <cfenv>
#include <future>
#include <thread>

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

namespace testing
{

namespace
{

constexpr Id Count = 300000;

bool IsThreaded()
{
  return Device() != cont::DeviceAdapterTagSerial{};
}

/// A map and a scan, each long enough for several threads and for the pool.
std::string CheckWork()
{
  const auto values = SeenByDevice(cont::ArrayHandleIndex(Count));
  cont::Algorithm::ScanInclusive(values, values);
  return Difference(values, Tabulate(Count, [](Id i) { return i * (i + 1) / 2; }));
}

/// Runs `body` in each of `wanted` tiles, which wait for one another. Returns whether they all met.
template <typename Body>
bool MeetOnThreads(int wanted, const Body& body)
{
  std::atomic<int> present{ 0 };
  std::atomic<bool> haveMet{ true };
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(20);
  cont::internal::Launch launch(Device(), "Meeting");
  launch.RunTiles(wanted,
                  [&](Id)
                  {
                    body();
                    for (++present; present < wanted && haveMet; std::this_thread::yield())
                    {
                      haveMet = haveMet && std::chrono::steady_clock::now() < deadline;
                    }
                  });
  launch.Finish();
  return haveMet;
}

struct Third : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldOut);
  VTKMLIKE_EXEC void operator()(float in, float& out) const { out = in / 3; }
};

/// What a caller's -ffast-math or fesetround does to its own thread.
class OddFloatMode
{
public:
  OddFloatMode(int rounding, [[maybe_unused]] bool flushes)
  {
    std::fegetenv(&Saved);
    std::fesetround(rounding);
#ifdef __SSE2__
    _mm_setcsr(_mm_getcsr() | (flushes ? 0x8040U : 0U));
#endif
  }
  OddFloatMode(const OddFloatMode&) = delete;
  OddFloatMode& operator=(const OddFloatMode&) = delete;
  ~OddFloatMode() { std::fesetenv(&Saved); }

private:
  std::fenv_t Saved{};
};

/// Results that differ between the rounding directions, and with flushing.
Vec3f_32 SampleMode()
{
  const volatile float one = 1;
  const volatile float tiny = 1e-40F;
  const volatile float results[] = { one / 3, -one / 3, tiny * one * 1e30F };
  return { +results[0], +results[1], +results[2] };
}

} // namespace

// First, so that the workers are started by a thread in an odd mode, which they inherit.
TEST_CASE("A caller's rounding and flushing change no result, and are still there afterwards")
{
  Random random(1);
  const auto values = Tabulate(Count, [&](Id i) { return random.Next<float>() * (i % 2 == 0 ? 1e-38F : 1); });
  const auto thirds = Tabulate(Count, [&](Id i) { return values[i] / 3; });
  const Vec3f_32 standard = SampleMode();
  const auto in = cont::make_ArrayHandle(values.data(), Count, CopyFlag::Off);
  const float sum = cont::Algorithm::Reduce(cont::DeviceAdapterTagSerial{}, in, 0.1F);

  for (const int threads : { 0, 5 })
  {
    const ScopedThreads scope(threads);
    for (const auto& [rounding, flushes] :
         { std::pair{ FE_UPWARD, true }, std::pair{ FE_TONEAREST, true }, std::pair{ FE_DOWNWARD, false },
           std::pair{ FE_TONEAREST, false } })
    {
      CAPTURE(threads, rounding, flushes);
      const ArrayHandle<float> out;
      float total = 0;
      std::atomic<bool> isAnyOdd{ false };
      {
        const OddFloatMode mode(rounding, flushes);
        const Vec3f_32 own = SampleMode();
        CHECK(MeetOnThreads(cont::GetNumberOfThreads(Device()),
                            [&] { isAnyOdd.store(SampleMode() != standard || isAnyOdd); }));
        cont::Invoker{}(Third{}, in, out);
        total = cont::Algorithm::Reduce(in, 0.1F);
        CHECK_ERROR(ErrorExecution, "negative",
                    cont::Invoker{}(RejectNegative{}, ToArray<Id>({ -1 }), ArrayHandle<Id>()));
        CHECK(SampleMode() == own);
        CHECK(std::fegetround() == rounding);
      }
      CHECK(!isAnyOdd);
      CHECK(total == sum);
      CHECK_VALUES(out, thirds);
    }
  }
}

TEST_CASE("A forked child, and its child, compute on several threads")
{
  const ScopedThreads threads(GENERATE(0, 3));
  const auto inherited = SeenByDevice(cont::ArrayHandleIndex(Count));
  const auto work = [&]() -> std::string
  {
    cont::Invoker{}(Increment{}, inherited);
    return MeetOnThreads(cont::GetNumberOfThreads(Device()), [] {}) ? CheckWork() : "too few threads";
  };
  CHECK(InChild(
          [&]
          {
            const std::string own = work();
            return own + ", " + InChild(work) + ", " + Difference(inherited, Iota(Count, 1));
          }) == "none, none, none");
  CHECK_VALUES(inherited, Iota(Count));
  CHECK(CheckWork() == "none");
}

// AddressSanitizer's own allocator can be left locked by such a fork.
#ifndef __SANITIZE_ADDRESS__
TEST_CASE("A fork while other threads launch and allocate leaves the child nothing to wait for")
{
  const auto shared = ToArray(Iota(Count));
  std::atomic<bool> isOver{ false };
  const auto churn = [&]
  {
    while (!isOver)
    {
      cont::Token token;
      ArrayHandle<Id>().PrepareForOutput(Count, Device(), token);
      ArrayHandle<Id>().DeepCopyFrom(shared);
      cont::ReleasePooledMemory();
    }
  };
  auto first = std::async(std::launch::async, churn);
  auto second = std::async(std::launch::async, churn);
  List<std::string> outcomes;
  for (int round = 0; round < 20; ++round)
  {
    outcomes.push_back(InChild(
      [&] { return CheckWork() == "none" ? Difference(shared, Iota(Count)) : std::string("wrong values"); }));
  }
  isOver = true;
  for (const std::string& outcome : outcomes)
  {
    CAPTURE(outcome);
    CHECK((outcome == "none" || outcome.starts_with("Another thread was using these data")));
  }
}
#endif

TEST_CASE("More threads than processors can be asked for")
{
  const int wanted = 2 * static_cast<int>(std::thread::hardware_concurrency()) + 1;
  const ScopedThreads threads(wanted);
  CHECK(MeetOnThreads(IsThreaded() ? wanted : 1, [] {}));
  CHECK(CheckWork() == "none");
}

#if VTKMLIKE_ENABLE_TBB
TEST_CASE("The application's own use of TBB is never capped")
{
  using tbb::global_control;
  const auto ceiling = [] { return global_control::active_value(global_control::max_allowed_parallelism); };
  const int processors = tbb::info::default_concurrency();
  const std::size_t before = ceiling();
  const ScopedThreads threads(processors + 1);
  CHECK(CheckWork() == "none");
  CHECK(ceiling() == before);

  const std::size_t many = before + 7;
  const global_control own(global_control::max_allowed_parallelism, many);
  std::atomic<bool> wasCapped{ false };
  CHECK(MeetOnThreads(IsThreaded() ? processors + 1 : 1,
                      [&] { wasCapped.store(ceiling() != many || wasCapped); }));
  CHECK(!wasCapped);
  CHECK(ceiling() == many);
}
#endif

} // namespace testing
