#include "Worklets.h"

#include <vtkmlike/BinaryOperators.h>
#include <vtkmlike/BinaryPredicates.h>
#include <vtkmlike/Math.h>
#include <vtkmlike/UnaryPredicates.h>
#include <vtkmlike/VectorAnalysis.h>

namespace testing
{

namespace
{

template <typename Function>
struct Apply : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldIn, FieldOut);
  using ExecutionSignature = _3(_1, _2);

  template <typename T>
  VTKMLIKE_EXEC auto operator()(const T& x, const T& y) const
  {
    return Function{}(x, y);
  }
};

template <typename Function, typename T>
auto OnDevice(const List<T>& x, const List<T>& y)
{
  ArrayHandle<decltype(Function{}(x[0], y[0]))> results;
  cont::Invoker{}(Apply<Function>{}, ToArray(x), ToArray(y), results);
  return ToList(results);
}

struct Transcendentals
{
  template <typename T>
  VTKMLIKE_EXEC Vec<T, 23> operator()(T x, T y) const
  {
    const T p = Abs(x) + T(0.125);
    return { Sin(x),   Cos(x),   Tan(x),   ASin(x),      ACos(x),  ATan(x),  ATan2(x, y), SinH(x),
             CosH(x),  TanH(x),  ASinH(x), ACosH(p + 1), ATanH(x), Cbrt(x),  Exp(x),      Exp2(x),
             Exp10(x), ExpM1(x), Log(p),   Log2(p),      Log10(p), Log1P(p), Pow(p, y) };
  }
};

struct Exact
{
  template <typename T>
  VTKMLIKE_EXEC Vec<T, 9> operator()(T x, T y) const
  {
    return { Sqrt(Abs(x)), RSqrt(Abs(x)),   Floor(9 * x),   Ceil(9 * x), Round(9 * x),
             FMod(x, y),   Remainder(x, y), CopySign(x, y), x * y + x };
  }
};

struct Extremes
{
  VTKMLIKE_EXEC Vec2f operator()(float x, float y) const { return { Min(x, y), Max(x, y) }; }
};

struct Bits
{
  VTKMLIKE_EXEC Vec4i_32 operator()(UInt64 x, UInt64) const
  {
    return { CountSetBits(x), FindFirstSetBit(x), CountSetBits(static_cast<UInt32>(x)),
             FindFirstSetBit(static_cast<UInt32>(x)) };
  }
};

struct Splits
{
  VTKMLIKE_EXEC Vec<double, 7> operator()(double x, double y) const
  {
    Int32 quotient = 0;
    Int32 exponent = 0;
    double whole = 0;
    const Vec3f_64 parts{ RemainderQuotient(x, y, quotient), ModF(x, whole), Frexp(x, &exponent) };
    return { parts[0], quotient, parts[1], whole, parts[2], exponent, Ldexp(x, 3) };
  }
};

struct Logic
{
  VTKMLIKE_EXEC Vec<Int32, 6> operator()(Int32 x, Int32 y) const
  {
    return { BitwiseAnd{}(x, y), BitwiseOr{}(x, y), BitwiseXor{}(x, y),
             LogicalAnd{}(x, y), LogicalOr{}(x, y), LogicalNot{}(x) };
  }
};

struct Geometry
{
  VTKMLIKE_EXEC Vec<Vec3f_64, 5> operator()(const Vec3f_64& a, const Vec3f_64& b) const
  {
    return { Cross(a, b), Normal(a), Lerp(a, b, 0.25), Project(a, b),
             Vec3f_64(Magnitude(a), MagnitudeSquared(a), RMagnitude(b)) };
  }
};

} // namespace

TEMPLATE_TEST_CASE("Transcendental functions are within 8 units in the last place", "", float, double)
{
  using T = TestType;
  const auto xs = RandomValues<T>(500, 1);
  const auto ys = RandomValues<T>(500, 2);
  const auto results = OnDevice<Transcendentals>(xs, ys);
  UInt64 worst = 0;
  for (Id i = 0; i < xs.Size(); ++i)
  {
    const long double x = xs[i];
    const long double y = ys[i];
    const T positive = std::abs(xs[i]) + T(0.125);
    const long double p = positive;
    const List<long double> expected{ sinl(x),     cosl(x),   tanl(x),      asinl(x),
                                      acosl(x),    atanl(x),  atan2l(x, y), sinhl(x),
                                      coshl(x),    tanhl(x),  asinhl(x),    acoshl(positive + 1),
                                      atanhl(x),   cbrtl(x),  expl(x),      exp2l(x),
                                      powl(10, x), expm1l(x), logl(p),      log2l(p),
                                      log10l(p),   log1pl(p), powl(p, y) };
    for (IdComponent f = 0; f < expected.Size(); ++f)
    {
      worst = std::max(worst, FloatDistance(results[i][f], static_cast<T>(expected[f])));
    }
  }
  CHECK(worst <= 8);
}

