// Runs a stencil's steps, in core or in tiles, knowing nothing of its types.
#pragma once

#include <vtkmlike/cont/internal/FunctionRef.h>
#include <vtkmlike/cont/internal/GridStorage.h>
#include <vtkmlike/worklet/StencilOptions.h>

#include <vector>

namespace vtkmlike::worklet::internal
{

using cont::internal::GridStorage;

/// One step over part of a block of the grid. The block's faces are the grid's, or else out of the step's
/// reach.
struct StencilStep
{
  cont::DeviceAdapterId Device;
  /// All of the block's extents.
  const GridStorage& In;
  const GridStorage& Out;
  const std::vector<GridStorage>& Fields;
  /// The box to compute, within the block.
  Id3 First;
  Id3 Extents;
  /// Where the block starts in the whole grid. In a periodic one that may be outside it.
  Id3 Origin;
};

struct StencilJob
{
  const char* Name;
  GridStorage Grid;
  /// Other grids of its extents that the steps read.
  std::vector<GridStorage> Fields;
  Id Steps;
  bool IsPeriodic;
  /// Its Device has been resolved.
  StencilOptions Options;
  /// Two threads may call it at once.
  cont::internal::FunctionRef<const StencilStep&> RunStep;
};

VTKMLIKE_EXPORT void RunStencil(const StencilJob& job);

} // namespace vtkmlike::worklet::internal
