#pragma once

#include <vtkmlike/rendering/MapperGlyphBase.h>

namespace vtkmlike::rendering
{

/// Draws a sphere at each point, or a cube, a square or crossed rods, coloured by a field.
class MapperGlyphScalar : public MapperGlyphBase
{
public:
  MapperGlyphScalar()
    : MapperGlyphBase(GlyphType::Sphere)
  {
  }
};

} // namespace vtkmlike::rendering
