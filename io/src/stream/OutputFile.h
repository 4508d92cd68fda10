#pragma once

#include "Arrays.h"
#include "stream/Text.h"

#include <vtkmlike/io/internal/UnfinishedFile.h>

namespace vtkmlike::io::internal
{

/// A new file that takes the place of `path` at Commit. Until then it has no name, so that it goes with its
/// process however that ends. Where the file system cannot do that, it is an UnfinishedFile.
class OutputFile
{
public:
  explicit OutputFile(const std::string& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void Write(std::string_view bytes);
  void Print(Phrases phrases) { Write(Join(phrases)); }

  /// One number, in the fewest digits that give it back.
  void PrintNumber(ScalarType type, const char* number);

  /// All numbers of an array. The text has whole values on each line.
  void PrintArray(const Array& array);
  void WriteBinary(ScalarType type, std::string_view numbers, bool isBigEndian);

  void Commit();

private:
  const char* NameTemporary();
  void Flush();
  void Send(std::string_view bytes);

  std::string Path;
  /// The path with its links followed.
  std::string Target;
  std::optional<UnfinishedFile> Temporary;
  int Descriptor = -1;
  UInt64 BytesSent = 0;
  std::string Pending;
};

} // namespace vtkmlike::io::internal
