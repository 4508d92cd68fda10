#pragma once

#include <vtkmlike/Types.h>

namespace vtkmlike::filter
{

/// A number to compare a field's values with. Any number converts to it without loss, and a filter compares
/// in the field's own type: 0.3 equals the float nearest to it, and 64-bit integers are compared exactly.
class ExactNumber
{
public:
  template <typename T>
    requires std::is_arithmetic_v<T>
  ExactNumber(T value)
    : Nearest(static_cast<Float64>(value))
    , Rest(Nearest - Nearest == 0 ? static_cast<Float64>(static_cast<long double>(value) - Nearest) : 0)
  {
  }

  /// The double that is nearest to the number.
  Float64 GetNearest() const { return Nearest; }
  /// The number less the nearest double. It is 0 unless the number is a large integer or a long double.
  Float64 GetRest() const { return Rest; }

  bool operator<(const ExactNumber& other) const
  {
    return Nearest < other.Nearest || (Nearest == other.Nearest && Rest < other.Rest);
  }

private:
  Float64 Nearest;
  Float64 Rest;
};

} // namespace vtkmlike::filter
