// Draws shapes and volumes on a canvas.
#pragma once

#include "../scene/Grid.h"
#include "../scene/Shape.h"
#include "Projection.h"

#include <vtkmlike/rendering/Canvas.h>

namespace vtkmlike::rendering::internal
{

/// The shapes or the volume of one data set, and how they look.
struct Figure
{
  std::vector<Shape> Shapes{};
  std::optional<Grid> Volume{};
  Coloring Colors{};
  /// Whether triangles and volumes are lit, and whether tubes and balls are.
  bool AreFacesLit = true;
  bool AreTubesLit = true;
  std::optional<Float64> SampleDistance{};
  std::optional<Float64> OpacityDistance{};
};

/// Unlit lines in one colour.
inline Figure MakeLines(const std::vector<Shape>& shapes, const Color& color)
{
  Figure lines;
  lines.Shapes = shapes;
  lines.Colors = Coloring::Of(color);
  lines.AreTubesLit = false;
  return lines;
}

/// Draws the figures over what the canvas holds. All ranks give figures that differ only in their shapes and
/// grids, and the same canvas. Each gets the whole picture.
void Draw(const std::vector<Figure>& figures,
          const Projection& projection,
          const Canvas& canvas,
          Peers& peers);

// The rest are the steps of Draw.

/// The surfaces of a picture, as the bits of Samples.
struct Surfaces
{
  /// The nearest opaque surface at each sample.
  ArrayHandle<UInt64> Samples;
  /// The translucent samples in front of those, called *fragments*, pixel after pixel and nearest first.
  /// `Starts` has the index of each pixel's first, and then their number. Both are empty if there are none.
  ArrayHandle<UInt64> Fragments;
  ArrayHandle<Id> Starts;
};

/// What a volume does to a pixel: it adds `Change` to the colour, times what the volumes in front let
/// through.
struct VolumePixel
{
  Vec4f_32 Change{ 0, 0, 0, 0 };
  Float32 Through = 1;
  /// Where the ray enters it.
  Float32 Depth = 0;
};

/// A shape in view space, with its colours.
struct Placed
{
  const Shape* Whole = nullptr;
  ArrayHandle<Vec3f_32> Points{};
  /// Empty for a shape in one colour.
  ArrayHandle<Float32> Tones{};
  ArrayHandle<Swatch> Palette{};
  bool AreLabels = false;
  bool IsLit = false;
};

/// What Rasterize does with the samples that a shape covers.
enum class Pass
{
  /// Keeps the nearest sample.
  Opaque,
  /// Adds to each pixel's count of fragments.
  Count,
  /// Takes from that count, and stores each fragment at its pixel's start plus what is left.
  Store
};

ArrayHandle<Vec3f_32> ProjectPoints(const UnknownArrayHandle& points, const Projection& projection);
/// Draws a shape into the surfaces. `counts` has the number of fragments in each pixel, and is not used by
/// Pass::Opaque.
void Rasterize(const Placed& shape,
               const Projection& projection,
               Pass pass,
               const Surfaces& surfaces,
               const ArrayHandle<Id>& counts);

/// Darkens the lit samples that lie in hollows.
void Occlude(const ArrayHandle<UInt64>& samples, const Projection& projection);

/// Follows one ray a pixel through a figure's volume, and gives what it does to each pixel.
ArrayHandle<VolumePixel> March(const Figure& figure,
                               const Projection& projection,
                               const Surfaces& surfaces,
                               const Canvas& canvas);

} // namespace vtkmlike::rendering::internal
