#pragma once

#include "../Worklets.h"

namespace vtkmlike::filter::internal
{

/// The way that each sheet is to face. A *sheet* is the flat cells that reach each other over edges which
/// just two cells share.
enum class Facing
{
  /// As most of its cells do, or its first in a tie.
  Majority,
  /// So that the volume which it encloses is positive, or negative. If that is none, Inwards is against the
  /// majority and Outwards with it.
  Outwards,
  Inwards
};

/// For each cell, whether it has to be reversed for that. Hidden cells, those that are not flat, and sheets
/// with one side only, such as a Moebius strip, never are. `classes` is from FindHidden.
ArrayHandle<UInt8> FindReversed(const cont::CellSet& cells,
                                const UnknownArrayHandle& coordinates,
                                const ArrayHandle<UInt8>& classes,
                                Facing facing);

/// The cells, written out. Each flagged one keeps its first point, and has the others backwards.
cont::CellSet Reverse(const cont::CellSet& cells, const ArrayHandle<UInt8>& flags);

} // namespace vtkmlike::filter::internal
