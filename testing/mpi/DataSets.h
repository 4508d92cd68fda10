// Data sets of one process, their pieces, and how to compare the two.
#pragma once

#include "Teams.h"

#include <vtkmlike/mpi/DistributedDataSet.h>

namespace testing
{

enum class GridKind
{
  /// A uniform grid whose positions are multiples of 0.25, which floats hold exactly.
  Exact,
  /// A uniform grid whose positions are rounded even in doubles, so a block's may differ from the whole
  /// grid's in their last bits.
  Rounded,
  Rectilinear,
  Curvilinear
};

inline constexpr GridKind AllGridKinds[] = { GridKind::Exact, GridKind::Rounded, GridKind::Rectilinear,
                                             GridKind::Curvilinear };

/// A block of a grid with random point fields "f" (Float32) and "v" (Vec3f_64), and the cell field "id".
cont::DataSet MakeBlock(GridKind kind, const Id3& whole, const mpi::Block& block);

inline cont::DataSet MakeWhole(GridKind kind, const Id3& whole)
{
  return MakeBlock(kind, whole, { Id3(0), whole });
}

/// The same grid over a team, cut along as many axes as it can be.
mpi::DistributedDataSet MakePieces(const Team& team, GridKind kind, const Id3& whole);

/// How the cells of all pieces, as a set, differ from those of `expected`, or "none". A cell is its values
/// and those of its points in order. With `hasPositions` these include the coordinates.
std::string CompareCells(const Team& team,
                         const cont::DataSet& piece,
                         const cont::DataSet& expected,
                         bool hasPositions = true);

} // namespace testing
