#pragma once

#include <vtkmlike/internal/Scalars.h>

#include <string>
#include <vector>

namespace vtkmlike::cont::internal
{

/// The host memory that this process may use. A container or a batch job limits it through a control group
/// (cgroup, of version 1 or 2), and is killed when it takes more; `ulimit` makes allocations fail.
class MemoryLimits
{
public:
  /// `root` is put before the paths of the system's files.
  explicit MemoryLimits(std::string root = "");

  /// The most that the machine and the control groups could ever give, swap included.
  Id GetCapacity() const { return Capacity; }

  /// How much more the tightest limit allows now, given what the whole process or job uses, and at most the
  /// capacity. Cached files count as free. It reads several small files.
  Id MeasureRoom() const noexcept;

private:
  struct Group
  {
    std::string Folder;
    bool IsVersion2 = false;
  };

  void FindGroups();

  std::string Root;
  /// The process's own and those above it, whose limits bind it too.
  std::vector<Group> Groups;
  Id Capacity = 0;
};

} // namespace vtkmlike::cont::internal
