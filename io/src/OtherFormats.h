#pragma once

#include "stream/InputFile.h"

namespace vtkmlike::io::internal
{

/// Throws ErrorIO, naming the format, if the contents or the extension are those of one that is not read.
void RefuseOtherFormats(InputFile& file);

} // namespace vtkmlike::io::internal
