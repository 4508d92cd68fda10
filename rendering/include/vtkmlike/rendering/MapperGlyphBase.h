#pragma once

#include <vtkmlike/rendering/Mapper.h>

namespace vtkmlike::rendering
{

/// The base of the mappers that draw a glyph, a small shape, at each point or at each cell's centre.
class MapperGlyphBase : public Mapper
{
public:
  /// The shape. By default a sphere for scalars, and an arrow for vectors.
  void SetGlyphType(GlyphType type) { How.Glyph = type; }
  GlyphType GetGlyphType() const { return How.Glyph; }

  /// Draws at the points, as by default.
  void SetUsePoints() { How.IsAtCells = false; }
  /// Draws at the cells' centres.
  void SetUseCells() { How.IsAtCells = true; }
  bool GetUsePoints() const { return !How.IsAtCells; }
  bool GetUseCells() const { return How.IsAtCells; }

  /// An arrow's length, or half the width of another glyph, in the data's units. By default it suits the
  /// data's size and number of points, and the getter gives -1.
  void SetBaseSize(Float64 size) { How.Size = size; }
  Float64 GetBaseSize() const { return How.Size.value_or(-1); }

  /// Whether the size follows the field or its magnitude, from 1 - delta times the base size at the low end
  /// of the scalar range to 1 + delta at the high one. By default it does not.
  void SetScaleByValue(bool value) { How.IsSizedByValue = value; }
  bool GetScaleByValue() const { return How.IsSizedByValue; }
  /// The delta of SetScaleByValue. By default, 0.5.
  void SetScaleDelta(Float64 delta) { How.Spread = delta; }
  Float64 GetScaleDelta() const { return How.Spread; }

  /// Only one in so many points or cells gets a glyph. By default 1, so all do.
  void SetStride(Id stride) { How.Stride = stride; }
  Id GetStride() const { return How.Stride; }

protected:
  explicit MapperGlyphBase(GlyphType type)
    : Mapper({ .Draws = internal::Method::Glyphs, .IsSizedInPixels = false, .Glyph = type })
  {
  }
};

} // namespace vtkmlike::rendering
