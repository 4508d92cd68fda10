#include "collection/Indexes.h"

#include "Formats.h"
#include "Limits.h"

#include <vtkmlike/io/Files.h>
#include <vtkmlike/io/SeriesReader.h>

#include <map>
#include <set>

namespace vtkmlike::io::internal
{

const SeriesSyntax& SyntaxOf(const std::string& path)
{
  if (!IsSeries(path))
  {
    Fail(path, { "the name of a series must end in ", ListExtensions(FileFormat::Series), "." });
  }
  return ExtensionOf(path) == ".pvd" ? PvdSyntax : JsonSyntax;
}

std::vector<SeriesEntry> ReadSeriesEntries(const std::string& path)
{
  const SeriesSyntax& syntax = SyntaxOf(path);
  Reporter reporter;
  InputFile file(path, reporter);
  std::vector<SeriesEntry> entries;
  ExplainMemory(path, [&] { entries = syntax.Parse(file); });
  std::multimap<Float64, SeriesEntry*> byTime;
  for (SeriesEntry& entry : entries)
  {
    byTime.emplace(entry.Time, &entry);
  }
  std::vector<SeriesEntry> sorted;
  sorted.reserve(entries.size());
  for (const auto& [time, entry] : byTime)
  {
    sorted.push_back(std::move(*entry));
  }
  return sorted;
}

void RequireFewEntries(std::size_t count, const std::string& path)
{
  if (count > ToSize(limits::Entries))
  {
    Fail(path, { "the steps or blocks pass the limit of ", limits::Entries, " files." });
  }
}

void RequireShortNames(const std::vector<std::string>& names, const std::string& path)
{
  Id bytes = -1;
  for (const std::string& name : names)
  {
    bytes += std::ssize(name) + 1;
  }
  if (bytes > limits::BlockName)
  {
    Fail(path,
         { "the name of the block ", Quote(names.back()), ", with those of its groups, passes the limit of ",
           limits::BlockName, " bytes." });
  }
}

cont::DataSet ReadCollection(const std::string& path, const ReadOptions& options)
{
  if (IsOfBlocks(path))
  {
    return BlockReader(path, options).ReadJoined(options);
  }
  const SeriesReader series(path, options);
  if (series.GetNumberOfSteps() != 1)
  {
    Fail(path,
         { "is a series of ", series.GetNumberOfSteps(),
           " steps, not one data set. Open it as a series, and choose a step." });
  }
  return series.ReadStep(0, options);
}

std::vector<std::string> ListCollection(const std::string& path)
{
  std::vector<std::string> members;
  if (IsSeries(path))
  {
    for (const SeriesEntry& entry : ReadSeriesEntries(path))
    {
      members.push_back(ResolveBeside(path, entry.File));
    }
  }
  else
  {
    const BlockReader blocks(path, { .OnWarning = [](const std::string&) {} });
    for (const Block& block : blocks.GetBlocks())
    {
      members.push_back(block.Path);
    }
  }

  std::vector<std::string> paths{ path };
  std::set<std::string> seen;
  for (const std::string& member : members)
  {
    if (!seen.insert(NormalPath(member)).second)
    {
      continue;
    }
    std::vector<std::string> own{ member };
    try
    {
      // Only a series may list a file of blocks, so no index can lead back to itself.
      if (!IsCollection(member) || (IsSeries(path) && IsOfBlocks(member)))
      {
        own = ListFiles(member);
      }
    }
    catch (const ErrorIO&)
    {
      // The other steps or blocks can be read without this one.
    }
    paths.insert(paths.end(), own.begin(), own.end());
  }
  return paths;
}

} // namespace vtkmlike::io::internal
