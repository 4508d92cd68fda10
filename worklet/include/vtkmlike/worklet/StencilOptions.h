#pragma once

#include <vtkmlike/cont/DeviceAdapterTag.h>

namespace vtkmlike::worklet
{

/// How IterateStencil runs. Under REPRODUCIBLE, none of it changes the result.
struct StencilOptions
{
  /// How far the worklet reaches along any axis. A longer reach fails with ErrorExecution. 0 counts as 1, and
  /// a mask has its own.
  IdComponent Radius = 1;

  cont::DeviceAdapterId Device = cont::DeviceAdapterTagAny{};

  /// The most bytes of the device's memory to work in, or 0 for all that is free. If two copies of the grid
  /// do not fit, it stays on the host and visits the device in tiles.
  Id MemoryLimit = 0;

  /// How many steps a tile takes in one visit, or 0 to choose. Fewer are taken if their ghost layers do not
  /// fit.
  Id StepsPerVisit = 0;

  /// The fraction of the grid, from 0 to 1, that `HostDevice` computes at the same time. Any is the fastest
  /// one.
  Float64 HostShare = 0;
  cont::DeviceAdapterId HostDevice = cont::DeviceAdapterTagAny{};

  /// The most steps to take in one pass over memory. With 0 the first few passes are timed beside single
  /// steps, and the faster way is kept.
  Id StepsPerPass = 0;
};

} // namespace vtkmlike::worklet
