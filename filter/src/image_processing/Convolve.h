// Convolves an image with a symmetric kernel along each axis: first z, then y, then x.
#pragma once

#include "../Worklets.h"

#include <array>

namespace vtkmlike::filter::internal
{

struct SeparableKernel
{
  /// The image's values along each axis. It is mirrored at its faces.
  Id3 Extents{ 1, 1, 1 };
  /// For each axis, the weights of the neighbours at distances from 1 up to the extent at most. The centre's
  /// is what those on both sides leave of 1.
  std::array<std::vector<Float64>, 3> Weights;
};

/// The result has floats if FitsFloats holds for the values, and otherwise doubles. The flag is raised if
/// any of it is not finite.
UnknownArrayHandle Convolve(const UnknownArrayHandle& values,
                            const SeparableKernel& kernel,
                            Flag::Pole isNotFinite);

} // namespace vtkmlike::filter::internal
