#pragma once

#include <vtkmlike/rendering/Canvas.h>

namespace vtkmlike::rendering
{

/// VTK-m's name for the canvas that its mappers need. Here any canvas serves.
class CanvasRayTracer : public Canvas
{
public:
  using Canvas::Canvas;
};

} // namespace vtkmlike::rendering
