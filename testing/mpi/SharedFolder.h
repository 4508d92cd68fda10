#pragma once

#include "Teams.h"

#include <vtkmlike/mpi/Files.h>

#include <filesystem>
#include <fstream>

namespace testing
{

/// A temporary folder that a team shares. Its name has a colon, which MPI-IO would misread.
class SharedFolder
{
public:
  explicit SharedFolder(const Team& team)
    : Members(team)
    , Path((std::filesystem::temp_directory_path() / "vtkmlike-12:30-XXXXXX").string())
  {
    OnFirst([&] { CHECK(mkdtemp(Path.data()) != nullptr); });
    MPI_Bcast(Path.data(), static_cast<int>(Path.size()), MPI_CHAR, 0, team.Ranks);
  }
  SharedFolder(const SharedFolder&) = delete;
  SharedFolder& operator=(const SharedFolder&) = delete;
  ~SharedFolder()
  {
    OnFirst([&] { std::filesystem::remove_all(Path); });
  }

  std::string operator/(const std::string& name) const { return Path + "/" + name; }

  /// The other ranks do nothing meanwhile.
  void OnFirst(const std::function<void()>& work) const
  {
    MPI_Barrier(Members.Ranks);
    Members.Rank == 0 ? work() : void();
    MPI_Barrier(Members.Ranks);
  }

  void Put(const std::string& name, const std::string& contents) const
  {
    OnFirst([&] { std::ofstream(*this / name, std::ios::binary) << contents; });
  }

  Id CountFiles() const
  {
    Id count = 0;
    OnFirst([&] { count = std::distance(std::filesystem::directory_iterator(Path), {}); });
    return Members.Sum(count);
  }

  std::string GetReadError(const std::string& name) const
  {
    return MessageOf<io::ErrorIO>([&] { mpi::ReadDataSet(Members.Ranks, *this / name); });
  }

private:
  const Team& Members;
  std::string Path;
};

} // namespace testing
