#include "Profile.h"

#include "ReadableName.h"

#include "../memory/Fork.h"
#include "../memory/Lifetime.h"
#include "cuda/Cuda.h"

#include <vtkmlike/cont/Logging.h>
#include <vtkmlike/cont/MemoryUsage.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

namespace vtkmlike::cont::internal::profile
{
namespace
{

/// A clock and the counters of transfers at one moment, or how far they have moved.
struct Reading
{
  Float64 Seconds = 0;
  Id Uploaded = 0;
  Id Downloaded = 0;
};

struct Row
{
  Id Calls = 0;
  Reading Total;
};

constinit std::atomic<bool> PrintsTable = false;

std::mutex TableLock;
[[maybe_unused]] const int Registration = HoldAcrossForks<TableLock>();

struct Table
{
  std::map<std::string, Row> Rows;
  /// The launches that have begun, and the row of each.
  std::map<const Launch*, std::pair<Row*, Reading>> Open;
};

Reading Read(const Launch& launch)
{
  if (launch.IsOnCuda())
  {
    cuda::WaitUnlessCaptured();
  }
  const MemoryUsage usage = GetMemoryUsage(DeviceAdapterTagCuda{});
  return { std::chrono::duration<Float64>(std::chrono::steady_clock::now().time_since_epoch()).count(),
           usage.BytesUploaded, usage.BytesDownloaded };
}

void Print()
{
  auto& table = Immortal<Table>();
  const std::scoped_lock lock(TableLock);
  std::vector<std::pair<std::string, Row>> rows(table.Rows.begin(), table.Rows.end());
  std::ranges::stable_sort(rows, std::greater{}, [](const auto& row) { return row.second.Total.Seconds; });
  std::fprintf(stderr, "%10s %12s %14s %14s  %s\n", "calls", "ms", "bytes up", "bytes down", "name");
  for (const auto& [name, row] : rows)
  {
    std::fprintf(stderr, "%10lld %12.3f %14lld %14lld  %s\n", row.Calls, 1000 * row.Total.Seconds,
                 row.Total.Uploaded, row.Total.Downloaded, ToReadable(name).c_str());
  }
}

} // namespace

void Start()
{
  IsOn = true;
  if (!PrintsTable.exchange(true))
  {
    std::atexit(Print);
  }
}

void SetLogging(bool isWanted)
{
  IsOn = isWanted || PrintsTable;
}

void Begin(const Launch& launch)
{
  const Reading start = Read(launch);
  auto& table = Immortal<Table>();
  const std::scoped_lock lock(TableLock);
  table.Open[&launch] = { &table.Rows[launch.GetName()], start };
}

void End(const Launch& launch) noexcept
{
  const Reading end = Read(launch);
  auto& table = Immortal<Table>();
  const std::scoped_lock lock(TableLock);
  if (const auto open = table.Open.extract(&launch))
  {
    const auto& [row, start] = open.mapped();
    ++row->Calls;
    row->Total.Seconds += end.Seconds - start.Seconds;
    row->Total.Uploaded += end.Uploaded - start.Uploaded;
    row->Total.Downloaded += end.Downloaded - start.Downloaded;
    VTKMLIKE_LOG_F(LogLevel::Perf, "%.3f ms, %lld bytes up, %lld down: %s",
                   1000 * (end.Seconds - start.Seconds), end.Uploaded - start.Uploaded,
                   end.Downloaded - start.Downloaded, ToReadable(launch.GetName()).c_str());
  }
}

} // namespace vtkmlike::cont::internal::profile
