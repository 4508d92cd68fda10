// What the Python module hands to a worklet that was compiled at run time.
#pragma once

#include <vtkmlike/cont/DeviceAdapterTag.h>
#include <vtkmlike/exec/Halo.h>

#include <array>
#include <vector>

namespace vtkmlike::python
{

/// The bytes of one number of any type.
using NumberBytes = std::array<std::byte, 8>;

/// One argument of a call, all but its address.
struct ArgumentLayout
{
  struct Face
  {
    exec::internal::HaloKind Kind;
    NumberBytes Value;
  };

  /// From the fastest axis to the slowest, and at least three. Strides count values.
  std::vector<Id> Extents;
  std::vector<Id> Strides;
  /// A neighbourhood's halo: the low and the high face of each of three axes.
  std::vector<Face> Faces;
  bool IsOnGpu;
};

/// What calls with the same types, shapes and options have in common.
struct JobLayout
{
  /// The items.
  Id3 Extents;
  std::vector<ArgumentLayout> Arguments;
  /// Of an iterated stencil.
  Id Steps;
  IdComponent Radius;
  Id StepsPerPass;
};

struct Job
{
  const JobLayout& Layout;
  /// For each argument, its first value or the bytes of a number.
  void* const* Addresses;
  cont::DeviceAdapterId Device;
};

/// What each compiled worklet exports as `vtkmlike_run`.
using RunJob = void (*)(const Job& job);

} // namespace vtkmlike::python
