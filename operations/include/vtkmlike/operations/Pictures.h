// The options of pictures, and the choice of what colours them.
#pragma once

#include <vtkmlike/operations/Operation.h>
#include <vtkmlike/rendering/Render.h>

namespace vtkmlike::operations
{

/// The options of one layer of a picture, with its FieldOptions. "opacity" is text, since it may be pairs
/// VALUE:OPACITY.
VTKMLIKE_EXPORT const Options& GetLookOptions();
/// The options of a whole picture: its camera, size and labels.
VTKMLIKE_EXPORT const Options& GetPictureOptions();

/// The look that values of GetLookOptions describe, but for its field, which ChooseColoring sets. Throws
/// ErrorUsage if they are wrong.
VTKMLIKE_EXPORT rendering::Look MakeLook(const Arguments& given);
/// The options for rendering::Render that values of GetPictureOptions describe. Throws ErrorUsage if they are
/// wrong.
VTKMLIKE_EXPORT rendering::RenderOptions MakeRenderOptions(const Arguments& given);

/// Gives a look the field that its arguments mean, or else the one that suits best of those that vary, and
/// notes it. Unless the arguments ask for colours, it is no error that there is not just one: the look then
/// gets none, with a warning if there are several.
VTKMLIKE_EXPORT void ChooseColoring(rendering::Look& look,
                                    const Subject& data,
                                    const Arguments& given,
                                    Record& notes);

/// Estimates the job of drawing one layer.
VTKMLIKE_EXPORT Job EstimatePicture(const cont::DataSet& input,
                                    const rendering::Look& look,
                                    const rendering::RenderOptions& picture);

} // namespace vtkmlike::operations
