#pragma once

#include "Subject.h"

namespace vtkmlike::cli
{

/// The work of `render`: reads the inputs, chooses the fields to colour them by, draws and writes. Throws if
/// there is nothing to draw.
void DrawPictures(const Options& options, Report& report, const Subject& ranks);

} // namespace vtkmlike::cli
