#pragma once

#include "Request.h"

namespace vtkmlike::cli
{

/// The formats in which a subcommand can write its result. Those that can never hold it are refused before
/// the input is read. For the others, the help says what they demand of the result.
class OutputFormats
{
public:
  /// There are none for `render`, which checks its own output.
  explicit OutputFormats(const Request& request);

  bool HasMeshes() const { return !Meshes.empty(); }
  bool HasTables() const { return AllowsCsv; }
  bool Include(const std::string& path) const;

  /// The extensions, for an error's message.
  std::string List() const;
  /// A section of the help, or nothing if there are no formats. Indexes of pieces are offered only `withMpi`.
  std::string Explain(bool withMpi) const;

private:
  struct MeshFormat
  {
    std::string Extension;
    /// What the result must be. It is empty if any will do.
    std::string Condition;
    bool IsIndex = false;
  };

  std::vector<MeshFormat> Meshes;
  bool AllowsCsv;
  bool AllowsSeries;
  std::string RunsOnRanksIf;
};

} // namespace vtkmlike::cli
