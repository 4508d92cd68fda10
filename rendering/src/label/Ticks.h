#pragma once

#include <vtkmlike/Range.h>

#include <string>
#include <vector>

namespace vtkmlike::rendering::internal
{

struct Tick
{
  /// The share of the way along its scale.
  Float64 Place;
  std::string Label;
};

/// Round numbers in the range, with no more than about `steps` between them. A range too short for any has
/// one in its middle.
std::vector<Tick> ChooseTicks(const Range& values, Float64 steps);

/// The same for a logarithmic scale: powers of ten, with their doubles and halves if they are few.
std::vector<Tick> ChooseLogTicks(const Range& values);

} // namespace vtkmlike::rendering::internal
