// Lambdas that capture, as worklets, in derived arrays and in algorithms.
#include "Testing.h"

#include <vtkmlike/cont/Algorithm.h>
#include <vtkmlike/cont/ArrayHandleGrid.h>
#include <vtkmlike/cont/ArrayHandlePermutation.h>
#include <vtkmlike/cont/ArrayHandleTransform.h>
#include <vtkmlike/cont/Invoker.h>
#include <vtkmlike/worklet/Lambda.h>

namespace testing::lambdas
{

// nvcc takes a kernel's lambda only from a function that other files could name, which a test case is not.

using namespace worklet;
using Ints = ArrayHandle<int>;

void AddScaled(int factor, const Ints& x, const Ints& y, const Ints& sums)
{
  const auto add = [=] VTKMLIKE_EXEC(int a, int& b, const Ints::ReadPortalType& all, int& sum)
  {
    b += factor * a;
    sum = b + all.Get(0);
  };
  cont::Invoker{}(add, In(x), InOut(y), WholeIn(x), Out(sums));
}

void Differ(int factor, const Id3& points, const Ints& values, const cont::Cube<int>& differences)
{
  cont::CellSetStructured<3> grid;
  grid.SetPointDimensions(points);
  cont::Invoker{}([=] VTKMLIKE_EXEC(const NeighborhoodOf<Ints>& u, int& difference)
                  { difference = factor * (u.Get(0, 0, 1) - u.Get(-1, 0, 0)); },
                  worklet::Over(grid), Around(values), Out(differences));
}

/// Value i is `scale * (last - i) + shift`. It returns value 1 as the host reads it.
int CopyNested(Id last, int scale, int shift, const Ints& values)
{
  const auto backwards =
    cont::make_ArrayHandleImplicit([=] VTKMLIKE_EXEC(Id i) { return last - i; }, last + 1);
  const auto scaled =
    cont::make_ArrayHandleImplicit([=] VTKMLIKE_EXEC(Id i) { return scale * static_cast<int>(i); }, last + 1);
  const auto nested = cont::make_ArrayHandleTransform(cont::make_ArrayHandlePermutation(backwards, scaled),
                                                      [=] VTKMLIKE_EXEC(int value) { return value + shift; });
  cont::Algorithm::Copy(nested, values);
  return nested.ReadPortal().Get(1);
}

/// Keeps the multiples, divides them, sorts them by their last digit, and returns their sum by a modulus.
int RunAlgorithms(const Ints& values, int divisor, int base, int modulus, const Ints& result)
{
  cont::Algorithm::CopyIf(values, values, result,
                          [=] VTKMLIKE_EXEC(int value) { return value % divisor == 0; });
  cont::Algorithm::Transform(result, result, [=] VTKMLIKE_EXEC(int value) { return value / divisor; });
  cont::Algorithm::Sort(result, [=] VTKMLIKE_EXEC(int a, int b) { return a % base < b % base; });
  return cont::Algorithm::Reduce(result, 0, [=] VTKMLIKE_EXEC(int a, int b) { return (a + b) % modulus; });
}

TEST_CASE("A lambda is a worklet whose tags come with its arguments")
{
  for (const Id count : { 1, 77, 300007 })
  {
    const auto x = Tabulate(count, [](Id i) { return static_cast<int>(i % 91) + 5; });
    const Ints y = ToArray(Tabulate(count, [](Id) { return 2; }));
    const Ints sums;
    AddScaled(3, ToArray(x), y, sums);
    CHECK_VALUES(y, Tabulate(count, [&](Id i) { return 2 + 3 * x[i]; }));
    CHECK_VALUES(sums, Tabulate(count, [&](Id i) { return 7 + 3 * x[i]; }));
  }
  CHECK_ERROR(ErrorBadValue, "has 1 values, but the input domain has 2",
              AddScaled(1, ToArray<int>({ 1, 2 }), ToArray<int>({ 1 }), Ints()));
}

TEST_CASE("A lambda reads a neighbourhood")
{
  for (const Id3& n : { Id3(3, 1, 2), Id3(97, 80, 83) })
  {
    const auto u = Tabulate(ReduceProduct(n), [](Id i) { return static_cast<int>(i * i % 1009); });
    const cont::Cube<int> differences;
    Differ(2, n, ToArray(u), differences);
    const Id plane = n[0] * n[1];
    CHECK(differences.GetExtents() == n);
    CHECK_VALUES(
      differences,
      Tabulate(ReduceProduct(n),
               [&](Id i)
               { return 2 * (u[i / plane + 1 < n[2] ? i + plane : i] - u[i % n[0] > 0 ? i - 1 : i]); }));
  }
}

TEST_CASE("Lambdas work in nested derived arrays and in algorithms")
{
  const Ints values;
  CHECK(CopyNested(5000, 3, 6, values) == 3 * 4999 + 6);
  CHECK_VALUES(values, Tabulate(5001, [](Id i) { return 3 * (5000 - static_cast<int>(i)) + 6; }));

  List<int> expected;
  int sum = 0;
  for (const int value : ToList(values))
  {
    if (value % 7 == 0)
    {
      expected.push_back(value / 7);
      sum += value / 7;
    }
  }
  std::stable_sort(expected.begin(), expected.end(), [](int a, int b) { return a % 10 < b % 10; });
  const Ints result;
  CHECK(RunAlgorithms(values, 7, 10, 1000, result) == sum % 1000);
  CHECK_VALUES(result, expected);
}

} // namespace testing::lambdas
