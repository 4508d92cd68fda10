// Making files for tests, and reading them.
#pragma once

#include "Describe.h"
#include "Testing.h"

#include <vtkmlike/io/ReadDataSet.h>
#include <vtkmlike/io/WriteDataSet.h>

namespace testing
{

using namespace std::string_literals;

/// A folder that lasts as long as this does, and the warnings about its files.
class Folder
{
public:
  Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  std::string PathOf(const std::string& name) const { return Path + "/" + name; }

  /// Returns the path. If VTKMLIKE_KEEP_FILES names a folder, the small files of Put and Write are also kept
  /// there to seed fuzzers.
  std::string Put(const std::string& name, const std::string& bytes) const;
  std::string Get(const std::string& name) const;
  Id CountFiles() const;

  cont::DataSet Read(const std::string& name);
  cont::DataSet Read(const std::string& name, const std::string& bytes);
  void Write(const cont::DataSet& data, const std::string& name, io::WriteOptions options = {});

  /// The message of the ErrorIO that `action` or the read throws, without the folder's path.
  std::string ErrorOf(const std::function<void()>& action) const;
  /// On Serial the read gets 128 MiB, and must end within so many seconds of work.
  std::string Refusal(const std::string& name, const std::string& bytes, int seconds = 1);

  /// One a line, without the folder's path.
  std::string Warnings;

private:
  std::string Shorten(const std::string& message) const;

  std::string Path;
};

std::string Replace(std::string text, const std::string& from, const std::string& to);
std::string Base64(const std::string& bytes);
std::string Zlib(const std::string& bytes);
std::string Gzip(const std::string& bytes);

/// The numbers' bytes, with the least significant first unless `isBigEndian`.
template <typename T>
std::string Bytes(const std::vector<T>& numbers, bool isBigEndian = false)
{
  std::string bytes;
  for (const T& number : numbers)
  {
    const std::string one(reinterpret_cast<const char*>(&number), sizeof(T));
    bytes += isBigEndian ? std::string(one.rbegin(), one.rend()) : one;
  }
  return bytes;
}

/// `body` is what follows DATASET.
std::string LegacyFile(const std::string& format, const std::string& body);

/// A file of one type. The strings go into its root, into the element of that type, inside that, and after
/// it.
std::string XmlFile(const std::string& type,
                    const std::string& rootAttributes,
                    const std::string& attributes,
                    const std::string& body,
                    const std::string& tail = "");
std::string AsciiArray(const std::string& type,
                       const std::string& name,
                       const std::string& values,
                       int components = 1);

/// An image that is a row of points, with one array "a" whose element has these attributes and this text.
std::string RowFile(Id points,
                    const std::string& rootAttributes,
                    const std::string& attributes,
                    const std::string& text,
                    const std::string& tail = "");
std::string AppendedRaw(const std::string& bytes);

inline const std::string WithZlib = R"(compressor="vtkZLibDataCompressor")";

} // namespace testing

/// The first text holds the second.
#define CHECK_HOLDS(text, part) CHECK(::testing::Excerpt(text, part) == (part))
