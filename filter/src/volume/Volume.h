// The filters that cut a structured volume from one bit a point. They are the only code of the filters that
// is not made of worklets, because a warp or a host thread works on 32 points at once. Each takes three
// steps:
//
//   MarkPoints  (PointBits.h)  reads the field once, into *words* of 32 bits that lie along x
//   Tally       (Tally.h)      counts each word's outputs, and so numbers them with no sort or hash
//   Expand      (Expand.h)     lists the outputs of a group of words, and then makes them in order
#pragma once

#include "../cut/Cut.h"

namespace vtkmlike::filter::internal
{

/// The surface at the level.
Cut ContourVolume(const CutInput& input, const Needs& needs);

/// The part that is above the level, or with `keepsBelow` the rest.
Cut ClipVolume(const CutInput& input, bool keepsBelow, bool needsSources);

/// Chooses the cells that have any corner, or all corners, from `Low` to `High`; or those that have not.
struct CornerTest
{
  Float64 Low;
  Float64 High;
  bool NeedsAll;
  bool IsInverted;
};

MadeCells ThresholdVolume(const cont::CellSet& cells,
                          const UnknownArrayHandle& values,
                          const CornerTest& test,
                          bool needsSources);

} // namespace vtkmlike::filter::internal
