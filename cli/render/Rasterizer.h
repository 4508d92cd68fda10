// Draws triangles and tubes on the current device, with the same pixels on each.
#pragma once

#include "Image.h"

#include <vtkmlike/cont/ArrayHandle.h>

namespace vtkmlike::cli::render
{

/// In the last place of a piece, makes it a tube between its first two points, or a ball if those are the
/// same.
inline constexpr Id NoPoint = -1;

/// A scene as the camera sees it. Lengths are in pixels: x runs to the right, y down, and z away from the
/// eye.
struct Frame
{
  Id2 Size{ 0, 0 };
  /// Those that the pieces use are finite, and have their z in `Depths`.
  cont::ArrayHandle<Vec3f_64> Points;
  Range Depths;
  /// The points of each triangle or tube. Of two at the same depth, the first is seen.
  cont::ArrayHandle<Id3> Pieces;
  Float64 TubeRadius = 1;

  /// For each point: a unit vector to either side of the surface, or zero.
  cont::ArrayHandle<Vec3f_32> Normals;
  /// A triangle takes its own normal at a corner where the cosine to the point's is below this.
  Float32 Crease = 0;
  /// Otherwise triangles have exactly the palette's colours.
  bool IsLit = true;

  /// Places in the palette, from 0 to 1 and beyond, for each point or piece. If there are none, all are 0.
  cont::ArrayHandle<Float32> Tones;
  bool AreTonesAtPoints = true;
  cont::ArrayHandle<Color> Palette;
  /// For a tone that is NaN.
  Color Missing{ 150, 150, 150 };
  Color Background{ 0, 0, 0 };
};

/// Throws if there are more than 2^32 pieces.
Image Rasterize(const Frame& frame);

} // namespace vtkmlike::cli::render
