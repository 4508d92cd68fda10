// Where results go: a mesh's file, a series, or a table.
#pragma once

#include "Processes.h"

namespace vtkmlike::cli
{

/// Either of its functions may be empty. A table has a column of times if the input `isSeries`.
StepSink OpenOutput(const Request& request, bool isSeries, Report& report, const Processes& processes);

/// A mesher often lists a solid's faces and edges as cells too. They give lines and vertices on a result's
/// surface, which must not keep that out of a format for surfaces. So they are dropped, with a warning.
void FitToOutput(SubjectPointer& result, const Request& request, Record& notes);

} // namespace vtkmlike::cli
