// A series that is being written is whole at every moment.
#include "Files.h"

#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/io/Files.h>
#include <vtkmlike/io/SeriesReader.h>
#include <vtkmlike/io/SeriesWriter.h>

#include <csignal>
#include <map>
#include <random>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace testing
{

namespace
{

/// Each step's time, and the number that tells which write made it.
using History = std::map<Float64, Int32>;

/// These count down, where they are above 0, and the event comes at 0.
int MomentsUntilKill = 0;
int RenamesUntilFailure = 0;

void PassMoment()
{
  if (MomentsUntilKill > 0 && --MomentsUntilKill == 0)
  {
    std::raise(SIGKILL);
  }
}

cont::DataSet StepMarked(Int32 mark, Id points = 2)
{
  cont::DataSet data = cont::DataSetBuilderUniform::Create(points);
  data.AddPointField("mark", std::vector<Int32>(static_cast<std::size_t>(points), mark));
  return data;
}

History ReadHistory(const std::string& path)
{
  History history;
  const io::SeriesReader series(path);
  for (const Float64 time : series.GetTimes())
  {
    history[time] = std::stoi(SpellValues(series.ReadStep(series.FindStep(time)).GetField("mark").GetData()));
  }
  return history;
}

void Record(History& history, Float64 time, Int32 mark)
{
  history.erase(history.lower_bound(time), history.end());
  history[time] = mark;
}

} // namespace

// These two stand in for the C library's. Only they change what a reader of a series can see.
extern "C" int rename(const char* from, const char* to) noexcept
{
  if (RenamesUntilFailure > 0 && --RenamesUntilFailure == 0)
  {
    errno = ENOSPC;
    return -1;
  }
  PassMoment();
  const int status = renameat(AT_FDCWD, from, AT_FDCWD, to);
  PassMoment();
  return status;
}

extern "C" int unlink(const char* name) noexcept
{
  const int status = unlinkat(AT_FDCWD, name, 0);
  PassMoment();
  return status;
}

TEST_CASE("A step replaces those from its time on, through restarts, and leaves no other file")
{
  const Folder folder;
  const std::string name = GENERATE("a \"&<é.pvd", "a \"&<é.vtk.series");
  const std::string path = folder.PathOf(name);
  std::mt19937 dice(19);
  History expected;
  Int32 mark = 0;
  for (int restart = 0; restart < 6; ++restart)
  {
    io::SeriesWriter writer(path);
    for (int commit = 0; commit < 3; ++commit)
    {
      for (auto steps = 1 + dice() % 3; steps > 0; --steps)
      {
        const Float64 time = 0.05 * (++mark - static_cast<int>(dice() % 7));
        writer.Add(StepMarked(mark), time);
        Record(expected, time, mark);
      }
      writer.Commit();
      CHECK(writer.GetTimes() == io::SeriesReader(path).GetTimes());
    }
    CHECK(ReadHistory(path) == expected);
    CHECK(folder.CountFiles() == std::ssize(expected) + 1);
  }
}

TEST_CASE("A process that is killed at any moment leaves the series as it was before or after a write")
{
  const std::string name = GENERATE("a.pvd", "a.vti.series");
  const Float64 times[] = { 3, 1, 2 };
  const History states[] = { { { 0, 0 }, { 1, 1 }, { 2, 2 } },
                             { { 0, 0 }, { 1, 1 }, { 2, 2 }, { 3, 7 } },
                             { { 0, 0 }, { 1, 7 } },
                             { { 0, 0 }, { 1, 7 }, { 2, 7 } } };
  std::size_t reached = 0;
  bool wasKilled = true;
  for (int moment = 1; wasKilled; ++moment)
  {
    CAPTURE(name, moment);
    const Folder folder;
    const std::string path = folder.PathOf(name);
    io::SeriesWriter first(path);
    for (const auto& [time, mark] : states[0])
    {
      first.Add(StepMarked(mark), time);
    }
    first.Commit();
    const pid_t child = fork();
    if (child == 0)
    {
      MomentsUntilKill = moment;
      for (const Float64 time : times)
      {
        first.Write(StepMarked(7), time);
      }
      _exit(0);
    }
    int status = 0;
    REQUIRE(waitpid(child, &status, 0) == child);
    wasKilled = WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL;
    REQUIRE((wasKilled || status == 0));

    History found = ReadHistory(path);
    reached += reached < 3 && found == states[reached + 1] ? 1 : 0;
    CHECK(found == states[reached]);
    CHECK((wasKilled || (reached == 3 && moment > 12)));
    io::SeriesWriter(path).Write(StepMarked(8), 2.5);
    Record(found, 2.5, 8);
    CHECK(ReadHistory(path) == found);
  }
}

TEST_CASE("A failed write of a step or of the index loses nothing, and the writer goes on")
{
  const Folder folder;
  const std::string path = folder.PathOf("a.pvd");
  io::SeriesWriter writer(path);
  writer.Write(StepMarked(1), 1);
  writer.Write(StepMarked(2), 2);
  const std::string before = folder.Get("a.pvd");
  for (const int renames : { 1, 2 })
  {
    RenamesUntilFailure = renames;
    CHECK_HOLDS(folder.ErrorOf([&] { writer.Write(StepMarked(3), 1); }),
                renames == 1 ? "a_000000b.vti: cannot be written" : "a.pvd: cannot be written");
  }
  rlimit old{};
  getrlimit(RLIMIT_FSIZE, &old);
  const rlimit small{ 2000, old.rlim_max };
  setrlimit(RLIMIT_FSIZE, &small);
  const std::string tooLarge = folder.ErrorOf([&] { writer.Write(StepMarked(3, 1000), 0); });
  setrlimit(RLIMIT_FSIZE, &old);
  CHECK_HOLDS(tooLarge, "cannot be written");
  CHECK_HOLDS(folder.ErrorOf([&] { writer.Write(StepMarked(3), Nan64()); }), "time must be finite");
  writer.Add(StepMarked(3), 0);
  io::RemoveUnfinishedFiles();
  CHECK_HOLDS(folder.ErrorOf([&] { writer.Commit(); }), "was removed before it could be listed");
  io::SeriesWriter(path, {}, io::SeriesMode::Replace).Add(StepMarked(3), 5);

  CHECK(folder.Get("a.pvd") == before);
  CHECK(folder.CountFiles() == 3);
  writer.Write(StepMarked(4), 3);
  CHECK(ReadHistory(path) == History{ { 1, 1 }, { 2, 2 }, { 3, 4 } });
  io::SeriesWriter(path, {}, io::SeriesMode::Replace).Write(StepMarked(5), 9);
  CHECK(ReadHistory(path) == History{ { 9, 5 } });
  CHECK(folder.CountFiles() == 2);
}

TEST_CASE("A writer keeps another program's entries, and touches no file but its own")
{
  Folder folder;
  folder.Write(StepMarked(1), "a_1.vti");
  folder.Write(StepMarked(2), "a_2.vti");
  folder.Put("a_000001.vti", "not listed");
  const std::string path = folder.Put("a.pvd",
                                      XmlFile("Collection", "", "",
                                              "<DataSet timestep='2' file='a_2.vti'/>"
                                              "<DataSet timestep='1' group='&lt;g' part='3' file='a_1.vti'/>"
                                              "<DataSet timestep='3' file='a_000001b.vti'/>"));
  io::SeriesWriter(path).Write(StepMarked(3), 2);
  CHECK(ReadHistory(path) == History{ { 1, 1 }, { 2, 3 } });
  CHECK(io::SeriesReader(path).OpenStep(0).GetBlocks()[0].GetName() == "<g/3");
  CHECK(folder.Get("a_000001.vti") == "not listed");
  CHECK(folder.Read("a_000001c.vti").GetTime() == 2);
  CHECK(folder.CountFiles() == 5);
  CHECK_HOLDS(folder.ErrorOf([&] { io::RequireInputSpared(folder.PathOf("a_000001c.vti"), path); }),
              "replacing this series would remove its file a_000001c.vti, which is the input");

  folder.Put("a.pvd", "<VTKFile type='Collection'><Collection>");
  CHECK_HOLDS(folder.ErrorOf([&] { io::SeriesWriter{ path }; }), "ends inside");
  io::SeriesWriter(path, {}, io::SeriesMode::Replace).Write(StepMarked(4), 0);
  CHECK(ReadHistory(path) == History{ { 0, 4 } });
}

TEST_CASE("A name that cannot be that of a series is refused, and nothing is left")
{
  const Folder folder;
  const char* const cases[][2] = { { "a.vtu", "must end in .pvd or .series" },
                                   { "a.series", "chooses the steps' format" },
                                   { "a.pvtu.series", "chooses the steps' format" },
                                   { "a.vtk.pvd", "lists only XML files" },
                                   { "a\\b.pvd", "backslash" },
                                   { "a\xFF.pvd", "XML cannot hold" },
                                   { "a\xFF.vti.series", "JSON cannot hold" } };
  for (const auto& each : cases)
  {
    CHECK_HOLDS(folder.ErrorOf([&] { io::SeriesWriter(folder.PathOf(each[0])).Write(StepMarked(1), 0); }),
                each[1]);
  }
  CHECK(folder.CountFiles() == 0);
}

} // namespace testing
