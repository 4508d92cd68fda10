#pragma once

#include <vtkmlike/cont/DeviceAdapterTag.h>

namespace vtkmlike::worklet
{

/// How IterateStencil runs. In a target that is built REPRODUCIBLE, no option changes the result.
struct StencilOptions
{
  /// The furthest that the worklet reads from its point along any axis. Reading further fails with
  /// ErrorExecution. 0 counts as 1, and a StencilMask has its own radius.
  IdComponent Radius = 1;

  /// Where to compute. Any stands for the default device.
  cont::DeviceAdapterId Device = cont::DeviceAdapterTagAny{};

  /// The most bytes of the device's memory to work in, or 0 for all that is free. If two copies of the grid
  /// do not fit, it stays on the host and visits the device in tiles.
  Id MemoryLimit = 0;

  /// How many steps a tile takes each time that it is on the device, or 0 to let the library choose. Fewer
  /// are taken if the ghost layers that they need do not fit.
  Id StepsPerVisit = 0;

  /// The fraction of the grid, from 0 to 1, that `HostDevice` computes while `Device` computes the rest.
  Float64 HostShare = 0;
  /// The host device for `HostShare`. Any stands for the fastest one.
  cont::DeviceAdapterId HostDevice = cont::DeviceAdapterTagAny{};

  /// The most steps to take in one pass over memory. With 0 the first few passes are timed beside single
  /// steps, and the faster way is kept.
  Id StepsPerPass = 0;
};

} // namespace vtkmlike::worklet
