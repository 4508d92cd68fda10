#include "MemoryLimits.h"

#include <algorithm>
#include <charconv>
#include <climits>
#include <cstdio>
#include <limits>
#include <string_view>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>
#include <unistd.h>

namespace vtkmlike::cont::internal
{
namespace
{

constexpr Id Unlimited = std::numeric_limits<Id>::max();

/// Calls `take(text)` with each piece of a file, of which there are none if it cannot be read. Streams are
/// not used, since they lock the locale, which a fork can leave locked.
template <typename Take>
void ReadPieces(const char* path, const Take& take)
{
  struct File
  {
    int Descriptor;
    ~File()
    {
      if (Descriptor >= 0)
      {
        close(Descriptor);
      }
    }
  };
  const File file{ open(path, O_RDONLY | O_CLOEXEC) };
  char piece[1024];
  for (ssize_t bytes = 0; file.Descriptor >= 0 && (bytes = read(file.Descriptor, piece, sizeof piece)) > 0;)
  {
    take(std::string_view(piece, static_cast<std::size_t>(bytes)));
  }
}

std::string ReadFile(const std::string& path)
{
  std::string text;
  ReadPieces(path.c_str(), [&](std::string_view piece) { text += piece; });
  return text;
}

/// The start of a file. It allocates nothing, since it is read when memory is freed, and when it is short.
class SmallFile
{
public:
  SmallFile(const std::string& folder, const char* name)
  {
    char path[PATH_MAX];
    if (std::snprintf(path, sizeof path, "%s/%s", folder.c_str(), name) < PATH_MAX)
    {
      ReadPieces(path, [&](std::string_view piece) { Size += piece.copy(Text + Size, sizeof Text - Size); });
    }
  }

