#include "../Worklets.h"
#include "Palette.h"

namespace vtkmlike::rendering::internal
{
namespace
{

/// The natural logarithm of a finite number above 0, to ten digits, with the same bits on every device.
VTKMLIKE_EXEC Float64 FindLogarithm(Float64 value)
{
  Int32 exponent = 0;
  const Float64 fraction = Frexp(value, &exponent);
  const Float64 ratio = (fraction - 1) / (fraction + 1);
  Float64 series = 0;
  for (int odd = 21; odd > 0; odd -= 2)
  {
    series = series * ratio * ratio + 1.0 / odd;
  }
  return 2 * ratio * series + exponent * 0.6931471805599453;
}

struct FindTone : MapOnce
{
  using ControlSignature = void(AsScalar<FieldIn>, FieldOut);
  using ExecutionSignature = _2(_1);

  Coloring::Kind Scale;
  /// Halves, since the difference of two doubles can overflow.
  Float64 HalfLow;
  Float64 HalfSpan;

  VTKMLIKE_EXEC Float32 operator()(Float64 value) const
  {
    if (!IsFinite(value))
    {
      return Nan32();
    }
    if (Scale == Coloring::Categories)
    {
      const Float64 number = Round(value);
      return Tones::First + static_cast<Float32>(number - Tones::Steps * Floor(number / Tones::Steps));
    }
    if (Scale == Coloring::Logarithmic)
    {
      if (value <= 0)
      {
        return 0;
      }
      value = FindLogarithm(value);
    }
    const Float64 share = HalfSpan > 0 ? (value / 2 - HalfLow) / HalfSpan : 0.5;
    return static_cast<Float32>(Tones::First + Lesser(Greater(share, -1e30), 1e30) * (Tones::Steps - 1));
  }
};

} // namespace

ArrayHandle<Float32> FindTones(const UnknownArrayHandle& values, const Coloring& coloring)
{
  Range ends = coloring.Values.IsNonEmpty() ? coloring.Values : Range(1, 1);
  if (coloring.Scale == Coloring::Logarithmic)
  {
    ends = Range(FindLogarithm(ends.Min), FindLogarithm(ends.Max));
  }
  ArrayHandle<Float32> tones;
  Invoke(FindTone{ {}, coloring.Scale, ends.Min / 2, ends.Max / 2 - ends.Min / 2 }, values, tones);
  return tones;
}

} // namespace vtkmlike::rendering::internal
