#pragma once

#include <vtkmlike/rendering/MapperGlyphBase.h>

namespace vtkmlike::rendering
{

/// Draws an arrow along each vector that is not zero, coloured by its magnitude. Drawing throws ErrorBadValue
/// unless the field has two or three components.
class MapperGlyphVector : public MapperGlyphBase
{
public:
  MapperGlyphVector()
    : MapperGlyphBase(GlyphType::Arrow)
  {
  }
};

} // namespace vtkmlike::rendering
