#pragma once

#include <vtkmlike/io/ErrorIO.h>

#include <string>

namespace vtkmlike::io::internal
{

/// A path whose file, which may be yet to be made, is removed by the destructor and by RemoveUnfinishedFiles,
/// unless it is kept first.
class VTKMLIKE_EXPORT UnfinishedFile
{
public:
  explicit UnfinishedFile(std::string path);
  UnfinishedFile(const UnfinishedFile&) = delete;
  UnfinishedFile& operator=(const UnfinishedFile&) = delete;
  ~UnfinishedFile();

  const std::string& GetPath() const { return Path; }
  void Keep();

  struct Slot;

private:
  std::string Path;
  Slot* Entry;
};

} // namespace vtkmlike::io::internal
