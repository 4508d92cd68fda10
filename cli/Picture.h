#pragma once

#include "Report.h"
#include "render/Image.h"

#include <vtkmlike/cont/DataSet.h>

namespace vtkmlike::cli
{

/// The work of `render`: chooses the field to colour by, and draws. Throws if there is nothing to draw.
render::Image DrawPicture(const cont::DataSet& data, const Options& options, Report& report);

} // namespace vtkmlike::cli
