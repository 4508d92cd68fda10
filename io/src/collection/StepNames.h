// The names of the files that a series writer makes: flow_000007.vtu for step 7 of flow.pvd or of
// flow.vtu.series, or, where that is taken, flow_000007b.vtu and so on.
#pragma once

#include <vtkmlike/Types.h>

#include <string>
#include <vector>

namespace vtkmlike::io::internal
{

/// Without its extension. `variant` counts the names that were taken.
std::string NameStepFile(const std::string& index, Id step, Id variant);

/// The files that go when the step at `path` leaves the index: none unless it has such a name, and else any
/// pieces of it and itself.
std::vector<std::string> ListOwnFiles(const std::string& index, const std::string& path);

/// The same for all steps of the present index, if there is one that can be read.
std::vector<std::string> ListOwnFiles(const std::string& index);

} // namespace vtkmlike::io::internal
