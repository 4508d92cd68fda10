#pragma once

#include <vtkmlike/Types.h>
#include <vtkmlike/internal/Attributes.h>

namespace vtkmlike
{

/// The map from an image's indices to space. Its axes may be turned, mirrored or sheared.
struct ImagePlacement
{
  /// The position of index (0, 0, 0).
  Vec3f_64 Origin{ 0, 0, 0 };
  /// What each index is multiplied by, before its direction is applied.
  Vec3f_64 Spacing{ 1, 1, 1 };
  /// The way that each index runs: the columns of the direction matrix.
  Vec3f_64 Directions[3]{ { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } };

  /// A row of the direction matrix, as VTK's files give it.
  Vec3f_64 GetRow(IdComponent row) const
  {
    return { Directions[0][row], Directions[1][row], Directions[2][row] };
  }
  /// Sets the direction matrix from its rows.
  void SetMatrix(const Vec3f_64 (&rows)[3])
  {
    for (IdComponent axis = 0; axis < 3; ++axis)
    {
      Directions[axis] = { rows[0][axis], rows[1][axis], rows[2][axis] };
    }
  }

  /// Where the point with this index lies.
  VTKMLIKE_INLINE Vec3f_64 Locate(const Id3& index) const
  {
    const Vec3f_64 along = Spacing * Vec3f_64(index);
    return Origin + (Directions[0] * along[0] + Directions[1] * along[1] + Directions[2] * along[2]);
  }
};

} // namespace vtkmlike
