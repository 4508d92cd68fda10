#include "stream/InputFile.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace vtkmlike::io::internal
{

void Warn(const std::function<void(const std::string&)>& onWarning, const std::string& message)
{
  const std::string text = Printable(message);
  if (onWarning)
  {
    onWarning(text);
  }
  else
  {
    std::fprintf(stderr, "vtkmlike: warning: %s\n", text.c_str());
  }
}

void Reporter::Warn(const std::string& place, Phrases cause) const
{
  internal::Warn(OnWarning, Join({ place, ": ", Join(cause) }));
}

void Reporter::BeginPart(Id part, Id parts)
{
  PartShare = 1 / static_cast<double>(parts);
  PartStart = static_cast<double>(part) * PartShare;
}

void Reporter::Advance(double fraction)
{
  const double done = std::min(PartStart + PartShare * std::min(fraction, 1.0), 0.99);
  if (OnProgress && done >= Reported + 0.01)
  {
    Reported = done;
    OnProgress(done);
  }
}

void Reporter::Finish() const
{
  if (OnProgress)
  {
    OnProgress(1);
  }
}

InputFile::InputFile(const std::string& path, Reporter& reporter)
  : Path(path)
  , Report(reporter)
  // Opening a pipe would otherwise wait for its writer.
  , Descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY))
{
  if (Descriptor < 0)
  {
    FailWithErrno(Path, "cannot be opened");
  }
  struct stat status = {};
  if (fstat(Descriptor, &status) != 0 || !S_ISREG(status.st_mode))
  {
    close(Descriptor);
    Fail(Path, { "is a folder, a pipe or a device, not an ordinary file." });
  }
  Size = status.st_size;
}

InputFile::~InputFile()
{
  close(Descriptor);
}

std::string ResolveBeside(const std::string& path, std::string_view name)
{
  std::string relative(name);
  // Files from Windows name their neighbours with backslashes.
  std::replace(relative.begin(), relative.end(), '\\', '/');
  return relative.starts_with('/') ? relative : path.substr(0, path.rfind('/') + 1) + relative;
}

std::string NormalPath(const std::string& path)
{
  std::error_code error;
  const std::filesystem::path whole = std::filesystem::absolute(path, error);
  return error ? path : whole.lexically_normal().string();
}

void InputFile::Read(Id offset, Id bytes, char* to)
{
  for (Id done = 0; done < bytes;)
  {
    const Id got = pread(Descriptor, to + done, ToSize(bytes - done), offset + done);
    if (got == 0)
    {
      Fail(NameByte(offset + done), { "the file became shorter while it was read." });
    }
    if (got < 0 && errno != EINTR)
    {
      FailWithErrno(Path, "cannot be read");
    }
    done += std::max(got, Id{ 0 });
  }
  BytesRead += bytes;
  if (BytesExpected > 0)
  {
    Report.Advance(static_cast<double>(BytesRead) / static_cast<double>(BytesExpected));
  }
}

std::string InputFile::NameLine(Id offset)
{
  BytesExpected = 0;
  Id feeds = 0;
  Id returns = 0;
  std::string chunk;
  for (Id at = 0; at < std::min(offset, Size); at += std::ssize(chunk))
  {
    chunk.resize(ToSize(std::min({ offset - at, Size - at, Id{ 1 } << 16 })));
    Read(at, std::ssize(chunk), chunk.data());
    feeds += std::count(chunk.begin(), chunk.end(), '\n');
    returns += feeds == 0 ? std::count(chunk.begin(), chunk.end(), '\r') : 0;
  }
  return Join({ Path, ", line ", 1 + (feeds > 0 ? feeds : returns) });
}

std::string ExtensionOf(const std::string& path)
{
  const std::size_t dot = path.find_last_of("./");
  return dot != std::string::npos && path[dot] == '.' ? Lower(path.substr(dot)) : "";
}

} // namespace vtkmlike::io::internal