  std::string_view GetText() const { return { Text, Size }; }

private:
  char Text[4096];
  std::size_t Size = 0;
};

/// Removes and returns what comes before the next `separator`, which is dropped.
std::string_view TakeUntil(std::string_view& text, char separator)
{
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

/// The word at `index`, of those between single spaces.
std::string_view WordAt(std::string_view text, int index)
{
  for (; index > 0; --index)
  {
    TakeUntil(text, ' ');
  }
  return TakeUntil(text, ' ');
}

Id ToNumber(std::string_view text, Id otherwise)
{
  Id number = 0;
  const bool isNumber = std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc{};
  return isNumber && number >= 0 ? number : otherwise;
}

/// A missing file and the word "max" both mean no limit.
Id ReadLimit(const std::string& folder, const char* name)
{
  return ToNumber(SmallFile(folder, name).GetText(), Unlimited);
}

/// The value in the line "`name` value", or 0.
Id FindStatistic(std::string_view lines, std::string_view name)
{
  while (!lines.empty())
  {
    std::string_view line = TakeUntil(lines, '\n');
    if (TakeUntil(line, ' ') == name)
    {
      return ToNumber(line, 0);
    }
  }
  return 0;
}

bool ListsMemory(std::string_view names)
{
  while (!names.empty())
  {
    if (TakeUntil(names, ',') == "memory")
    {
      return true;
    }
  }
  return false;
}

/// A mount's path as a prefix for others. The kernel writes its spaces and backslashes as octal escapes.
std::string ToPrefix(std::string_view escaped)
{
  std::string path;
  for (std::size_t i = 0; i < escaped.size(); ++i)
  {
    int code = 0;
    const bool isEscape = escaped[i] == '\\' && i + 3 < escaped.size() &&
      std::from_chars(&escaped[i + 1], &escaped[i + 3] + 1, code, 8).ec == std::errc{};
    path += isEscape ? static_cast<char>(code) : escaped[i];
    i += isEscape ? 3 : 0;
  }
  return path == "/" ? "" : path;
}

} // namespace

MemoryLimits::MemoryLimits(std::string root)
  : Root(std::move(root))
{
  FindGroups();
  struct sysinfo machine = {};
  sysinfo(&machine);
  Id memory = static_cast<Id>(machine.totalram) * machine.mem_unit;
  Id swap = static_cast<Id>(machine.totalswap) * machine.mem_unit;
  Id both = Unlimited;
  for (const Group& group : Groups)
  {
    if (group.IsVersion2)
    {
      memory = std::min(memory, ReadLimit(group.Folder, "memory.max"));
      swap = std::min(swap, ReadLimit(group.Folder, "memory.swap.max"));
    }
    else
    {
      memory = std::min(memory, ReadLimit(group.Folder, "memory.limit_in_bytes"));
      both = std::min(both, ReadLimit(group.Folder, "memory.memsw.limit_in_bytes"));
    }
  }
  Capacity = std::min(memory + swap, both);
}

void MemoryLimits::FindGroups()
{
  const std::string memberships = ReadFile(Root + "/proc/self/cgroup");
  const std::string mounts = ReadFile(Root + "/proc/self/mountinfo");
  for (std::string_view unread = memberships; !unread.empty();)
  {
    // "number:controllers:path", with no controllers in version 2.
    std::string_view path = TakeUntil(unread, '\n');
    TakeUntil(path, ':');
    const std::string_view controllers = TakeUntil(path, ':');
    const bool isVersion2 = controllers.empty();
    for (std::string_view lines = mounts; !lines.empty() && (isVersion2 || ListsMemory(controllers));)
    {
      // "id parent device top folder options... - type source options". A container's mount shows only the
      // groups from `top` down.
      const std::string_view mount = TakeUntil(lines, '\n');
      const std::string_view system = mount.substr(std::min(mount.find(" - "), mount.size()));
      const std::string top = ToPrefix(WordAt(mount, 3));
      const bool isOfGroups = isVersion2 ? WordAt(system, 2) == "cgroup2"
                                         : WordAt(system, 2) == "cgroup" && ListsMemory(WordAt(system, 4));
      if (!isOfGroups || !(std::string(path) + '/').starts_with(top + '/'))
      {
        continue;
      }
      std::string folder = Root + ToPrefix(WordAt(mount, 4));
      Groups.push_back({ folder, isVersion2 });
      for (std::string_view below = path.substr(top.size()); !below.empty();)
      {
        if (const std::string_view name = TakeUntil(below, '/'); !name.empty())
        {
          Groups.push_back({ folder.append("/").append(name), isVersion2 });
        }
      }
      break;
    }
  }
}

Id MemoryLimits::MeasureRoom() const noexcept
{
  Id room = Capacity;
  for (const auto& [folder, isVersion2] : Groups)
  {
    // Past memory.high a group is slowed almost to a halt.
    const Id limit = isVersion2 ? std::min(ReadLimit(folder, "memory.max"), ReadLimit(folder, "memory.high"))
                                : ReadLimit(folder, "memory.limit_in_bytes");
    // Version 1 writes no limit as a number near the largest.
    if (limit < Unlimited / 2)
    {
      const Id used =
        ToNumber(SmallFile(folder, isVersion2 ? "memory.current" : "memory.usage_in_bytes").GetText(), 0);
      const SmallFile statistics(folder, "memory.stat");
      const Id cached =
        FindStatistic(statistics.GetText(), isVersion2 ? "active_file" : "total_active_file") +
        FindStatistic(statistics.GetText(), isVersion2 ? "inactive_file" : "total_inactive_file");
      room = std::min(room, limit - std::max(used - cached, Id{ 0 }));
    }
  }

  // statm counts the pages of the address space in its first word, and those of data in its sixth.
  for (const auto& [resource, word] : { std::pair{ RLIMIT_AS, 0 }, std::pair{ RLIMIT_DATA, 5 } })
  {
    rlimit limit = {};
    if (getrlimit(resource, &limit) == 0 && limit.rlim_cur < static_cast<rlim_t>(Unlimited))
    {
      const Id pages = ToNumber(WordAt(SmallFile(Root, "proc/self/statm").GetText(), word), 0);
      room = std::min(room, static_cast<Id>(limit.rlim_cur) - pages * sysconf(_SC_PAGESIZE));
    }
  }
  return std::max(room, Id{ 0 });
}

} // namespace vtkmlike::cont::internal
