// Transcendental functions of doubles that have the same bits on every device, because they use only the
// operations that IEEE 754 rounds exactly. Each is within 4 units in the last place, and treats zeros,
// infinities and NaN as <cmath> does. They choose between values and do not branch, so that host loops
// vectorise; only Reduce has a branch. They need no fused multiplication, which not every host has.
#pragma once

#include <vtkmlike/Math.h>
#include <vtkmlike/internal/Attributes.h>

namespace vtkmlike::filter::internal::elementary
{

VTKMLIKE_INLINE UInt64 ToBits(Float64 x)
{
  return __builtin_bit_cast(UInt64, x);
}

VTKMLIKE_INLINE Float64 FromBits(UInt64 bits)
{
  return __builtin_bit_cast(Float64, bits);
}

/// Adding it to a number below 2^51 rounds that to an integer, which is then in the sum's low bits.
inline constexpr Float64 Rounder = 0x1.8p52;

/// 2^n for an integer n from -1022 to 1023.
VTKMLIKE_INLINE Float64 PowerOfTwo(Float64 n)
{
  return FromBits((ToBits(n + Rounder) + 1023) << 52);
}

/// A number with twice the digits: the sum of a double and a much smaller one.
struct Wide
{
  Float64 High;
  Float64 Low;
};

/// The exact sum, if `large` is 0 or its exponent is at least that of `small`.
VTKMLIKE_INLINE Wide AddExactly(Float64 large, Float64 small)
{
  const Float64 sum = large + small;
  return { sum, (large - sum) + small };
}

/// The product to about 100 bits, from halves of the factors that multiply without rounding.
VTKMLIKE_INLINE Wide MultiplyWidely(Float64 a, Float64 b)
{
  const Float64 topA = FromBits(ToBits(a) & ~UInt64{ 0 } << 27);
  const Float64 topB = FromBits(ToBits(b) & ~UInt64{ 0 } << 27);
  const Float64 product = a * b;
  return { product,
           (((topA * topB - product) + topA * (b - topB)) + (a - topA) * topB) + (a - topA) * (b - topB) };
}

VTKMLIKE_EXEC constexpr Float64 Factorial(int n)
{
  return n < 2 ? 1 : n * Factorial(n - 1);
}

/// The sum of x^i / d(First + i * Step) while that argument is at most `Last`, where d(n) is n! or n.
template <bool HasFactorials, int First, int Step, int Last>
VTKMLIKE_INLINE Float64 Horner([[maybe_unused]] Float64 x)
{
  constexpr Float64 coefficient = 1 / (HasFactorials ? Factorial(First) : First);
  if constexpr (First + Step > Last)
  {
    return coefficient;
  }
  else
  {
    return coefficient + x * Horner<HasFactorials, First + Step, Step, Last>(x);
  }
}

/// The same sum, as two chains of operations that a processor can overlap.
template <bool HasFactorials, int First, int Step, int Last>
VTKMLIKE_INLINE Float64 Series(Float64 x)
{
  const Float64 square = x * x;
  return Horner<HasFactorials, First, Step, First>(x) +
    (x * Horner<HasFactorials, First + Step, 2 * Step, Last>(square) +
     square * Horner<HasFactorials, First + 2 * Step, 2 * Step, Last>(square));
}

/// The high parts have 40 bits, so that their products with an exponent are exact.
inline constexpr Float64 Ln2High = 0x1.62e42fefa4p-1;
inline constexpr Float64 Ln2Low = -0x1.8432a1b0e2634p-43;
inline constexpr Float64 Log10Of2High = 0x1.34413509f8p-2;
inline constexpr Float64 Log10Of2Low = -0x1.80433b83b532ap-44;
inline constexpr Float64 Log2OfE = 0x1.71547652b82fep0;
inline constexpr Float64 Log10OfE = 0x1.bcb7b1526e50ep-2;

/// 2^Exponent * (1 + Excess), where the excess is between -0.3 and 0.42.
struct Exponential
{
  Float64 Exponent;
  Wide Excess;
};

VTKMLIKE_INLINE Exponential Exponentiate(const Wide& x)
{
  const Float64 above = x.High < -760 ? -760 : x.High;
  const Float64 within = above > 760 ? 760 : above;
  const Float64 n = (within * Log2OfE + Rounder) - Rounder;
  const Float64 high = within - n * Ln2High;
  const Float64 low = (within == x.High ? x.Low : 0) - n * Ln2Low;
  const Float64 rest = high + low;
  return { n, { high, low + rest * rest * Series<true, 2, 1, 14>(rest) } };
}

VTKMLIKE_INLINE Float64 ValueOf(const Exponential& power)
{
  const Wide sum = AddExactly(1, power.Excess.High);
  // In two steps, since the result may be subnormal or infinite.
  const Float64 half = (power.Exponent * 0.5 + Rounder) - Rounder;
  return (sum.High + (sum.Low + power.Excess.Low)) * PowerOfTwo(half) * PowerOfTwo(power.Exponent - half);
}

VTKMLIKE_INLINE Float64 Exp(Float64 x)
{
  return ValueOf(Exponentiate({ x, 0 }));
}

/// e^x - 1, for x from 0 to 700.
VTKMLIKE_INLINE Float64 ExpMinusOne(Float64 x)
{
  const Exponential power = Exponentiate({ x, 0 });
  const Float64 scale = PowerOfTwo(power.Exponent);
  return ((scale - 1) + scale * power.Excess.High) + scale * power.Excess.Low;
}

/// A positive, finite number as 2^Exponent * (1 + Excess), where the excess is between -0.3 and 0.42.
struct Factored
{
  Float64 Exponent;
  Float64 Excess;
};

VTKMLIKE_INLINE Factored Factor(Float64 x)
{
  const bool isSubnormal = x < 0x1p-1022;
  const UInt64 bits = ToBits(x * (isSubnormal ? 0x1p54 : 1));
  const UInt64 biased = (bits + (ToBits(1) - ToBits(0.7071067811865476))) >> 52;
  return { (FromBits(ToBits(Rounder) + biased) - Rounder) - (isSubnormal ? 1077.0 : 1023.0),
           FromBits(bits - (biased << 52) + ToBits(1)) - 1 };
}

/// log(1 + f) - f for such an excess. With s = f / (2 + f), the logarithm is 2 atanh(s), and 2s is f - sf.
VTKMLIKE_INLINE Float64 LogBeyondExcess(Float64 f)
{
  const Float64 s = f / (2 + f);
  return s * (2 * (s * s) * Series<false, 3, 2, 21>(s * s) - f);
}

/// `usual` if x is positive and finite, and otherwise its logarithm to any base.
VTKMLIKE_INLINE Float64 WithLogLimits(Float64 x, Float64 usual)
{
  const Float64 finite = x < Infinity64() ? usual : x;
  const Float64 unusual = x == 0 ? -Infinity64() : Nan64();
  return x > 0 ? finite : unusual;
}

VTKMLIKE_INLINE Float64 Log(Float64 x)
{
  const auto [n, f] = Factor(x);
  return WithLogLimits(x, n * Ln2High + (f + (LogBeyondExcess(f) + n * Ln2Low)));
}

VTKMLIKE_INLINE Float64 Log2(Float64 x)
{
  const auto [n, f] = Factor(x);
  return WithLogLimits(x, n + (f + LogBeyondExcess(f)) * Log2OfE);
}

VTKMLIKE_INLINE Float64 Log10(Float64 x)
{
  const auto [n, f] = Factor(x);
  return WithLogLimits(x,
                       n * Log10Of2High + (f * Log10OfE + (LogBeyondExcess(f) * Log10OfE + n * Log10Of2Low)));
}

/// log(1 + x), for x that is not negative.
VTKMLIKE_INLINE Float64 LogOfOnePlus(Float64 x)
{
  const Float64 sum = 1 + x;
  const Float64 lost = (x - (sum - 1)) / sum;
  return Log(sum) + (x < 0x1p53 ? lost : 0);
}

/// The logarithm of a positive, finite number to about 64 bits, which a power needs.
VTKMLIKE_INLINE Wide LogWidely(Float64 x)
{
  const auto [n, f] = Factor(x);
  const Wide divisor = AddExactly(2, f);
  const Float64 inverse = 1 / divisor.High;
  const Float64 s = f * inverse;
  const Wide back = MultiplyWidely(s, divisor.High);
  const Float64 lost = (((f - back.High) - back.Low) - s * divisor.Low) * inverse;

  // 2 atanh(s) is 2s + 2s^3 / 3 + ..., of which these two terms need more than a double.
  constexpr Float64 twoThirds = 0x1.5555555555555p-1;
  const Wide square = MultiplyWidely(s, s);
  const Wide cube = MultiplyWidely(square.High, s);
  const Wide second = MultiplyWidely(cube.High, twoThirds);
  const Float64 small = second.Low + (cube.Low + square.Low * s + cube.High * 0x1p-54) * twoThirds +
    2 * lost * (1 + square.High * (1 + square.High));
  const Wide leading = AddExactly(2 * s, second.High);
  const Wide total = AddExactly(n * Ln2High, leading.High);
  const Float64 later = 2 * cube.High * square.High * Series<false, 5, 2, 25>(square.High);
  return AddExactly(total.High, (total.Low + leading.Low + small + n * Ln2Low) + later);
}

VTKMLIKE_INLINE Float64 Pow(Float64 x, Float64 y)
{
  const Float64 size = Abs(x);
  const Wide wide = LogWidely(size);
  const Float64 logarithm = WithLogLimits(size, wide.High);
  const Wide product = MultiplyWidely(logarithm, y);
  const Float64 power = ValueOf(Exponentiate({ product.High, product.Low + wide.Low * y }));
  const Float64 ofSize = size == 1 ? 1 : power;

  const Float64 ofWhole = Floor(y * 0.5) == y * 0.5 ? ofSize : CopySign(ofSize, x);
  const Float64 ofNegative = size == Infinity64() ? ofSize : Nan64();
  const Float64 ofFraction = x < 0 ? ofNegative : ofSize;
  const Float64 result = Floor(y) == y ? ofWhole : ofFraction;
  return y == 0 ? 1 : result;
}

VTKMLIKE_INLINE Float64 Cbrt(Float64 x)
{
  const Float64 size = Abs(x);
  const Float64 guess = Exp(Log(size) * (1.0 / 3));
  const Float64 better = guess + (size / (guess * guess) - guess) * (1.0 / 3);
  return CopySign(better == better ? better : size, x);
}

/// e^x / 2, also where e^x alone would overflow.
VTKMLIKE_INLINE Float64 HalfOfExp(Float64 x)
{
  const Exponential power = Exponentiate({ x, 0 });
  return ValueOf({ power.Exponent - 1, power.Excess });
}

VTKMLIKE_INLINE Float64 SinH(Float64 x)
{
  const Float64 grown = ExpMinusOne(Abs(x));
  const Float64 nearby = 0.5 * (grown + grown / (grown + 1));
  const Float64 distant = HalfOfExp(Abs(x));
  return CopySign(Abs(x) < 20 ? nearby : distant, x);
}

VTKMLIKE_INLINE Float64 CosH(Float64 x)
{
  const Float64 half = HalfOfExp(Abs(x));
  return half + 0.25 / half;
}

VTKMLIKE_INLINE Float64 TanH(Float64 x)
{
  const Float64 grown = ExpMinusOne(2 * (Abs(x) > 20 ? 20 : Abs(x)));
  return CopySign(grown / (grown + 2), x);
}

VTKMLIKE_INLINE Float64 ASinH(Float64 x)
{
  const Float64 size = Abs(x);
  const Float64 excess = size + size * size / (1 + Sqrt(1 + size * size));
  return CopySign(LogOfOnePlus(size < 0x1p60 ? excess : size) + (size < 0x1p60 ? 0 : Ln2High + Ln2Low), x);
}

VTKMLIKE_INLINE Float64 ACosH(Float64 x)
{
  const Float64 excess = (x - 1) + Sqrt((x - 1) * (x + 1));
  const Float64 result = LogOfOnePlus(x < 0x1p60 ? excess : x) + (x < 0x1p60 ? 0 : Ln2High + Ln2Low);
  return x < 1 ? Nan64() : result;
}

VTKMLIKE_INLINE Float64 ATanH(Float64 x)
{
  const Float64 result = CopySign(0.5 * LogOfOnePlus(2 * Abs(x) / (1 - Abs(x))), x);
  return Abs(x) > 1 ? Nan64() : result;
}

inline constexpr Float64 QuarterTurnHigh = 0x1.921fb54442d18p0;
inline constexpr Float64 QuarterTurnLow = 0x1.1a62633145c07p-54;

/// Some quarter turns, of whose number only the two low bits count, and at most half of one more or less.
struct ReducedAngle
{
  UInt64 Quarters;
  Float64 Rest;
};

/// Whether an angle is beyond ReduceSmall.
VTKMLIKE_INLINE bool IsHugeAngle(Float64 x)
{
  return Abs(x) > 0x1p20;
}

/// A quarter turn is taken in parts of 33 bits, whose products with the number of turns are exact.
VTKMLIKE_INLINE ReducedAngle ReduceSmall(Float64 x)
{
  const Float64 shifted = x * 0x1.45f306dc9c883p-1 + Rounder;
  const Float64 n = shifted - Rounder;
  const Float64 rest = (x - n * 0x1.921fb544p0) - n * 0x1.0b4611a6p-34;
  return { ToBits(shifted), (rest - n * 0x1.3198a2ep-69) - n * 0x1.b839a252049c1p-104 };
}

/// Payne and Hanek's method: of the bits of 2 / pi, only 192 affect the product's fraction and quadrant.
VTKMLIKE_EXEC __attribute__((noinline)) inline ReducedAngle ReduceHuge(Float64 x)
{
  // The fraction of 2 / pi, after 64 zeros.
  static constexpr UInt32 words[] = { 0,          0,          0xA2F9836E, 0x4E441529, 0xFC2757D1, 0xF534DDC0,
                                      0xDB629599, 0x3C439041, 0xFE5163AB, 0xDEBBC561, 0xB7246E3A, 0x424DD2E0,
                                      0x06492EEA, 0x09D1921C, 0xFE1DEB1C, 0xB129A73E, 0xE88235F5, 0x2EBB4484,
                                      0xE99C7026, 0xB45F7E41, 0x3991D639, 0x835339F4, 0x9C845F8B, 0xBDF9283B,
                                      0x1FF897FF, 0xDE05980F, 0xEF2F118B, 0x5A0A6D1F, 0x6D367ECF, 0x27CB09B7,
                                      0x4F463F66, 0x9E5FEA2D, 0x7527BAC7, 0xEBE5F17B, 0x3D0739F7, 0x8A5292EA,
                                      0x6BFB5FB1, 0x1F8D5D08, 0x56033046, 0xFC7B6BAB };
  if (!IsFinite(x))
  {
    return { 0, Nan64() };
  }
  // The size of x is `digits` * 2^exponent. Earlier bits of the table would add only whole turns.
  const UInt64 digits = (ToBits(x) & ~UInt64{ 0 } >> 12) | UInt64{ 1 } << 52;
  const int exponent = static_cast<int>(ToBits(x) >> 52 & 0x7FF) - 1075;
  const int first = 64 + exponent - 2;
  UInt32 product[6];
  UInt64 carry = 0;
  VTKMLIKE_UNROLL
  for (int i = 5; i >= 0; --i)
  {
    const UInt64 pair = UInt64{ words[first / 32 + i] } << 32 | words[first / 32 + i + 1];
    const UInt64 word = pair << first % 32 >> 32;
    const UInt64 low = word * (digits & 0xFFFFFFFF) + (carry & 0xFFFFFFFF);
    product[i] = static_cast<UInt32>(low);
    carry = (carry >> 32) + (low >> 32) + word * (digits >> 32);
  }
  // The top two bits count quarter turns. The others, read with a sign, are the way from the nearest.
  const UInt64 quarters = (product[0] + (UInt64{ 1 } << 29)) >> 30;
  Float64 fraction = static_cast<Int32>(product[0] << 2) / 4.0;
  VTKMLIKE_UNROLL
  for (int i = 1; i < 6; ++i)
  {
    fraction = fraction * 0x1p32 + product[i];
  }
  const Float64 rest = fraction * 0x1p-190 * QuarterTurnHigh;
  return { x < 0 ? 0 - quarters : quarters, x < 0 ? -rest : rest };
}

VTKMLIKE_INLINE ReducedAngle Reduce(Float64 x)
{
  return IsHugeAngle(x) ? ReduceHuge(x) : ReduceSmall(x);
}

VTKMLIKE_INLINE Float64 Sin(const ReducedAngle& angle)
{
  const Float64 x = angle.Rest;
  const Float64 z = -(x * x);
  const Float64 sine = CopySign(x + x * z * Series<true, 3, 2, 17>(z), x);
  const Float64 cosine = 1 + z * Series<true, 2, 2, 16>(z);
  const UInt64 ifOdd = 0 - (angle.Quarters & 1);
  return FromBits(((ToBits(cosine) & ifOdd) | (ToBits(sine) & ~ifOdd)) ^ (angle.Quarters >> 1 << 63));
}

VTKMLIKE_INLINE Float64 Cos(const ReducedAngle& angle)
{
  return Sin(ReducedAngle{ angle.Quarters + 1, angle.Rest });
}

VTKMLIKE_INLINE Float64 Tan(const ReducedAngle& angle)
{
  return Sin(angle) / Cos(angle);
}

VTKMLIKE_INLINE Float64 Sin(Float64 x)
{
  return Sin(Reduce(x));
}

VTKMLIKE_INLINE Float64 Cos(Float64 x)
{
  return Cos(Reduce(x));
}

VTKMLIKE_INLINE Float64 ATan2(Float64 y, Float64 x)
{
  const bool isSteep = Abs(y) > Abs(x);
  const Float64 smaller = isSteep ? Abs(x) : Abs(y);
  const Float64 larger = isSteep ? Abs(y) : Abs(x);
  const Float64 quotient = smaller / larger;
  const Float64 ofEquals = larger == 0 ? 0 : 1;
  const Float64 slope = smaller == larger ? ofEquals : quotient;

  // The angle is measured from a line of slope 0, 1/2 or 1, so that a short series gives it.
  const Float64 upperLine = slope > 0.72 ? 1 : 0.5;
  const Float64 line = slope > 0.25 ? upperLine : 0;
  const Float64 upperHigh = slope > 0.72 ? QuarterTurnHigh / 2 : 0x1.dac670561bb4fp-2;
  const Float64 upperLow = slope > 0.72 ? QuarterTurnLow / 2 : 0x1.a2b7f222f65e2p-56;
  const Float64 t = (slope - line) / (1 + line * slope);
  const Float64 z = -(t * t);
  const Float64 beyond = t + (t * z * Series<false, 3, 2, 27>(z) + (slope > 0.25 ? upperLow : 0));
  const Float64 inOctant = (slope > 0.25 ? upperHigh : 0) + beyond;

  const Float64 side = CopySign(1.0, x);
  const Float64 quarters = isSteep ? 1 : 1 - side;
  const Float64 rest = inOctant * (isSteep ? -side : side);
  return CopySign(quarters * QuarterTurnHigh + (rest + quarters * QuarterTurnLow), y);
}

VTKMLIKE_INLINE Float64 ASin(Float64 x)
{
  return ATan2(x, Sqrt((1 - x) * (1 + x)));
}

VTKMLIKE_INLINE Float64 ACos(Float64 x)
{
  return ATan2(Sqrt((1 - x) * (1 + x)), x);
}

} // namespace vtkmlike::filter::internal::elementary
