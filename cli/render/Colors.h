#pragma once

#include "Settings.h"

#include <vector>

namespace vtkmlike::cli::render
{

/// The colours of "sequential", "diverging", "heat" or "gray", from low values to high.
std::vector<Color> MakePalette(const std::string& name);

/// Black or white: whichever can be read on the background.
Color ChooseInk(const Color& background);

} // namespace vtkmlike::cli::render
