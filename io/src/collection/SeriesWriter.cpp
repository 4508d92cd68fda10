#include <vtkmlike/io/internal/SeriesDraft.h>

#include "collection/Indexes.h"
#include "collection/StepNames.h"
#include "stream/OutputFile.h"

#include <vtkmlike/io/internal/PieceNames.h>
#include <vtkmlike/io/internal/Pieces.h>

#include <algorithm>
#include <cerrno>
#include <cmath>

#include <fcntl.h>
#include <unistd.h>

namespace vtkmlike::io
{

namespace internal
{

namespace
{

/// Without it, a loss of power could undo one change of the folder's names and keep a later one. Some file
/// systems cannot do it.
void SyncFolderOf(const std::string& path)
{
  if (const int folder = open(ResolveBeside(path, ".").c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
      folder >= 0)
  {
    fsync(folder);
    close(folder);
  }
}

void RequireStepFormat(const std::string& path, bool isInPieces)
{
  const bool isPvd = &SyntaxOf(path) == &PvdSyntax;
  const FileFormat* const format = FindStepFormat(path);
  const unsigned traits = FileFormat::Written | (isInPieces ? FileFormat::Index : 0U);
  const unsigned without = isInPieces ? 0U : FileFormat::Index;
  if (format == nullptr ? !isPvd : FindStepFormat(path, traits, without) == nullptr)
  {
    Fail(path,
         { "the extension before ", ExtensionOf(path), " chooses the steps' format, and must be ",
           ListExtensions(traits, without), isInPieces ? ", since each rank writes its own piece." : "." });
  }
  if (isPvd && format != nullptr && format->Of != FileFormat::Family::Xml)
  {
    Fail(path, { "a .pvd file lists only XML files. Write a ", format->Extension, ".series file." });
  }
  if (path.find('\\', path.rfind('/') + 1) != std::string::npos)
  {
    Fail(path, { "the name of a series cannot have a backslash, which readers take for a folder's end." });
  }
}

} // namespace

std::string ChooseStepFormat(const cont::DataSet& data)
{
  const std::optional<GridShape> grid = FindGridShape(data);
  if (!grid || data.GetNumberOfPoints() <= 1)
  {
    return "vtu";
  }
  return grid->Place ? "vti" : grid->Axes.empty() ? "vts" : "vtr";
}

WriteOptions WarnOnce(const WriteOptions& options, const std::string& path, std::set<std::string>& warned)
{
  WriteOptions once = options;
  // A warning starts with the path of the step or of one of its pieces, which differ only after this.
  once.OnWarning = [&, stem = Printable(path.substr(0, path.rfind('.')))](const std::string& message)
  {
    const std::size_t cause = message.starts_with(stem) ? message.find(": ", stem.size()) : std::string::npos;
    if (warned.insert(cause == std::string::npos ? message : message.substr(cause)).second)
    {
      Warn(options.OnWarning, message);
    }
  };
  return once;
}

SeriesDraft::SeriesDraft(const std::string& path, SeriesMode mode, bool isInPieces)
  : Path(path)
  , IsInPieces(isInPieces)
  , IsReplacing(mode == SeriesMode::Replace)
{
  RequireStepFormat(path, isInPieces);
  std::vector<SeriesEntry> entries;
  try
  {
    if (access(path.c_str(), F_OK) == 0 || errno != ENOENT)
    {
      entries = ReadSeriesEntries(path);
    }
  }
  catch (const ErrorIO&)
  {
    if (!IsReplacing)
    {
      throw;
    }
  }
  for (const SeriesEntry& entry : entries)
  {
    List(
      { entry.Time, ResolveBeside(path, entry.File), IsReplacing ? "" : SyntaxOf(path).Spell(entry, path) });
  }
  Kept = IsReplacing ? 0 : Listed.size();
}

void SeriesDraft::List(const Step& step)
{
  Listed.push_back(step);
  ++Uses[NormalPath(step.Path)];
}

std::size_t SeriesDraft::CountKept(Float64 time) const
{
  const auto later =
    std::partition_point(Listed.begin(), Listed.end(), [&](const Step& step) { return step.Time < time; });
  return std::min(Kept, ToSize(later - Listed.begin()));
}

std::size_t SeriesDraft::CountAddedBefore(Float64 time) const
{
  return ToSize(
    std::partition_point(Added.begin(), Added.end(), [&](const Step& step) { return step.Time < time; }) -
    Added.begin());
}

std::string SeriesDraft::NameStep(const std::string& fallback, Float64 time) const
{
  if (!std::isfinite(time))
  {
    Fail(Path, { "a step's time must be finite, not ", time, "." });
  }
  const std::size_t number = CountKept(time) + CountAddedBefore(time);
  RequireFewEntries(number + 1, Path);
  const FileFormat* const format = FindStepFormat(Path);
  const std::string extension =
    format != nullptr ? format->Extension : Join({ IsInPieces ? ".p" : ".", fallback });
  for (Id variant = 0;; ++variant)
  {
    // The index may list a file that is missing, and would then take the new one for it.
    if (std::string path = NameStepFile(Path, static_cast<Id>(number), variant) + extension;
        !IsNameTaken(path) && !Uses.contains(NormalPath(path)))
    {
      return path;
    }
  }
}

void SeriesDraft::AddStep(const std::string& path, Float64 time)
{
  std::list<UnfinishedFile> files;
  for (const std::string& file : ListOwnFiles(Path, path))
  {
    files.emplace_back(file);
  }
  SeriesEntry entry{ time, path.substr(path.rfind('/') + 1) };
  entry.Attributes.emplace_back("part", "0");
  const Step step{ time, path, SyntaxOf(Path).Spell(entry, Path) };

  Kept = CountKept(time);
  while (!Added.empty() && Added.back().Time >= time)
  {
    Added.pop_back();
    AddedFiles.pop_back();
  }
  Added.push_back(step);
  AddedFiles.push_back(std::move(files));
}

void SeriesDraft::WriteIndex() const
{
  for (const Step& step : Added)
  {
    // RemoveUnfinishedFiles may have been called.
    if (!IsNameTaken(step.Path))
    {
      Fail(Path, { "the step ", Quote(step.Path), " was removed before it could be listed." });
    }
  }
  SyncFolderOf(Path);
  const SeriesSyntax& syntax = SyntaxOf(Path);
  OutputFile out(Path);
  out.Write(syntax.Head);
  for (std::size_t index = 0; index < Kept + Added.size(); ++index)
  {
    out.Write(index > 0 ? syntax.Separator : "");
    out.Write((index < Kept ? Listed[index] : Added[index - Kept]).Text);
  }
  out.Write(syntax.Tail);
  out.Commit();
}

void SeriesDraft::Commit()
{
  // From here on a signal must leave the new files, since the index may list them at any moment.
  std::vector<std::string> fresh;
  for (std::list<UnfinishedFile>& files : AddedFiles)
  {
    for (UnfinishedFile& file : files)
    {
      fresh.push_back(file.GetPath());
      file.Keep();
    }
  }
  AddedFiles.clear();
  const auto removeAll = [](const std::vector<std::string>& paths)
  { std::for_each(paths.begin(), paths.end(), [](const std::string& path) { unlink(path.c_str()); }); };
  try
  {
    WriteIndex();
  }
  catch (...)
  {
    removeAll(fresh);
    Added.clear();
    Kept = IsReplacing ? 0 : Listed.size();
    throw;
  }

  const std::vector<Step> replaced(Listed.begin() + static_cast<Id>(Kept), Listed.end());
  Listed.resize(Kept);
  for (const Step& step : std::exchange(Added, {}))
  {
    List(step);
  }
  Kept = Listed.size();
  IsReplacing = false;
  SyncFolderOf(Path);
  for (const Step& step : replaced)
  {
    if (const auto uses = Uses.find(NormalPath(step.Path)); --uses->second == 0)
    {
      Uses.erase(uses);
      removeAll(ListOwnFiles(Path, step.Path));
    }
  }
}

std::vector<Float64> SeriesDraft::GetTimes() const
{
  std::vector<Float64> times(Kept + Added.size());
  for (std::size_t index = 0; index < times.size(); ++index)
  {
    times[index] = (index < Kept ? Listed[index] : Added[index - Kept]).Time;
  }
  times.erase(std::unique(times.begin(), times.end()), times.end());
  return times;
}

} // namespace internal

SeriesWriter::SeriesWriter(const std::string& path, const WriteOptions& options, SeriesMode mode)
  : Options(options)
  , Draft(std::make_unique<internal::SeriesDraft>(path, mode, false))
{
}

SeriesWriter::SeriesWriter(SeriesWriter&&) noexcept = default;
SeriesWriter& SeriesWriter::operator=(SeriesWriter&&) noexcept = default;
SeriesWriter::~SeriesWriter() = default;

void SeriesWriter::Write(const cont::DataSet& data, Float64 time)
{
  Add(data, time);
  Commit();
}

void SeriesWriter::Add(const cont::DataSet& data, Float64 time)
{
  const std::string path = Draft->NameStep(internal::ChooseStepFormat(data), time);
  cont::DataSet timed = data;
  timed.SetTime(time);
  if (FindFileFormat(path, FileFormat::OnlySurfaces) != nullptr)
  {
    // These formats would warn that they lose the time, but the index has it.
    timed.RemoveField(cont::DataSet::TimeName, cont::Field::Association::WholeDataSet);
  }
  WriteDataSet(timed, path, internal::WarnOnce(Options, path, Warned));
  Draft->AddStep(path, time);
}

void SeriesWriter::Commit()
{
  Draft->Commit();
}

std::vector<Float64> SeriesWriter::GetTimes() const
{
  return Draft->GetTimes();
}

} // namespace vtkmlike::io
