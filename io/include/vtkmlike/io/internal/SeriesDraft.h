#pragma once

#include <vtkmlike/io/SeriesWriter.h>
#include <vtkmlike/io/internal/UnfinishedFile.h>

#include <list>
#include <map>

namespace vtkmlike::io::internal
{

/// The extension, without its dot, that a step gets if the name of its series gives none.
VTKMLIKE_EXPORT std::string ChooseStepFormat(const cont::DataSet& data);

/// The options for writing the step at `path`. They pass on a warning only if its cause is not yet among
/// `warned`, and then add it. `options` and `warned` must outlive them.
VTKMLIKE_EXPORT WriteOptions WarnOnce(const WriteOptions& options,
                                      const std::string& path,
                                      std::set<std::string>& warned);

/// The index of a series that is being written, by one process or for several ranks. A step is written under
/// a name that no file has, then the index replaces the old one in one step, and only then are the replaced
/// steps removed. So at every moment the index has all its files.
class VTKMLIKE_EXPORT SeriesDraft
{
public:
  /// With `isInPieces`, each step is an index of pieces.
  SeriesDraft(const std::string& path, SeriesMode mode, bool isInPieces);

  /// The path to which a step at this time is to be written. `fallback` is from ChooseStepFormat.
  std::string NameStep(const std::string& fallback, Float64 time) const;
  /// Takes over the file that has been written there.
  void AddStep(const std::string& path, Float64 time);

  /// As SeriesWriter::Commit and SeriesWriter::GetTimes.
  void Commit();
  std::vector<Float64> GetTimes() const;

private:
  struct Step
  {
    Float64 Time;
    std::string Path;
    /// Its entry in the index.
    std::string Text;
  };

  /// How many of the listed steps stay if one is added at this time.
  std::size_t CountKept(Float64 time) const;
  std::size_t CountAddedBefore(Float64 time) const;
  void List(const Step& step);
  void WriteIndex() const;

  std::string Path;
  bool IsInPieces;
  bool IsReplacing;
  /// What the index has now, by time; and how often it lists each file.
  std::vector<Step> Listed;
  std::map<std::string, Id> Uses;
  /// The next index has the first `Kept` of those, and then these, each with its files.
  std::size_t Kept = 0;
  std::vector<Step> Added;
  std::list<std::list<UnfinishedFile>> AddedFiles;
};

} // namespace vtkmlike::io::internal
