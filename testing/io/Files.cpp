#include "Files.h"

#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <fstream>

#include <dlfcn.h>
#include <sys/resource.h>
#include <unistd.h>
#include <zlib.h>

namespace testing
{

namespace
{

void KeepAsSeed(const std::filesystem::path& file)
{
  if (const char* const seeds = secure_getenv("VTKMLIKE_KEEP_FILES");
      seeds != nullptr && is_regular_file(file) && file_size(file) < 8192)
  {
    std::ostringstream bytes;
    bytes << std::ifstream(file, std::ios::binary).rdbuf();
    const auto folder = std::filesystem::path(seeds) / std::to_string(std::hash<std::string>()(bytes.str()));
    std::filesystem::create_directories(folder);
    std::ofstream(folder / file.filename(), std::ios::binary) << bytes.str();
  }
}

/// Lets the process's address space grow by only so much, for a scope.
class MemoryCap
{
public:
  explicit MemoryCap(rlim_t moreBytes)
  {
    rlim_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    getrlimit(RLIMIT_AS, &Old);
    const rlimit capped{ pages * static_cast<rlim_t>(getpagesize()) + moreBytes, Old.rlim_max };
    // AddressSanitizer holds on to freed memory, and dies where it would get no more.
    REQUIRE((dlsym(RTLD_DEFAULT, "__asan_init") != nullptr || setrlimit(RLIMIT_AS, &capped) == 0));
  }
  MemoryCap(const MemoryCap&) = delete;
  MemoryCap& operator=(const MemoryCap&) = delete;
  ~MemoryCap() { setrlimit(RLIMIT_AS, &Old); }

private:
  rlimit Old{};
};

} // namespace

Folder::Folder()
  : Path(std::filesystem::temp_directory_path() / "vtkmlike-XXXXXX")
{
  if (mkdtemp(Path.data()) == nullptr)
  {
    throw std::runtime_error("No temporary folder can be made.");
  }
}

Folder::~Folder()
{
  std::error_code ignored;
  std::filesystem::remove_all(Path, ignored);
}

std::string Folder::Put(const std::string& name, const std::string& bytes) const
{
  std::filesystem::create_directories(std::filesystem::path(PathOf(name)).parent_path());
  std::filesystem::remove(PathOf(name));
  std::ofstream(PathOf(name), std::ios::binary) << bytes;
  KeepAsSeed(PathOf(name));
  return PathOf(name);
}

std::string Folder::Get(const std::string& name) const
{
  std::ostringstream bytes;
  bytes << std::ifstream(PathOf(name), std::ios::binary).rdbuf();
  return bytes.str();
}

Id Folder::CountFiles() const
{
  return std::distance(std::filesystem::directory_iterator(Path), {});
}

cont::DataSet Folder::Read(const std::string& name)
{
  return io::ReadDataSet(PathOf(name),
                         { [this](const std::string& message) { Warnings += Shorten(message) + "\n"; } });
}

cont::DataSet Folder::Read(const std::string& name, const std::string& bytes)
{
  Put(name, bytes);
  return Read(name);
}

void Folder::Write(const cont::DataSet& data, const std::string& name, io::WriteOptions options)
{
  options.OnWarning = [this](const std::string& message) { Warnings += Shorten(message) + "\n"; };
  io::WriteDataSet(data, PathOf(name), options);
  KeepAsSeed(PathOf(name));
}

std::string Folder::ErrorOf(const std::function<void()>& action) const
{
  return Shorten(MessageOf<io::ErrorIO>(action));
}

std::string Folder::Refusal(const std::string& name, const std::string& bytes, int seconds)
{
  // Other devices reserve address space for their threads, and spend time while they wait.
  if (Device() != cont::DeviceAdapterTagSerial{})
  {
    return ErrorOf([&] { Read(name, bytes); });
  }
  const MemoryCap cap(128 << 20);
  const std::clock_t start = std::clock();
  std::string refusal = ErrorOf([&] { Read(name, bytes); });
  CHECK(std::clock() - start < seconds * CLOCKS_PER_SEC);
  return refusal;
}

std::string Folder::Shorten(const std::string& message) const
{
  return Replace(message, Path + "/", "");
}

std::string Replace(std::string text, const std::string& from, const std::string& to)
{
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
  {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string Base64(const std::string& bytes)
{
  const char* const digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t first = 0; first < 8 * bytes.size(); first += 6)
  {
    int digit = 0;
    for (std::size_t bit = first; bit < first + 6; ++bit)
    {
      digit = 2 * digit + (bit / 8 < bytes.size() ? bytes[bit / 8] >> (7 - bit % 8) & 1 : 0);
    }
    text += digits[digit];
  }
  return text.append((4 - text.size() % 4) % 4, '=');
}

std::string Zlib(const std::string& bytes)
{
  uLongf size = compressBound(bytes.size());
  std::string packed(size, '\0');
  compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
           bytes.size());
  return packed.substr(0, size);
}

std::string Gzip(const std::string& bytes)
{
  const std::string stream = Zlib(bytes);
  const uLong sum = crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
  return "\x1F\x8B\x08\0\0\0\0\0\0\x03"s + stream.substr(2, stream.size() - 6) +
    Bytes<UInt32>({ static_cast<UInt32>(sum), static_cast<UInt32>(bytes.size()) });
}

std::string LegacyFile(const std::string& format, const std::string& body)
{
  return "# vtk DataFile Version 3.0\ntitle\n" + format + "\nDATASET " + body;
}

std::string XmlFile(const std::string& type,
                    const std::string& rootAttributes,
                    const std::string& attributes,
                    const std::string& body,
                    const std::string& tail)
{
  return "<?xml version=\"1.0\"?>\n<VTKFile type=\"" + type + "\" " + rootAttributes + ">\n<" + type + " " +
    attributes + ">\n" + body + "</" + type + ">\n" + tail + "</VTKFile>\n";
}

std::string AsciiArray(const std::string& type,
                       const std::string& name,
                       const std::string& values,
                       int components)
{
  return "<DataArray type='" + type + "' Name='" + name + "' NumberOfComponents='" +
    std::to_string(components) + "' format='ascii'>" + values + "</DataArray>\n";
}

std::string RowFile(Id points,
                    const std::string& rootAttributes,
                    const std::string& attributes,
                    const std::string& text,
                    const std::string& tail)
{
  const std::string extent = "Extent='1 " + std::to_string(points) + " 0 0 0 0'";
  return XmlFile("ImageData", rootAttributes, "Whole" + extent,
                 "<Piece " + extent + "><PointData>\n<DataArray Name='a' " + attributes + ">" + text +
                   "</DataArray></PointData></Piece>\n",
                 tail);
}

std::string AppendedRaw(const std::string& bytes)
{
  return "<AppendedData encoding='raw'>\n _" + bytes + "\n</AppendedData>";
}

} // namespace testing
