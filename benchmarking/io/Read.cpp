// Usage: benchmark_read [--vtkmlike-device NAME] HOW FILE
// Reads a file once, and prints the seconds that it took and the process's peak memory in bytes. HOW is
// "dataset", or for the baselines "memory" (read() into a new array) or "discard" (read() into one small
// buffer).
#include <vtkmlike/cont/Initialize.h>
#include <vtkmlike/io/ReadDataSet.h>

#include <chrono>
#include <cstdio>
#include <fstream>

#include <fcntl.h>
#include <unistd.h>

namespace
{

using namespace vtkmlike;

cont::ArrayHandle<char> ReadPlainly(const char* path, bool keep)
{
  const int file = open(path, O_RDONLY);
  const Id size = lseek(file, 0, SEEK_END);
  const cont::ArrayHandle<char> bytes;
  bytes.Allocate(keep ? size : 1 << 17);
  char* const to = bytes.WritePortal().GetArray();
  for (Id done = 0, got = 0; done < size; done += got)
  {
    const Id at = keep ? done : 0;
    got = pread(file, to + at, static_cast<std::size_t>(bytes.GetNumberOfValues() - at), done);
    if (got <= 0)
    {
      throw io::ErrorIO(std::string(path) + ": cannot be read.");
    }
  }
  close(file);
  return bytes;
}

/// Not getrusage, whose figure starts from that of the process which started this one.
Id PeakBytes()
{
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != "VmHWM:")
  {
  }
  Id kibibytes = 0;
  status >> kibibytes;
  return kibibytes * 1024;
}

} // namespace

int main(int argc, char* argv[])
try
{
  cont::Initialize(argc, argv);
  if (argc != 3)
  {
    std::fputs("Usage: benchmark_read dataset|memory|discard FILE\n", stderr);
    return 2;
  }
  const std::string how = argv[1];
  const auto start = std::chrono::steady_clock::now();
  const cont::DataSet data = how == "dataset" ? io::ReadDataSet(argv[2]) : cont::DataSet();
  const auto bytes = how == "dataset" ? cont::ArrayHandle<char>() : ReadPlainly(argv[2], how == "memory");
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  std::printf("%.6f %lld\n", time.count(), PeakBytes());
  return 0;
}
catch (const cont::Error& error)
{
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
