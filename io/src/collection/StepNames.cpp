#include "collection/StepNames.h"

#include "collection/Indexes.h"

#include <vtkmlike/io/internal/PieceNames.h>

#include <algorithm>

namespace vtkmlike::io::internal
{

namespace
{

constexpr std::size_t StepDigits = 6;

std::string WithoutExtension(const std::string& path)
{
  return path.substr(0, path.size() - ExtensionOf(path).size());
}

std::string PrefixOfSteps(const std::string& index)
{
  const std::string stem = WithoutExtension(index);
  return (FindStepFormat(index) != nullptr ? WithoutExtension(stem) : stem) + "_";
}

} // namespace

std::string NameStepFile(const std::string& index, Id step, Id variant)
{
  const std::string number = Join({ step });
  return Join({ PrefixOfSteps(index), std::string(StepDigits - std::min(number.size(), StepDigits), '0'),
                number, SpellVariant(variant) });
}

std::vector<std::string> ListOwnFiles(const std::string& index, const std::string& path)
{
  std::vector<std::string> files;
  if (FindFileFormat(path, FileFormat::Written) == nullptr ||
      !IsNumbered(NormalPath(WithoutExtension(path)), NormalPath(PrefixOfSteps(index)), StepDigits))
  {
    return files;
  }
  if (IsIndex(path))
  {
    const PieceNames pieces(path);
    for (const std::string& name : pieces.ListOld())
    {
      files.push_back(pieces.Locate(name));
    }
  }
  files.push_back(path);
  return files;
}

std::vector<std::string> ListOwnFiles(const std::string& index)
try
{
  std::vector<std::string> files;
  for (const SeriesEntry& entry : ReadSeriesEntries(index))
  {
    const std::vector<std::string> own = ListOwnFiles(index, ResolveBeside(index, entry.File));
    files.insert(files.end(), own.begin(), own.end());
  }
  return files;
}
catch (const ErrorIO&)
{
  return {};
}

} // namespace vtkmlike::io::internal
