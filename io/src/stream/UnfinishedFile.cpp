#include <vtkmlike/io/Files.h>
#include <vtkmlike/io/internal/UnfinishedFile.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <thread>
#include <utility>

#include <unistd.h>

namespace vtkmlike::io
{

/// A link of the list of unfinished files. A signal's handler can take no lock, so links are reused and never
/// freed.
struct internal::UnfinishedFile::Slot
{
  std::atomic<const char*> Path;
  /// A forked child has the list too, but the files are its parent's.
  std::atomic<pid_t> Process;
  Slot* Next;
};

namespace
{

using Slot = internal::UnfinishedFile::Slot;

std::atomic<Slot*> FirstSlot;
/// The calls of RemoveUnfinishedFiles that are under way, and so may be using any path.
std::atomic<int> Removers;

Slot* TakeSlot(const char* path)
{
  for (Slot* slot = FirstSlot; slot != nullptr; slot = slot->Next)
  {
    if (const char* none = nullptr; slot->Path.compare_exchange_strong(none, path))
    {
      slot->Process = getpid();
      return slot;
    }
  }
  auto* const slot = new Slot{ path, getpid(), FirstSlot };
  while (!FirstSlot.compare_exchange_weak(slot->Next, slot))
  {
  }
  return slot;
}

void RemoveAndEnd(int number)
{
  RemoveUnfinishedFiles();
  std::signal(number, SIG_DFL);
  std::raise(number);
}

} // namespace

internal::UnfinishedFile::UnfinishedFile(std::string path)
  : Path(std::move(path))
  , Entry(TakeSlot(Path.c_str()))
{
}

internal::UnfinishedFile::~UnfinishedFile()
{
  if (Entry != nullptr)
  {
    unlink(Path.c_str());
  }
  Keep();
}

void internal::UnfinishedFile::Keep()
{
  if (Entry != nullptr)
  {
    std::exchange(Entry, nullptr)->Path = nullptr;
  }
  while (Removers > 0)
  {
    std::this_thread::yield();
  }
}

void RemoveUnfinishedFiles() noexcept
{
  const int error = errno;
  ++Removers;
  for (const Slot* slot = FirstSlot; slot != nullptr; slot = slot->Next)
  {
    if (const char* const path = slot->Path; path != nullptr && slot->Process == getpid())
    {
      unlink(path);
    }
  }
  --Removers;
  errno = error;
}

void RemoveUnfinishedFilesOnSignals()
{
  for (const int number : { SIGINT, SIGTERM, SIGHUP })
  {
    struct sigaction action = {};
    if (sigaction(number, nullptr, &action) == 0 && action.sa_handler == SIG_DFL)
    {
      action.sa_handler = RemoveAndEnd;
      sigfillset(&action.sa_mask);
      sigaction(number, &action, nullptr);
    }
  }
}

} // namespace vtkmlike::io
