// One bit for each face between two voxels of a label map, saying whether their labels differ. A *site* is a
// corner of voxels: site (i, j, k) is the lowest of voxel (i, j, k), and there is one more along each axis. A
// face's bit is that of its lowest site.
#pragma once

#include "Expand.h"
#include "PointBits.h"
#include "VoxelLabels.h"

#include <algorithm>

namespace vtkmlike::filter::internal
{

struct FaceBits
{
  /// How the sites lie in words. It has no words of its own.
  PointBits Sites;
  /// Those of the faces across x, then y, then z.
  const UInt32* Words;
  Id Count = Sites.GetCount();

  VTKMLIKE_INLINE UInt32 Get(IdComponent axis, Id word) const
  {
    return word >= 0 ? Words[axis * Count + word] : 0;
  }

  /// For each of the twelve faces that touch a site, as Sheets.h numbers them: which of a word's sites have
  /// it.
  VTKMLIKE_INLINE Vec<UInt32, 12> GetAround(Id word) const
  {
    // A step back from the start of a row or plane lands past the last voxel of the one before, among zeros.
    const auto before = [&](IdComponent axis, Id at) { return Get(axis, at) << 1 | Get(axis, at - 1) >> 31; };
    const Id below = word - Sites.Across;
    const Id behind = word - Sites.Plane;
    return { Get(0, behind - Sites.Across),
             Get(0, behind),
             Get(0, below),
             Get(0, word),
             before(1, behind),
             before(1, word),
             Get(1, behind),
             Get(1, word),
             before(2, below),
             Get(2, below),
             before(2, word),
             Get(2, word) };
  }
};

/// The bits last as long as the launch.
FaceBits MarkFaces(Launch& launch, const VoxelLabels& labels);

/// Which of 32 voxels differ from their `others`.
template <typename Bits>
UInt32 CompareVoxels(const VoxelLabels& labels, const Bits* own, const Bits* others)
{
  UInt8 flags[32];
  for (int i = 0; i < 32; ++i)
  {
    flags[i] = own[i] != others[i];
  }
  UInt32 word = PackFlags(flags);
  ForEachBit(labels.IsPlain() ? 0 : word,
             [&](UInt32 bit) { word ^= UInt32{ !labels.AreDifferent(own[bit], others[bit]) } << bit; });
  return word;
}

/// The host's part of MarkFaces, for some rows of sites.
template <typename Bits>
void MarkRowsOfFaces(const VoxelLabels& labels, const PointBits& sites, Id begin, Id end, UInt32* words)
{
  const Id3 voxels = labels.Voxels;
  const Id count = sites.GetCount();
  const Id across = sites.Across;
  const auto background = static_cast<Bits>(labels.Background);
  const auto findRow = [&](Id j, Id k)
  {
    const bool exists = j >= 0 && j < voxels[1] && k >= 0 && k < voxels[2];
    return exists ? static_cast<const Bits*>(labels.Data) + labels.Flatten({ 0, j, k }) : nullptr;
  };
  // The 32 voxels of a row from `first` on. Where they reach out of the volume, they are put into `spare`.
  const auto take = [&](const Bits* row, Id first, Bits* spare) -> const Bits*
  {
    if (row != nullptr && first >= 0 && first + 32 <= voxels[0])
    {
      return row + first;
    }
    std::fill_n(spare, 32, background);
    if (const Id from = Max(first, Id{ 0 }); row != nullptr && from < voxels[0])
    {
      std::copy(row + from, row + Min(first + 32, voxels[0]), spare + (from - first));
    }
    return spare;
  };
  for (Id row = begin; row < end; ++row)
  {
    const Id j = row % (voxels[1] + 1);
    const Id k = row / (voxels[1] + 1);
    const Bits* const rows[] = { findRow(j, k), findRow(j - 1, k), findRow(j, k - 1) };
    for (Id column = 0; column < across; ++column)
    {
      Bits spares[4][32];
      const Bits* const own = take(rows[0], 32 * column, spares[3]);
      const Bits* const others[] = { take(rows[0], 32 * column - 1, spares[0]),
                                     take(rows[1], 32 * column, spares[1]),
                                     take(rows[2], 32 * column, spares[2]) };
      Bits changed = 0;
      for (int i = 0; i < 32; ++i)
      {
        changed |=
          static_cast<Bits>((own[i] ^ others[0][i]) | (own[i] ^ others[1][i]) | (own[i] ^ others[2][i]));
      }
      for (IdComponent axis = 0; axis < 3; ++axis)
      {
        words[axis * count + row * across + column] =
          changed != 0 ? CompareVoxels(labels, own, others[axis]) : 0;
      }
    }
  }
}

} // namespace vtkmlike::filter::internal
