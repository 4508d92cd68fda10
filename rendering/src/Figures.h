#pragma once

#include "draw/Draw.h"

#include <vtkmlike/rendering/Actor.h>

namespace vtkmlike::rendering::internal
{

/// What the mapper draws of the actors: one figure for each partition of each.
std::vector<Figure> MakeFigures(const std::vector<Actor>& actors,
                                const Mapper& mapper,
                                const Camera& camera,
                                const Projection& projection);

inline Projection Project(const Camera& camera, const Canvas& canvas)
{
  return { camera, { canvas.GetWidth(), canvas.GetHeight() }, canvas.GetSamplesPerPixel() };
}

} // namespace vtkmlike::rendering::internal
