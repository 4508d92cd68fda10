// Files, series and blocks. Each call adds its warnings to a list, which Python then issues.
#include "Binding.h"

#include <vtkmlike/io/FileFormats.h>
#include <vtkmlike/io/SeriesReader.h>
#include <vtkmlike/io/SeriesWriter.h>

namespace vtkmlike::python
{
namespace
{

using io::BlockReader;
using io::SeriesReader;
using io::SeriesWriter;

std::function<void(const std::string&)> AddTo(const nb::list& warnings)
{
  return [list = nb::handle(warnings), owner = Hold(warnings)](const std::string& message)
  {
    const WithPython locked;
    nb::borrow<nb::list>(list).append(message);
  };
}

/// Calls `read(options)` in a Call.
auto Read(const Place& place, const nb::list& warnings, const auto& read)
{
  io::ReadOptions options;
  options.OnWarning = AddTo(warnings);
  options.OnProgress = [](double)
  {
    if (cont::GetRuntimeDeviceTracker().CheckForAbortRequest())
    {
      throw cont::ErrorUserAbort();
    }
  };
  const Call call(place);
  return read(options);
}

/// `compressor` counts as io::Compressor does.
void MakeWriteOptions(io::WriteOptions* self,
                      bool isBinary,
                      std::optional<int> compressor,
                      const nb::list& warnings)
{
  io::WriteOptions options;
  options.Type = isBinary ? io::FileType::BINARY : io::FileType::ASCII;
  options.Compress = compressor.has_value();
  options.CompressWith = static_cast<io::Compressor>(compressor.value_or(0));
  options.OnWarning = AddTo(warnings);
  new (self) io::WriteOptions(std::move(options));
}

std::vector<std::string> NameBlocks(const BlockReader& reader)
{
  std::vector<std::string> names;
  for (const io::Block& block : reader.GetBlocks())
  {
    names.push_back(block.GetName());
  }
  return names;
}

void BindReaders(nb::module_& scope)
{
  nb::class_<BlockReader>(scope, "BlockReader")
    .def_prop_ro("names", &NameBlocks)
    .def("select", &BlockReader::Select)
    .def("read_block",
         [](const BlockReader& self, const Place& place, const nb::list& warnings, Id index) {
           return Read(place, warnings, [&](const auto& options) { return self.ReadBlock(index, options); });
         })
    .def("read_joined",
         [](const BlockReader& self, const Place& place, const nb::list& warnings)
         { return Read(place, warnings, [&](const auto& options) { return self.ReadJoined(options); }); });
  scope.def("open_blocks",
            [](const Place& place, const nb::list& warnings, const std::string& path) {
              return Read(place, warnings, [&](const auto& options) { return BlockReader(path, options); });
            });

  nb::class_<SeriesReader>(scope, "SeriesReader")
    .def_prop_ro("times", &SeriesReader::GetTimes)
    .def("find_step", &SeriesReader::FindStep)
    .def("open_step",
         [](const SeriesReader& self, const Place& place, const nb::list& warnings, Id step) {
           return Read(place, warnings, [&](const auto& options) { return self.OpenStep(step, options); });
         });
  scope.def("open_series",
            [](const Place& place, const nb::list& warnings, const std::string& path) {
              return Read(place, warnings, [&](const auto& options) { return SeriesReader(path, options); });
            });
  scope.def("is_series",
            [](const std::string& path)
            { return io::FindFileFormat(path, io::FileFormat::Series) != nullptr; });
}

void BindWriters(nb::module_& scope)
{
  nb::class_<io::WriteOptions>(scope, "WriteOptions").def("__init__", &MakeWriteOptions);
  scope.def(
    "write",
    [](const Place& place, const DataSet& data, const std::string& path, const io::WriteOptions& options)
    {
      const Call call(place);
      ForgetHostCopies(place, data);
      io::WriteDataSet(data, path, options);
    });

  nb::class_<SeriesWriter>(scope, "SeriesWriter")
    .def("__init__",
         [](SeriesWriter* self, const std::string& path, const io::WriteOptions& options, bool appends)
         {
           const WithoutPython unlocked;
           new (self) SeriesWriter(path, options, appends ? io::SeriesMode::Append : io::SeriesMode::Replace);
         })
    .def_prop_ro("times", &SeriesWriter::GetTimes)
    .def("commit", &SeriesWriter::Commit, nb::call_guard<WithoutPython>())
    .def("add",
         [](SeriesWriter& self, const Place& place, const DataSet& data, Float64 time)
         {
           const Call call(place);
           ForgetHostCopies(place, data);
           self.Add(data, time);
         });
}

} // namespace

void BindFiles(nb::module_& scope)
{
  BindReaders(scope);
  BindWriters(scope);
}

} // namespace vtkmlike::python
