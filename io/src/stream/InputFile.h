#pragma once

#include "stream/Text.h"

#include <vtkmlike/io/internal/Conventions.h>

namespace vtkmlike::io::internal
{

/// Passes warnings and progress to the caller of one read or write.
class Reporter
{
public:
  explicit Reporter(std::function<void(const std::string&)> onWarning = {},
                    std::function<void(double)> onProgress = {})
    : OnWarning(std::move(onWarning))
    , OnProgress(std::move(onProgress))
  {
  }

  void Warn(const std::string& place, Phrases cause) const;

  /// From now on, Advance is about this one of several equal parts.
  void BeginPart(Id part, Id parts);
  void Advance(double fraction);
  void Finish() const;

private:
  std::function<void(const std::string&)> OnWarning;
  std::function<void(double)> OnProgress;
  double PartStart = 0;
  double PartShare = 1;
  double Reported = 0;
};

/// A range of a file's bytes.
struct Span
{
  Id Begin = 0;
  Id End = 0;
};

/// The path of a file that the one at `path` names.
std::string ResolveBeside(const std::string& path, std::string_view name);

/// One spelling for paths that differ only in their dots and slashes, or in whether they are absolute.
std::string NormalPath(const std::string& path);

/// An ordinary file, open for reading at any offset. It is not mapped, so that a file which another program
/// shortens gives an error and not a signal, and so that reading takes no memory beside its result.
class InputFile
{
public:
  InputFile(const std::string& path, Reporter& reporter);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  const std::string& GetPath() const { return Path; }
  Id GetSize() const { return Size; }
  Reporter& GetReporter() const { return Report; }

  /// The path of a file that this one names.
  std::string Resolve(std::string_view name) const { return ResolveBeside(Path, name); }

  /// The bytes must lie within the file.
  void Read(Id offset, Id bytes, char* to);

  /// Reports reads as progress, which is complete after `bytes` more.
  void Expect(Id bytes) { BytesExpected = BytesRead + bytes; }

  /// The path and the line or byte, for a message. NameLine reads the file to count its lines, so it is only
  /// for errors.
  std::string NameLine(Id offset);
  std::string NameByte(Id offset) const { return Join({ Path, ", byte ", offset }); }

private:
  std::string Path;
  Reporter& Report;
  int Descriptor;
  Id Size = 0;
  Id BytesRead = 0;
  Id BytesExpected = 0;
};

} // namespace vtkmlike::io::internal
