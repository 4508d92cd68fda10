// The calculator's transcendental functions and eigenvalues, against long doubles.
#include "Calculating.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace testing
{

namespace
{

using Precise = long double;

/// In units of the last place. NaN, infinities and the signs of zeros must be right.
double CountUlps(double given, Precise exact)
{
  const auto rounded = static_cast<double>(exact);
  if (!std::isfinite(given) || !std::isfinite(rounded) || exact == 0)
  {
    const bool isSame = std::isnan(given) ? std::isnan(rounded)
                                          : std::bit_cast<UInt64>(given) == std::bit_cast<UInt64>(rounded);
    return isSame ? 0 : Infinity64();
  }
  return static_cast<double>(std::abs(given - exact) /
                             std::ldexp(1.0L, std::max(std::ilogb(exact) - 52, -1074)));
}

/// Every pair of special numbers, then numbers of every size, then only moderate ones.
List<Vec2f_64> MakeHardArguments()
{
  using Limits = std::numeric_limits<double>;
  // The last is the double that is closest to a multiple of a quarter turn.
  const double special[] = { 0,
                             1,
                             2,
                             3,
                             0.5,
                             Infinity64(),
                             Nan64(),
                             Pi(),
                             Pi_2(),
                             709.78,
                             710.4,
                             745,
                             0x1p53,
                             0x1p53 - 1,
                             Limits::max(),
                             Limits::denorm_min(),
                             6381956970095103 * 0x1p797 };
  List<Vec2f_64> pairs;
  for (const double a : special)
  {
    for (const double b : special)
    {
      pairs.insert(pairs.end(), { { a, b }, { -a, b }, { a, -b }, { -a, -b } });
    }
  }
  Random random(5);
  const auto pick = [&](Id kind)
  {
    const auto unit = random.Next<double>();
    const auto exponent = static_cast<int>(random.Below(50));
    const double choices[] = { unit,
                               10 * unit,
                               2000 * unit,
                               1 + std::ldexp(unit, -exponent),
                               std::ldexp(unit, 20 - exponent),
                               std::bit_cast<double>(random.Bits()) };
    return choices[kind];
  };
  for (Id i = 0; i < 8000; ++i)
  {
    const double first = pick(i % (i < 4000 ? 6 : 5));
    pairs.emplace_back(first, pick(random.Below(6)));
  }
  return pairs;
}

} // namespace

TEST_CASE("The calculator's functions are within four units in the last place, and right at special values")
{
#define VTKMLIKE_OF_ONE(name)                                                                                \
  {                                                                                                          \
    #name "(p.x)", [](Precise x, Precise) { return std::name(x); }                                           \
  }
  const std::pair<const char*, Precise (*)(Precise, Precise)> functions[] = {
    VTKMLIKE_OF_ONE(exp),
    VTKMLIKE_OF_ONE(log),
    VTKMLIKE_OF_ONE(log2),
    VTKMLIKE_OF_ONE(log10),
    VTKMLIKE_OF_ONE(sqrt),
    VTKMLIKE_OF_ONE(cbrt),
    VTKMLIKE_OF_ONE(sin),
    VTKMLIKE_OF_ONE(cos),
    VTKMLIKE_OF_ONE(tan),
    VTKMLIKE_OF_ONE(asin),
    VTKMLIKE_OF_ONE(acos),
    VTKMLIKE_OF_ONE(atan),
    VTKMLIKE_OF_ONE(sinh),
    VTKMLIKE_OF_ONE(cosh),
    VTKMLIKE_OF_ONE(tanh),
    VTKMLIKE_OF_ONE(asinh),
    VTKMLIKE_OF_ONE(acosh),
    VTKMLIKE_OF_ONE(atanh),
    VTKMLIKE_OF_ONE(round),
    { "p.x ^ p.y", [](Precise x, Precise y) { return std::pow(x, y); } },
    { "atan2(p.x, p.y)", [](Precise x, Precise y) { return std::atan2(x, y); } },
    { "mag(p)", [](Precise x, Precise y) { return std::sqrt(x * x + y * y); } },
  };
#undef VTKMLIKE_OF_ONE
  const auto pairs = MakeHardArguments();
  DataSet data;
  data.AddPointField("p", pairs);
  for (const auto& [expression, function] : functions)
  {
    const auto results = NumbersOf(Calculate(data, expression));
    const auto errors = Tabulate(pairs.Size(),
                                 [&, exact = function](Id i)
                                 { return CountUlps(results[i], exact(pairs[i][0], pairs[i][1])); });
    const Id worst = std::ranges::max_element(errors) - errors.begin();
    INFO(expression << " at " << pairs[worst][0] << ", " << pairs[worst][1]);
    CHECK(errors[worst] <= 4);
  }
}

TEST_CASE("Powers, roots and logarithms that are whole numbers come out exactly")
{
  DataSet data;
  data.AddPointField("n", Tabulate(23, [](Id i) { return static_cast<double>(i); }));
  const auto holds = NumbersOf(Calculate(data,
                                         "[log10(10^n) == n, log2(2^-n) == -n, cbrt(n^3) == n, n^5 == n^4 * "
                                         "n, 10^n * 10 == 10^(n + 1) or n == 22]"));
  CHECK(holds == List<double>(5 * 23, 1));
}

TEST_CASE("Principal values and von Mises stress keep their digits where eigenvalues are equal or close")
{
  Random random(7);
  List<Vec3f_64> spectra;
  List<Vec<double, 9>> tensors;
  for (Id i = 0; i < 2000; ++i)
  {
    auto values = random.Next<Vec3f_64>();
    const double gap =
      i % 5 == 0 ? 0 : std::ldexp(random.Next<double>(), -static_cast<int>(random.Below(55)));
    values[1] = i % 3 > 0 ? values[0] + gap : values[1];
    values[2] = i % 3 > 1 ? values[0] - gap : values[2];
    values *= std::ldexp(1.0, static_cast<int>(random.Below(800)) - 400);
    std::sort(&values[0], &values[0] + 3, std::greater());
    spectra.push_back(values);

    // A reflection in a random plane, and a skew part that must not count.
    const auto normal = random.Next<Vec3f_64>();
    const Precise squared =
      Precise{ normal[0] } * normal[0] + Precise{ normal[1] } * normal[1] + Precise{ normal[2] } * normal[2];
    const auto mirror = [&](IdComponent a, IdComponent b)
    { return (a == b ? 1 : 0) - 2 * Precise{ normal[a] } * normal[b] / squared; };
    Vec<double, 9>& tensor = tensors.emplace_back();
    for (IdComponent entry = 0; entry < 9; ++entry)
    {
      const IdComponent skew = entry / 3 - entry % 3;
      Precise sum = Precise{ values[1] } * skew / 4;
      for (IdComponent k = 0; k < 3; ++k)
      {
        sum += mirror(entry / 3, k) * values[k] * mirror(entry % 3, k);
      }
      tensor[entry] = static_cast<double>(sum);
    }
  }
  DataSet data;
  data.AddPointField("t", tensors);
  const auto principal = VectorsOf(Calculate(data, "principal(t)"));
  const auto stresses = NumbersOf(Calculate(data, "mises(t)"));
  double worst = 0;
  bool areRight = true;
  for (Id i = 0; i < spectra.Size(); ++i)
  {
    const Vec3f_64& e = spectra[i];
    const double stress = Magnitude(Vec3f_64(e[0] - e[1], e[1] - e[2], e[2] - e[0])) / Sqrt(2.0);
    const double error = (Magnitude(principal[i] - e) + Abs(stresses[i] - stress)) / Magnitude(e);
    worst = Max(worst, error);
    areRight =
      areRight && !IsNan(error) && principal[i][0] >= principal[i][1] && principal[i][1] >= principal[i][2];
  }
  CHECK(areRight);
  CHECK(worst < 2e-15);
}

} // namespace testing
