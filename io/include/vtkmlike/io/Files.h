// For programs that must lose no file, and leave none behind.
#pragma once

#include <vtkmlike/io/ErrorIO.h>

#include <string>
#include <vector>

namespace vtkmlike::io
{

/// The files that ReadDataSet would open: `path`, and then an index's pieces, a volume's data files, or
/// those of all steps or blocks. It reads no arrays. Throws ErrorIO.
VTKMLIKE_EXPORT std::vector<std::string> ListFiles(const std::string& path);

/// Throws ErrorIO if writing `output` would replace or remove one of the files of `input`, by whatever path
/// or link.
VTKMLIKE_EXPORT void RequireInputSpared(const std::string& input, const std::string& output);
/// As RequireInputSpared, for every pair of an input and an output. Its time grows with the number of files,
/// not of pairs.
VTKMLIKE_EXPORT void RequireInputsSpared(const std::vector<std::string>& inputs,
                                         const std::vector<std::string>& outputs);

/// Removes the files that this process has begun to write and not finished; those writes then fail. A signal
/// handler may call it before it ends the process.
VTKMLIKE_EXPORT void RemoveUnfinishedFiles() noexcept;

/// Has SIGINT, SIGTERM and SIGHUP call RemoveUnfinishedFiles, and then end the process as they would have. A
/// signal that is ignored or has a handler stays as it is. Nothing else in the library touches signals.
VTKMLIKE_EXPORT void RemoveUnfinishedFilesOnSignals();

} // namespace vtkmlike::io