TEMPLATE_TEST_CASE("Arithmetic and rounding give the same bits on every device", "", float, double)
{
  using T = TestType;
  const auto xs = RandomValues<T>(2000, 3);
  const auto ys = RandomValues<T>(2000, 4);
  const auto expected = [&](Id i) -> Vec<T, 9>
  {
    const T x = xs[i];
    const T y = ys[i];
    const volatile T product = x * y;
    return { std::sqrt(std::abs(x)), 1 / std::sqrt(std::abs(x)), std::floor(9 * x),
             std::ceil(9 * x),       std::round(9 * x),          std::fmod(x, y),
             std::remainder(x, y),   std::copysign(x, y),        product + x };
  };
  CHECK_VALUES(ToArray(OnDevice<Exact>(xs, ys)), Tabulate(2000, expected));
}

TEST_CASE("Min and Max ignore NaN and put -0 below +0, in either order")
{
  const float nan = Nan32();
  const float inf = Infinity32();
  const List<float> a{ 1, nan, 0.0F, nan, -inf };
  const List<float> b{ 2, 3, -0.0F, nan, inf };
  const List<Vec2f> expected{ { 1, 2 }, { 3, 3 }, { -0.0F, 0.0F }, { nan, nan }, { -inf, inf } };
  CHECK_VALUES(ToArray(OnDevice<Extremes>(a, b)), expected);
  CHECK_VALUES(ToArray(OnDevice<Extremes>(b, a)), expected);
  CHECK(Clamp(Id3(-5, 1, 9), Id3(0), Id3(4)) == Id3(0, 1, 4));
}

TEST_CASE("Bits are counted and found")
{
  const List<UInt64> words{ 0, 12, ~0ULL, 1ULL << 63 };
  CHECK_VALUES(ToArray(OnDevice<Bits>(words, words)),
               { { 0, 0, 0, 0 }, { 2, 3, 2, 3 }, { 64, 1, 32, 1 }, { 1, 64, 0, 0 } });
}

TEST_CASE("Numbers are split into their parts, and combined bit by bit")
{
  CHECK_VALUES(ToArray(OnDevice<Splits, double>({ -7.25 }, { 2 })),
               { { 0.75, -4, -0.25, -7, -0.90625, 3, -58 } });
  CHECK_VALUES(ToArray(OnDevice<Logic, Int32>({ 12, 0 }, { 10, 5 })),
               { { 8, 14, 6, 1, 1, 0 }, { 0, 5, 5, 0, 1, 1 } });
}

TEST_CASE("Vector analysis gives textbook answers")
{
  const auto results = OnDevice<Geometry, Vec3f_64>({ { 3, 0, 4 } }, { { 0, 0, 2 } })[0];
  CHECK(results[0] == Vec3f_64(0, -6, 0));
  CHECK(Magnitude(results[1] - Vec3f_64(0.6, 0, 0.8)) < 1e-15);
  CHECK(results[2] == Vec3f_64(2.25, 0, 3.5));
  CHECK(results[3] == Vec3f_64(0, 0, 4));
  CHECK(results[4] == Vec3f_64(5, 25, 0.5));
  CHECK(TriangleNormal(Vec3f(0, 0, 1), Vec3f(2, 0, 1), Vec3f(0, 3, 1)) == Vec3f(0, 0, 6));

  using Basis = Vec<Vec3f_64, 3>;
  Basis basis;
  CHECK(Orthonormalize(Basis{ { 0, 2, 0 }, { 0, -5, 0 }, { 4, 1, 0 } }, basis) == 2);
  CHECK((basis == Basis{ { 0, 1, 0 }, { 1, 0, 0 }, { 0, 0, 0 } }));
}

TEST_CASE("Quadratic roots survive cancellation")
{
  CHECK(QuadraticRoots(1.0, -3.0, 2.0) == Vec2f_64(1, 2));
  CHECK(FloatDistance(QuadraticRoots(1.0, -1e9, 1.0)[0], 1e-9) <= 2);
  CHECK(IsNan(QuadraticRoots(1.0, 0.0, 1.0)[0]));
  CHECK(QuadraticRoots(0.0, 2.0, -1.0) == Vec2f_64(0.5));
  CHECK(DifferenceOfProducts(4097.0F, 4097.0F, 4096.0F, 4098.0F) == 1);
}

} // namespace testing
