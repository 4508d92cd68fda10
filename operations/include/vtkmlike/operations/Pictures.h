// The options of pictures, and the choice of what colours them.
#pragma once

#include <vtkmlike/operations/Operation.h>
#include <vtkmlike/rendering/Render.h>

namespace vtkmlike::operations
{

/// Those of one layer, with its FieldOptions; and those of the whole picture. "opacity" is text, since it may
/// be pairs VALUE:OPACITY.
VTKMLIKE_EXPORT const Options& GetLookOptions();
VTKMLIKE_EXPORT const Options& GetPictureOptions();

/// They check the arguments, and throw ErrorUsage. The look has no field yet.
VTKMLIKE_EXPORT rendering::Look MakeLook(const Arguments& given);
VTKMLIKE_EXPORT rendering::RenderOptions MakeRenderOptions(const Arguments& given);

/// Gives a look the field that its arguments mean, or else the one that suits best of those that vary, and
/// notes it. Unless the arguments ask for colours, it is no error that there is not just one: the look then
/// gets none, with a warning if there are several.
VTKMLIKE_EXPORT void ChooseColoring(rendering::Look& look,
                                    const Subject& data,
                                    const Arguments& given,
                                    Record& notes);

VTKMLIKE_EXPORT Job EstimatePicture(const cont::DataSet& input,
                                    const rendering::Look& look,
                                    const rendering::RenderOptions& picture);

} // namespace vtkmlike::operations
