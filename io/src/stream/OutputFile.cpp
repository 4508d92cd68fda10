#include "stream/OutputFile.h"

#include <vtkmlike/io/ErrorIO.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <random>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

namespace vtkmlike::io::internal
{

namespace
{

constexpr std::size_t PendingBytes = std::size_t{ 1 } << 18;

/// With its last slash, or empty.
std::string FolderOf(const std::string& path)
{
  return path.substr(0, path.rfind('/') + 1);
}

std::string PathOfDescriptor(int descriptor)
{
  return Join({ "/proc/self/fd/", descriptor });
}

} // namespace

OutputFile::OutputFile(const std::string& path)
  : Path(path)
  , Target(path)
{
  struct stat old = {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode))
  {
    Fail(Path, { "is a folder, a pipe or a device, not an ordinary file." });
  }
  if (exists ? access(path.c_str(), W_OK) != 0 : errno == ELOOP)
  {
    FailWithErrno(Path, "cannot be replaced");
  }
  // A link may name a file that is yet to be made.
  for (std::error_code error; std::filesystem::is_symlink(Target, error);)
  {
    Target = std::filesystem::path(Target).parent_path() / std::filesystem::read_symlink(Target, error);
  }

  const mode_t mode = exists ? 0600 : 0666;
  Descriptor = open((FolderOf(Target) + ".").c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, mode);
  // Some file systems, such as NFS, have no unnamed files; and one can be named only through /proc.
  if (Descriptor >= 0 && access(PathOfDescriptor(Descriptor).c_str(), F_OK) != 0)
  {
    close(std::exchange(Descriptor, -1));
  }
  if (Descriptor < 0)
  {
    Descriptor = open(NameTemporary(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  }
  if (Descriptor < 0)
  {
    FailWithErrno(Path, "cannot be created");
  }
  if (exists)
  {
    // Some file systems have no permissions, so this may fail.
    fchmod(Descriptor, old.st_mode & 0777);
  }
}

OutputFile::~OutputFile()
{
  if (Descriptor >= 0)
  {
    close(Descriptor);
  }
}

const char* OutputFile::NameTemporary()
{
  // Processes on several machines may share the folder, so a process's id would not be enough.
  std::random_device random;
  const std::string name = Join({ ".vtkmlike-", Id{ random() }, "-", Id{ random() }, ".tmp" });
  return Temporary.emplace(FolderOf(Target) + name).GetPath().c_str();
}

void OutputFile::Send(std::string_view bytes)
{
  // A write past the limit would end the process with SIGXFSZ.
  BytesSent += bytes.size();
  if (rlimit limit{}; getrlimit(RLIMIT_FSIZE, &limit) == 0 && BytesSent > limit.rlim_cur)
  {
    errno = EFBIG;
    FailWithErrno(Path, "cannot be written");
  }
  while (!bytes.empty())
  {
    const Id sent = write(Descriptor, bytes.data(), bytes.size());
    if (sent < 0 && errno != EINTR)
    {
      FailWithErrno(Path, "cannot be written");
    }
    bytes.remove_prefix(ToSize(std::max(sent, Id{ 0 })));
  }
}

void OutputFile::Flush()
{
  Send(Pending);
  Pending.clear();
}

void OutputFile::Write(std::string_view bytes)
{
  if (Pending.size() + bytes.size() < PendingBytes)
  {
    Pending += bytes;
    return;
  }
  Flush();
  Send(bytes);
}

void OutputFile::PrintNumber(ScalarType type, const char* number)
{
  char digits[32];
  const char* const end =
    exec::internal::WithScalar(type,
                               [&](auto value)
                               {
                                 std::memcpy(&value, number, sizeof(value));
                                 return std::to_chars(digits, std::end(digits), value).ptr;
                               });
  Write({ digits, end });
}

void OutputFile::PrintArray(const Array& array)
{
  const std::string_view bytes = BytesOf(array);
  const ScalarType type = TypeOf(array);
  const Id size = SizeOf(type);
  const Id count = std::ssize(bytes) / size;
  const Id components = array.GetNumberOfComponentsFlat();
  const Id perLine = std::max(9 / components, Id{ 1 }) * components;
  for (Id index = 1; index <= count; ++index)
  {
    PrintNumber(type, bytes.data() + (index - 1) * size);
    Write(index % perLine == 0 || index == count ? "\n" : " ");
  }
}

void OutputFile::WriteBinary(ScalarType type, std::string_view numbers, bool isBigEndian)
{
  for (std::size_t at = 0; at < numbers.size(); at += PendingBytes)
  {
    const std::string_view chunk = numbers.substr(at, PendingBytes);
    Pending += chunk;
    SwapIf(isBigEndian, SizeOf(type), &Pending[Pending.size() - chunk.size()], std::ssize(chunk));
    if (Pending.size() >= PendingBytes)
    {
      Flush();
    }
  }
}

void OutputFile::Commit()
{
  Flush();
  // Without the sync, a crash soon after the rename could leave neither the old contents nor the new.
  bool isWritten = fsync(Descriptor) == 0;
  if (isWritten && !Temporary)
  {
    // A link cannot replace a file, so even an unnamed one needs a name for a moment.
    isWritten = linkat(AT_FDCWD, PathOfDescriptor(Descriptor).c_str(), AT_FDCWD, NameTemporary(),
                       AT_SYMLINK_FOLLOW) == 0;
  }
  if (!isWritten || close(std::exchange(Descriptor, -1)) != 0 ||
      std::rename(Temporary->GetPath().c_str(), Target.c_str()) != 0)
  {
    FailWithErrno(Path, "cannot be written");
  }
  Temporary->Keep();
}

} // namespace vtkmlike::io::internal
