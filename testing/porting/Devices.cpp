#include "Testing.h"

#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/cont/DeviceAdapter.h>
#include <vtkmlike/cont/Invoker.h>
#include <vtkmlike/filter/vector_analysis/Gradient.h>

#include <atomic>
#include <cstdio>
#include <thread>

#include <unistd.h>

namespace testing
{
namespace
{

struct SumThere
{
  template <typename Tag>
  bool operator()(Tag tag, const ArrayHandle<Id>& values, std::string& tried) const
  {
    tried += tag.GetName() + std::to_string(cont::DeviceAdapterAlgorithm<Tag>::Reduce(values, Id{ 0 }));
    return true;
  }
};

/// What `action` writes to the standard error.
std::string Logged(const auto& action)
{
  std::FILE* const file = std::tmpfile();
  const int saved = dup(STDERR_FILENO);
  dup2(fileno(file), STDERR_FILENO);
  action();
  dup2(saved, STDERR_FILENO);
  close(saved);
  std::rewind(file);
  std::string text(1 << 16, ' ');
  text.resize(std::fread(text.data(), 1, text.size(), file));
  std::fclose(file);
  return text;
}

void RunGradient()
{
  filter::vector_analysis::Gradient gradient;
  gradient.SetUseCoordinateSystemAsField(true);
  gradient.Execute(cont::DataSetBuilderUniform::Create(Id3(4)));
}

} // namespace

TEST_CASE("A disabled device passes its work to the next, until the scope ends")
{
  auto& tracker = cont::GetRuntimeDeviceTracker();
  {
    cont::ScopedRuntimeDeviceTracker scope(cont::DeviceAdapterTagAny{},
                                           cont::RuntimeDeviceTrackerMode::Disable);
    CHECK_ERROR(ErrorBadDevice, "has been disabled", cont::Invoker{}.GetDevice());
    bool ran = true;
    Logged([&] { ran = cont::TryExecute([](auto) { return true; }); });
    CHECK(!ran);
    scope.ResetDevice(cont::DeviceAdapterTagSerial{});
    CHECK(cont::Invoker{}.GetDevice() == cont::DeviceAdapterTagSerial{});
    CHECK(tracker.CanRunOn(Device()) == (Device() == cont::DeviceAdapterTagSerial{}));
    std::string elsewhere;
    std::thread(
      [&]
      {
        cont::GetRuntimeDeviceTracker().CopyStateFrom(tracker);
        elsewhere = cont::Invoker{}.GetDevice().GetName();
      })
      .join();
    CHECK(elsewhere == "Serial");
  }
  CHECK((tracker.CanRunOn(Device()) && cont::Invoker{}.GetDevice() == Device()));

  std::string tried;
  CHECK(cont::TryExecute(SumThere{}, cont::make_ArrayHandle<Id>({ 3, 4 }), tried));
  CHECK(tried == Device().GetName() + "7");
  CHECK(!cont::TryExecute([](auto) { return true; }, ListEmpty{}));
  const std::string log =
    Logged([] { cont::TryExecute([](auto) -> bool { throw cont::ErrorBadAllocation("full"); }); });
  CHECK(Excerpt(log, ": full") == ": full");

  Id threads = 0;
  const auto status = cont::RuntimeDeviceInformation{}.GetRuntimeConfiguration(Device()).GetThreads(threads);
  CHECK((status == decltype(status)::SUCCESS ? threads : 1) == cont::GetNumberOfThreads(Device()));
  Id gpus = 0;
  cont::RuntimeDeviceInformation{}.GetRuntimeConfiguration(Device()).GetMaxDevices(gpus);
  CHECK((gpus > 0) == IsOnCuda());
}

TEST_CASE("The abort checker stops a filter, and may itself launch")
{
  int calls = 0;
  {
    const cont::ScopedRuntimeDeviceTracker scope(
      [&]
      {
        RunGradient();
        return ++calls == 2;
      });
    CHECK_ERROR(ErrorUserAbort, "asked to stop", RunGradient());
  }
  RunGradient();
  CHECK(calls == 2);
}

TEST_CASE("The abort checker stops a long launch on the host")
{
  std::atomic<Id> done = 0;
  const cont::ScopedRuntimeDeviceTracker scope([&] { return done > 0; });
  CHECK_ERROR(ErrorUserAbort, "asked to stop",
              cont::internal::Step(IsOnCuda() ? cont::DeviceAdapterTagSerial{} : Device(), "Slow")
                .RunRanges(20000,
                           [&](Id begin, Id end)
                           {
                             std::this_thread::sleep_for(std::chrono::milliseconds(end - begin));
                             done += end - begin;
                           }));
  CHECK(done < 10000);
}

TEST_CASE("Messages are logged up to the chosen level, and filters from Perf on")
{
  using cont::LogLevel;
  VTKMLIKE_DEFINE_USER_LOG_LEVEL(own, 2);
  cont::SetLogLevelName(own, "Mine");
  int evaluated = 0;
  const auto speak = [&]
  {
    VTKMLIKE_LOG_SCOPE(LogLevel::Info, "job %d", 7);
    VTKMLIKE_LOG_S(LogLevel::Warn, "100%s " << cont::GetSizeString(1536, 1));
    VTKMLIKE_LOG_F(own, "count %d", ++evaluated);
    VTKMLIKE_LOG_IF_S(LogLevel::Error, false, "never");
    RunGradient();
  };
  const std::string quiet = Logged(speak);
  CHECK((quiet.ends_with("Warn| 100%s 1.5 KiB (1536 bytes)\n") && quiet.find('\n') + 1 == quiet.size() &&
         evaluated == 0));

  cont::SetStderrLogLevel("perf");
  cont::SetLogThreadName("solver");
  const std::string loud = Logged(speak);
  cont::SetLogThreadName("");
  cont::SetStderrLogLevel("WARNING");
  for (const std::string part : { "solver  Devices.cpp:", "Info| { job 7\n", "Mine|   count 1\n",
                                  "vector_analysis::Gradient\n", " ms: job 7\n" })
  {
    CHECK(Excerpt(loud, part) == part);
  }
  CHECK_ERROR(ErrorBadValue, "no log level \"loud\"", cont::SetStderrLogLevel("loud"));
  CHECK(cont::GetStderrLogLevel() == LogLevel::Warn);
}

} // namespace testing
