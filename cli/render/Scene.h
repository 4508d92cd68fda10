// What there is to draw of a data set.
#pragma once

#include <vtkmlike/cont/DataSet.h>

#include <optional>

namespace vtkmlike::cli::render
{

struct Scene
{
  std::vector<Vec3f_64> Points;
  /// Triangles and tubes, as in a Frame. None has a point that is not finite.
  std::vector<Id3> Pieces;
  /// The points that they use.
  std::vector<Vec3f_64> Drawn;

  std::vector<Vec3f_32> Normals;
  /// Whether they come with the data, and so know better than the triangles where the surface is smooth.
  bool AreNormalsGiven = false;

  /// For each point or piece, or empty.
  std::vector<Float64> Values;
  bool AreValuesAtPoints = true;
  /// Of the finite values that are drawn.
  Range ValueRange;
};

/// Whether a field is a surface's normals, going by its form and its role or name.
bool IsNormals(const cont::Field& field);

/// Takes the outer faces of solid cells, and all other cells; without cells, the points. Duplicates and
/// hidden ones are left out. `scalars` is a point or cell field of one component. Throws if that leaves
/// nothing.
Scene MakeScene(const cont::DataSet& data, const std::optional<cont::Field>& scalars);

} // namespace vtkmlike::cli::render
