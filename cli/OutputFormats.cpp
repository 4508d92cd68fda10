#include "OutputFormats.h"

#include <vtkmlike/io/FileFormats.h>

#include <algorithm>

namespace vtkmlike::cli
{
namespace
{

/// What a result of some kind must be for a format to hold it: empty text if it always can, and nothing if it
/// never can. An index holds what the format of its pieces does.
std::optional<std::string> FindCondition(const io::FileFormat& format, Output result)
{
  const std::string_view extension = format.Extension;
  const bool mayBeImage = result == Output::SameCells || result == Output::Samples;
  if ((format.Traits & io::FileFormat::Meshes) == 0)
  {
    if (extension.ends_with("vts") && (mayBeImage || result == Output::MovedPoints))
    {
      return "only if the result is a structured grid";
    }
    if (!mayBeImage)
    {
      return std::nullopt;
    }
    return extension.ends_with("vti") ? "only if the result is an image (a uniform grid)"
                                      : "only if the result is a grid along the axes";
  }
  if ((format.Traits & io::FileFormat::OnlySurfaces) != 0)
  {
    if (result == Output::Lines)
    {
      return std::nullopt;
    }
    return "only if the result is a surface";
  }
  const bool mayHaveSolids = result != Output::Surface && result != Output::Lines;
  return extension.ends_with("vtp") && mayHaveSolids
    ? "only if the result has no solid cells; `surface` takes their outer faces"
    : "";
}

std::string MakeHelpRow(const std::string& extensions, const std::string& text)
{
  constexpr std::size_t column = 30;
  return "  " + extensions + std::string(column - Min(extensions.size(), column - 2), ' ') + text + "\n";
}

} // namespace

OutputFormats::OutputFormats(const Request& request)
  : AllowsCsv(request.Gives(Output::Samples) || request.Gives(Output::Row))
  , AllowsSeries(request.Chosen == nullptr || request.Chosen->Takes == Input::Step)
  , RunsOnRanksIf(request.Chosen != nullptr ? request.Chosen->RunsOnRanksIf : "")
{
  const Operation* const operation = request.Chosen;
  if ((operation == nullptr && request.Does != Action::Convert) || request.Gives(Output::Figures) ||
      request.Gives(Output::Row))
  {
    return;
  }
  const bool runsOnRanks = operation == nullptr || !operation->NeedsWhole;
  for (const io::FileFormat& format : io::GetFileFormats())
  {
    const bool isIndex = (format.Traits & io::FileFormat::Index) != 0;
    if ((format.Traits & io::FileFormat::Written) == 0 || (isIndex && !runsOnRanks))
    {
      continue;
    }
    if (const auto condition =
          FindCondition(format, operation != nullptr ? operation->Gives : Output::SameCells))
    {
      Meshes.push_back({ format.Extension, *condition, isIndex });
    }
  }
}

bool OutputFormats::Include(const std::string& path) const
{
  if (IsCsv(path) || !HasMeshes())
  {
    return IsCsv(path) && AllowsCsv;
  }
  const io::FileFormat* const format = AllowsSeries ? io::FindStepFormat(path) : io::FindFileFormat(path);
  if (format == nullptr)
  {
    // The writer of a .pvd file can choose the steps' format itself.
    return AllowsSeries && ToLower(path).ends_with(".pvd");
  }
  return std::ranges::find(Meshes, format->Extension, &MeshFormat::Extension) != Meshes.end();
}

std::string OutputFormats::List() const
{
  std::vector<std::string> extensions(Meshes.size());
  std::ranges::transform(Meshes, extensions.begin(), &MeshFormat::Extension);
  if (AllowsCsv)
  {
    extensions.emplace_back(".csv");
  }
  return Join(extensions, " or ") +
    (HasMeshes() && AllowsSeries ? "; for a series, .pvd, or a mesh's extension and .series" : "");
}

std::string OutputFormats::Explain(bool withMpi) const
{
  std::string rows;
  const auto listExtensions = [&](const auto& isListed)
  {
    std::vector<std::string> extensions;
    for (const MeshFormat& format : Meshes)
    {
      if (isListed(format))
      {
        extensions.push_back(format.Extension);
      }
    }
    return Join(extensions);
  };
  // The formats with one condition share the row of the first of them.
  for (const MeshFormat& format : Meshes)
  {
    const std::string alike = listExtensions(
      [&](const MeshFormat& other) { return !other.IsIndex && other.Condition == format.Condition; });
    if (alike.starts_with(format.Extension))
    {
      rows += MakeHelpRow(alike, format.Condition.empty() ? "any result" : format.Condition);
    }
  }
  if (AllowsCsv)
  {
    rows += MakeHelpRow(".csv", "a table");
  }
  if (HasMeshes() && AllowsSeries)
  {
    rows += MakeHelpRow(".pvd, .vtu.series", "a series; .vtp.series and the like choose the steps' format");
  }
  const std::string indexes = listExtensions([](const MeshFormat& format) { return format.IsIndex; });
  if (withMpi && !indexes.empty())
  {
    rows += MakeHelpRow(indexes,
                        "an index of the MPI ranks' pieces, which are in the format without the p" +
                          (RunsOnRanksIf.empty() ? "" : "; only if " + RunsOnRanksIf));
  }
  return rows.empty() ? "" : "Formats of OUT:\n" + rows + "\n";
}

} // namespace vtkmlike::cli
