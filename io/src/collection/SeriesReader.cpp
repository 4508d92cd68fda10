#include <vtkmlike/io/SeriesReader.h>

#include "Limits.h"
#include "collection/Indexes.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace vtkmlike::io
{

namespace internal
{

namespace
{

/// Empty if the entry lacks it.
std::string AttributeOf(const SeriesEntry& entry, std::string_view name)
{
  for (const auto& [key, value] : entry.Attributes)
  {
    if (Matches(key, name))
    {
      return value;
    }
  }
  return "";
}

/// The group, if there is one, and then the name, the part or else the place among the step's entries.
std::vector<std::string> NamePart(const SeriesEntry& entry, Id place)
{
  const std::string group = AttributeOf(entry, "group");
  const std::string part(Trim(AttributeOf(entry, "part")));
  const std::string name = AttributeOf(entry, "name");
  std::vector<std::string> names(group.empty() ? 0 : 1, group);
  names.push_back(!name.empty() ? name : !part.empty() ? part : Join({ place }));
  return names;
}

/// A simulation that is restarted may list a time again.
std::vector<SeriesEntry> DropRepeats(std::vector<SeriesEntry> entries,
                                     const std::string& path,
                                     const Reporter& reporter)
{
  const bool hasParts = SyntaxOf(path).HasParts;
  std::vector<SeriesEntry> kept;
  std::set<std::string> files;
  std::set<std::vector<std::string>> parts;
  std::optional<Float64> repeated;
  for (SeriesEntry& entry : entries)
  {
    if (kept.empty() || kept.back().Time != entry.Time)
    {
      files.clear();
      parts.clear();
    }
    if (hasParts && !files.insert(NormalPath(entry.File)).second)
    {
      continue;
    }
    // Entries that do not say which part they are differ by their places.
    if (!parts.insert(NamePart(entry, hasParts ? std::ssize(files) - 1 : 0)).second)
    {
      if (!repeated && kept.back().File != entry.File)
      {
        repeated = entry.Time;
      }
      kept.resize(kept.size() - (hasParts ? 0 : 1));
    }
    kept.push_back(std::move(entry));
  }
  if (repeated)
  {
    reporter.Warn(
      path,
      { "several files have the same time", hasParts ? " and part" : "", ", first at ", *repeated,
        hasParts ? ". All are read as parts of that step." : ". The last that is listed is read." });
  }
  return kept;
}

} // namespace

} // namespace internal

SeriesReader::SeriesReader(const std::string& path, const ReadOptions& options)
  : Path(path)
  , Entries(std::make_shared<std::vector<internal::SeriesEntry>>(
      internal::DropRepeats(internal::ReadSeriesEntries(path), path, internal::Reporter(options.OnWarning))))
{
  for (const internal::SeriesEntry& entry : *Entries)
  {
    if (Times.empty() || Times.back() != entry.Time)
    {
      Times.push_back(entry.Time);
    }
  }
}

Id SeriesReader::FindStep(Float64 time) const
{
  if (Times.empty() || std::isnan(time))
  {
    internal::Fail(Path, { Times.empty() ? "the series has no steps." : "no step is near the time nan." });
  }
  const auto later = std::lower_bound(Times.begin(), Times.end() - 1, time);
  const bool isEarlierNearer = later != Times.begin() && time - later[-1] <= *later - time;
  return later - Times.begin() - (isEarlierNearer ? 1 : 0);
}

BlockReader SeriesReader::OpenStep(Id step, const ReadOptions& options) const
{
  using namespace internal;
  if (step < 0 || step >= GetNumberOfSteps())
  {
    Fail(Path, { "there is no step ", step, " among ", GetNumberOfSteps(), "." });
  }
  const Float64 time = Times[ToSize(step)];
  const auto begin = std::partition_point(Entries->begin(), Entries->end(),
                                          [&](const SeriesEntry& entry) { return entry.Time < time; });
  const auto end =
    std::find_if(begin, Entries->end(), [&](const SeriesEntry& entry) { return entry.Time > time; });

  BlockReader blocks;
  blocks.Path = Path;
  // Where each name is in its fields. Of the parts that have one, the last gives the values.
  std::map<std::string, std::size_t> places;
  for (auto entry = begin; entry != end; ++entry)
  {
    const std::string file = ResolveBeside(Path, entry->File);
    if (IsSeries(file))
    {
      Fail(Path, { "the step ", Quote(entry->File), " is a series itself." });
    }
    const BlockReader part(file, options);
    // A step's only part needs no number.
    const bool isPlain =
      end - begin == 1 && AttributeOf(*entry, "group").empty() && AttributeOf(*entry, "name").empty();
    const std::vector<std::string> names =
      isPlain ? std::vector<std::string>() : NamePart(*entry, entry - begin);
    for (Block block : part.Blocks)
    {
      block.Names.insert(block.Names.begin(), names.begin(), names.end());
      RequireShortNames(block.Names, Path);
      blocks.Blocks.push_back(std::move(block));
    }
    RequireFewEntries(blocks.Blocks.size(), Path);
    for (const cont::Field& field : part.Fields)
    {
      const auto [place, isNew] = places.try_emplace(field.GetName(), blocks.Fields.size());
      blocks.Fields.resize(blocks.Fields.size() + (isNew ? 1 : 0));
      blocks.Fields[place->second] = field;
    }
    if (std::ssize(blocks.Fields) > limits::Fields)
    {
      Fail(Path, { "the indexes of a step have more fields than the limit of ", limits::Fields, "." });
    }
  }
  if (begin->HasTime)
  {
    std::erase_if(blocks.Fields,
                  [](const cont::Field& field) { return field.GetName() == cont::DataSet::TimeName; });
    cont::DataSet timed;
    timed.SetTime(time);
    blocks.Fields.push_back(timed.GetField(cont::DataSet::TimeName));
  }
  return blocks;
}

cont::DataSet SeriesReader::ReadStep(Id step, const ReadOptions& options) const
{
  return OpenStep(step, options).ReadJoined(options);
}

} // namespace vtkmlike::io
