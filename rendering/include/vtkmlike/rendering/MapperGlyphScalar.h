#pragma once

#include <vtkmlike/rendering/MapperGlyphBase.h>

namespace vtkmlike::rendering
{

/// Draws spheres, or cubes, squares or crossed rods.
class MapperGlyphScalar : public MapperGlyphBase
{
public:
  MapperGlyphScalar()
    : MapperGlyphBase(GlyphType::Sphere)
  {
  }
};

} // namespace vtkmlike::rendering
