// A process that a container, a batch system or `ulimit` holds to less than the machine.
#include "../../cont/src/memory/MemoryLimits.h"
#include "Worklets.h"

#include <vtkmlike/cont/ErrorBadAllocation.h>

#if VTKMLIKE_ENABLE_TBB
#include <oneapi/tbb/global_control.h>
#endif

#include <filesystem>
#include <fstream>

#include <sys/resource.h>
#include <unistd.h>

namespace testing
{

namespace
{

constexpr Id MiB = Id{ 1 } << 20;

/// Leaves the process so much more of its address space or data, for a scope.
class ScopedRoom
{
public:
  ScopedRoom(int resource, Id bytes)
    : Resource(resource)
  {
    Id pages[6] = {};
    std::ifstream sizes("/proc/self/statm");
    for (Id& count : pages)
    {
      sizes >> count;
    }
    getrlimit(Resource, &Saved);
    const Id used = pages[resource == RLIMIT_AS ? 0 : 5] * sysconf(_SC_PAGESIZE);
    const rlimit lowered{ static_cast<rlim_t>(used + bytes), Saved.rlim_max };
    REQUIRE(setrlimit(Resource, &lowered) == 0);
  }
  ScopedRoom(const ScopedRoom&) = delete;
  ScopedRoom& operator=(const ScopedRoom&) = delete;
  ~ScopedRoom() { setrlimit(Resource, &Saved); }

private:
  int Resource;
  rlimit Saved{};
};

/// A folder that stands for the root of a system's files.
class FakeSystem
{
public:
  FakeSystem() = default;
  FakeSystem(const FakeSystem&) = delete;
  FakeSystem& operator=(const FakeSystem&) = delete;
  ~FakeSystem() { std::filesystem::remove_all(Root); }

  template <typename T>
  void Write(const std::string& path, const T& contents) const
  {
    std::filesystem::create_directories((Root / path).parent_path());
    std::ofstream(Root / path) << contents << '\n';
  }

  cont::internal::MemoryLimits Read() const { return cont::internal::MemoryLimits(Root.string()); }

private:
  std::filesystem::path Root =
    std::filesystem::temp_directory_path() / ("vtkmlike-limits-" + std::to_string(getpid()));
};

} // namespace

TEST_CASE("When the system refuses threads, the work runs on fewer", "[.][ulimit][threads]")
{
#if VTKMLIKE_ENABLE_TBB
  const tbb::global_control many(tbb::global_control::max_allowed_parallelism, 512);
#endif
  const ScopedThreads threads(512);
  constexpr Id count = 200000;
  const List<Id> expected = Iota(count);
  // Each thread's stack takes megabytes.
  const ScopedRoom limit(RLIMIT_AS, 60 * MiB);
  for (int round = 0; round < 20; ++round)
  {
    REQUIRE(Difference(SeenByDevice(cont::ArrayHandleIndex(count)), expected) == "none");
  }
}

TEST_CASE("The pool keeps a quarter at most of what a limit leaves", "[.][ulimit][memory]")
{
  const int resource = GENERATE(as<int>{}, RLIMIT_AS, RLIMIT_DATA);
  cont::ReleasePooledMemory();
  const ScopedRoom limit(resource, 400 * MiB);
  {
    cont::Token token;
    for (int array = 0; array < 7; ++array)
    {
      ArrayHandle<UInt8>().PrepareForOutput(40 * MiB, Device(), token);
    }
    CHECK_ERROR(ErrorBadAllocation, "Could not allocate",
                ArrayHandle<UInt8>().PrepareForOutput(200 * MiB, Device(), token));
  }
  const Id pooled = cont::GetMemoryUsage(Device()).BytesPooled;
  CHECK(pooled >= 40 * MiB);
  CHECK(pooled <= 100 * MiB);
  // The rest is the application's again.
  std::vector<char> own;
  CHECK_NOTHROW(own.reserve(250 * MiB));
}

TEST_CASE("The tightest control group of version 2 sets the limit, and cached files count as free")
{
  const FakeSystem system;
  system.Write("proc/self/cgroup", "0::/batch/job:7/step");
  system.Write("proc/self/mountinfo",
               "20 1 8:1 / / rw - ext4 /dev/sda1 rw\n"
               "30 20 0:26 / /sys/my\\040groups rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate");
  const std::string job = "sys/my groups/batch/job:7/";
  system.Write(job + "step/memory.max", "max");
  system.Write(job + "memory.max", 100 * MiB);
  system.Write(job + "memory.swap.max", 0);
  system.Write(job + "memory.current", 70 * MiB);
  system.Write(job + "memory.stat", "anon 1\nfile 2\ninactive_file 10485760\nactive_file 5242880");
  system.Write("sys/my groups/batch/memory.max", 200 * MiB);
  const auto limits = system.Read();
  CHECK(limits.GetCapacity() == 100 * MiB);
  CHECK(limits.MeasureRoom() == 45 * MiB);

  // Other jobs fill the group above.
  system.Write("sys/my groups/batch/memory.current", 190 * MiB);
  CHECK(limits.MeasureRoom() == 10 * MiB);
  system.Write(job + "memory.high", 50 * MiB);
  CHECK(limits.MeasureRoom() == 0);
}

TEST_CASE("A container's control group of version 1 is found below the top of its mount")
{
  const FakeSystem system;
  const Id machine = system.Read().GetCapacity();
  CHECK(machine >= sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));

  system.Write("proc/self/cgroup", "5:cpu,cpuacct:/box/abc\n4:memory:/box/abc/inner\n0::/");
  system.Write("proc/self/mountinfo",
               "31 20 0:27 /box/abc /sys/cpu ro - cgroup cgroup rw,cpu,cpuacct\n"
               "32 20 0:28 /box/ab /sys/other ro - cgroup cgroup rw,memory\n"
               "33 20 0:28 /box/abc /sys/memory ro - cgroup cgroup rw,memory");
  system.Write("sys/cpu/memory.limit_in_bytes", 1);
  system.Write("sys/other/memory.limit_in_bytes", 1);
  system.Write("sys/memory/memory.limit_in_bytes", "9223372036854771712");
  CHECK(system.Read().GetCapacity() == machine);

  system.Write("sys/memory/inner/memory.limit_in_bytes", 64 * MiB);
  system.Write("sys/memory/inner/memory.memsw.limit_in_bytes", 64 * MiB);
  system.Write("sys/memory/inner/memory.usage_in_bytes", 20 * MiB);
  system.Write("sys/memory/inner/memory.stat", "inactive_file 1\ntotal_inactive_file 4194304");
  CHECK(system.Read().GetCapacity() == 64 * MiB);
  CHECK(system.Read().MeasureRoom() == 48 * MiB);
}

} // namespace testing
