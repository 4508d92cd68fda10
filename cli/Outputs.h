// Where results go: a mesh's file, a series, or a table.
#pragma once

#include "Processes.h"

namespace vtkmlike::cli
{

/// Opens the output that the request names. Either of the sink's functions may be empty. A table has a column
/// of times if the input `isSeries`.
StepSink OpenOutput(const Request& request, bool isSeries, Report& report, const Processes& processes);

/// Drops the lines and vertices beside a resulting surface, with a warning, if the output's format holds only
/// surfaces. They arise because a mesher often lists the faces and edges of its solids as cells too.
void FitToOutput(SubjectPointer& result, const Request& request, Record& notes);

} // namespace vtkmlike::cli
