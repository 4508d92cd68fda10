// No write costs an input, or leaves a file behind.
#include "Files.h"

#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/io/CsvWriter.h>
#include <vtkmlike/io/Files.h>
#include <vtkmlike/io/internal/PieceNames.h>

#include <csignal>
#include <filesystem>

#include <fcntl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

namespace testing
{

namespace
{

int SignalAtSync = 0;
bool HasUnnamedFiles = true;

std::string IndexOf(const std::vector<std::string>& pieces)
{
  std::string body;
  for (const std::string& piece : pieces)
  {
    body += "<Piece Source='" + piece + "'/>";
  }
  return XmlFile("PUnstructuredGrid", "", "", body);
}

} // namespace

// These two stand in for the C library's: to end a write just before it is complete, and to leave it with a
// temporary name as some file systems do.
extern "C" int fsync(int fd)
{
  return SignalAtSync != 0 ? std::raise(SignalAtSync) : static_cast<int>(syscall(SYS_fsync, fd));
}

extern "C" int access(const char* name, int type) noexcept
{
  return HasUnnamedFiles || !std::string_view(name).starts_with("/proc/") ? faccessat(AT_FDCWD, name, type, 0)
                                                                          : -1;
}

TEST_CASE("A signal during a write leaves the old file, and nothing beside it")
{
  const int number = GENERATE(SIGINT, SIGTERM, SIGHUP);
  const bool hasHandlers = GENERATE(true, false);
  Folder folder;
  const cont::DataSet data = cont::DataSetBuilderUniform::Create(2);
  const int probe = open(folder.PathOf(".").c_str(), O_WRONLY | O_TMPFILE, 0600);
  // Without unnamed files or handlers, nothing can remove the temporary file.
  const bool canClearUp = (probe >= 0 && close(probe) == 0) || hasHandlers;
  folder.Put("a.vtk", "old");
  const pid_t child = fork();
  if (child == 0)
  {
    std::signal(number, SIG_DFL);
    SignalAtSync = number;
    HasUnnamedFiles = !hasHandlers;
    if (hasHandlers)
    {
      io::RemoveUnfinishedFilesOnSignals();
    }
    folder.Write(data, "a.vtk");
    _exit(0);
  }
  int status = 0;
  REQUIRE(waitpid(child, &status, 0) == child);
  CHECK((WIFSIGNALED(status) && WTERMSIG(status) == number));
  CHECK(folder.Get("a.vtk") == "old");
  CHECK(folder.CountFiles() == (canClearUp ? 1 : 2));
}

TEST_CASE("A program's own handler stays, and can remove a file that has a temporary name")
{
  static Folder* folder = nullptr;
  static Id filesAtSignal = 0;
  Folder own;
  folder = &own;
  const auto handler = +[](int)
  {
    filesAtSignal = folder->CountFiles();
    io::RemoveUnfinishedFiles();
  };
  const auto interrupt = std::signal(SIGINT, SIG_IGN);
  const auto terminate = std::signal(SIGTERM, SIG_IGN);
  const auto hangUp = std::signal(SIGHUP, handler);
  io::RemoveUnfinishedFilesOnSignals();
  const cont::DataSet data = cont::DataSetBuilderUniform::Create(2);
  HasUnnamedFiles = false;
  SignalAtSync = SIGHUP;
  CHECK_HOLDS(own.ErrorOf([&] { own.Write(data, "a.vtk"); }), "a.vtk: cannot be written");
  SignalAtSync = 0;
  CHECK((filesAtSignal == 1 && own.CountFiles() == 0));
  own.Write(data, "a.vtk");
  HasUnnamedFiles = true;
  CHECK((own.Read("a.vtk").GetNumberOfPoints() == 2 && own.CountFiles() == 1));
  CHECK((std::signal(SIGINT, interrupt) == SIG_IGN));
  std::signal(SIGTERM, terminate);
  std::signal(SIGHUP, hangUp);
  folder = nullptr;
}

TEST_CASE("An output that is a file of the input is refused, by any path or link")
{
  Folder folder;
  const std::string mesh = XmlFile("UnstructuredGrid", "", "", "");
  const std::string piece = folder.Put("parts/0.vtu", mesh);
  const std::string index = folder.Put("in.vtk", IndexOf({ "parts/0.vtu", "out_1.vtu" }));
  const std::string samples = folder.Put("samples.png", "12");
  const std::string header =
    folder.Put("in.mhd", "NDims = 1\nDimSize = 2\nElementType = MET_CHAR\nElementDataFile = samples.png\n");
  folder.Put("out_1.vtu", mesh);
  folder.Put("copy.vtu", mesh);
  folder.Put("out.pvtu", IndexOf({ "./out_1.vtu" }));
  folder.Put("all.pvtu", IndexOf({ "out_1.vtu" }));
  std::filesystem::create_symlink("parts/0.vtu", folder.PathOf("soft.vtu"));
  std::filesystem::create_hard_link(piece, folder.PathOf("hard.vtu"));
  CHECK(io::ListFiles(piece) == std::vector{ piece });
  CHECK(io::ListFiles(index) == std::vector{ index, piece, folder.PathOf("out_1.vtu") });
  CHECK(io::ListFiles(header) == std::vector{ header, samples });

  const auto refusal = [&](const std::string& input, const std::string& output)
  { return folder.ErrorOf([&] { io::RequireInputSpared(input, folder.PathOf(output)); }); };
  for (const std::string output : { "parts/../parts/0.vtu", "soft.vtu", "hard.vtu" })
  {
    CHECK(refusal(piece, output) ==
          output + ": this is the input, parts/0.vtu. Give the output another name.");
    CHECK_HOLDS(refusal(index, output), "this is a part of the input, in.vtk.");
  }
  CHECK_HOLDS(refusal(header, "samples.png"), "this is a part of the input");
  CHECK_HOLDS(refusal(index, "out.pvtu"), "would remove its piece out_1.vtu, which is a part of the input");
  for (const char* const output : { "copy.vtu", "new.vtu", "all.pvtu" })
  {
    CHECK_NOTHROW(io::RequireInputSpared(index, folder.PathOf(output)));
  }
}

TEST_CASE("New pieces get names that no file has, and only an index's own old pieces go")
{
  const Folder folder;
  const io::internal::PieceNames names(folder.PathOf("flow.pvtu"));
  CHECK(names.Get(1, names.FindFreeSeries(2)) == "flow_1.vtu");
  folder.Put("flow_1.vtu", "a time step");
  CHECK(names.Get(0, names.FindFreeSeries(1)) == "flow_0.vtu");
  CHECK(names.Get(1, names.FindFreeSeries(2)) == "flow_1b.vtu");
  std::filesystem::create_symlink("nowhere", folder.PathOf("flow_0b.vtu"));
  folder.Put(
    "flow.pvtu",
    IndexOf({ "flow_0c.vtu", "flow_7bb.vtu", "../flow_0.vtu", "flow_x.vtu", "flow_1_old.vtu", "f" }));
  CHECK(names.Get(1, names.FindFreeSeries(2)) == "flow_1d.vtu");
  CHECK(names.ListOld() == std::vector{ "flow_0c.vtu"s, "flow_7bb.vtu"s });
}

TEST_CASE("A table's warnings cannot steer a terminal")
{
  const Folder folder;
  std::string told;
  io::CsvWriter table(folder.PathOf("a.csv"), [&](const std::string& message) { told = message; });
  const auto columns = [](const char* name)
  { return std::vector(1, cont::make_FieldPoint(name, ToArray<int>({ 1 }))); };
  table.Add(columns("a"));
  table.Add(columns("\x1B[2J"));
  CHECK_HOLDS(told, "\"%1B[2J\" is left out");
}

} // namespace testing
