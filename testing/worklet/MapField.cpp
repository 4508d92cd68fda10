#include "Worklets.h"

#include <vtkmlike/cont/ArrayHandleImplicit.h>
#include <vtkmlike/cont/ArrayHandlePermutation.h>
#include <vtkmlike/cont/ExecutionObjectBase.h>

namespace testing
{

namespace
{

/// An implicit array of this functor holds an int and a 64-bit count, and so has padding bytes. Those must
/// not make two copies of the array compare as different.
struct Rotate
{
  int By = 0;

  VTKMLIKE_EXEC_CONT Id operator()(Id index) const { return (index + By) % 8; }
};

struct Combine : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldInOut, FieldOut);

  template <typename T>
  VTKMLIKE_EXEC void operator()(const T& x, T& y, T& z) const
  {
    z = static_cast<T>(x - y);
    y = static_cast<T>(x + y);
  }
};

struct Widen : worklet::WorkletMapField
{
  using ControlSignature = void(FieldOut, FieldIn, FieldIn);
  using ExecutionSignature = _1(_3, _2, WorkIndex, InputIndex, OutputIndex);
  using InputDomain = _2;

  VTKMLIKE_EXEC Id operator()(Int16 high, UInt8 low, Id work, Id input, Id output) const
  {
    return high * 256 + low + (work << 24) + (input << 25) + (output << 26);
  }
};

struct WriteEven : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, WholeArrayIn, WholeArrayOut, WholeArrayInOut);

  template <typename In, typename Out>
  VTKMLIKE_EXEC void operator()(Id index, const In& in, Out& out, const Out& both) const
  {
    out.Set(2 * index, in.Get(in.GetNumberOfValues() - 1 - index));
    both.Set(index, -both.Get(index));
  }
};

struct Polynomial : cont::ExecutionObjectBase
{
  struct OnDevice
  {
    ArrayHandle<Id>::ReadPortalType Coefficients;
  };

  ArrayHandle<Id> Coefficients;

  OnDevice PrepareForExecution(cont::DeviceAdapterId device, cont::Token& token) const
  {
    return OnDevice{ Coefficients.PrepareForInput(device, token) };
  }
};

struct Evaluate : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, ExecObject, FieldOut);

  VTKMLIKE_EXEC void operator()(Id x, const Polynomial::OnDevice& polynomial, Id& sum) const
  {
    for (Id i = 0; i < polynomial.Coefficients.GetNumberOfValues(); ++i)
    {
      sum = sum * x + polynomial.Coefficients.Get(i);
    }
  }
};

template <std::size_t... Is>
struct SumOfMany : worklet::WorkletMapField
{
  template <std::size_t>
  using Input = FieldIn;
  using ControlSignature = void(Input<Is>..., FieldOut);
  using ExecutionSignature = Arg<sizeof...(Is) + 1>(Arg<Is + 1>...);

  template <typename... Ts>
  VTKMLIKE_EXEC Id operator()(Ts... values) const
  {
    return ((values * Id{ Is }) + ...);
  }
};

template <std::size_t... Is>
ArrayHandle<Id> SumMany(std::index_sequence<Is...>)
{
  ArrayHandle<Id> sums;
  cont::Invoker{}(SumOfMany<Is...>{}, ToArray<Id>({ 1, Is })..., sums);
  return sums;
}

template <typename T>
void CheckCombine(const List<T>& xs,
                  const List<T>& ys,
                  const ArrayHandle<T>& x,
                  const ArrayHandle<T>& y,
                  const ArrayHandle<T>& z)
{
  cont::Invoker{}(Combine{}, x, y, z);
  CHECK_VALUES(y, Tabulate(xs.Size(), [&](Id i) { return static_cast<T>(xs[i] + ys[i]); }));
  CHECK_VALUES(z, Tabulate(xs.Size(), [&](Id i) { return static_cast<T>(xs[i] - ys[i]); }));
}

} // namespace

TEMPLATE_TEST_CASE(
  "A map matches a plain loop at every edge size", "", UInt8, UInt16, float, double, Vec3f, Vec4ui)
{
  // The sizes reach those at which each GPU thread takes its largest batch of values.
  for (const Id size : EdgeSizes(sizeof(TestType) <= 2 ? 1 << 20 : 1 << 18))
  {
    const auto xs = RandomValues<TestType>(size, 1);
    const auto ys = RandomValues<TestType>(size, 2);
    CheckCombine(xs, ys, ToArray(xs), ToArray(ys), {});
  }
}

TEMPLATE_TEST_CASE("Borrowed memory need not be aligned beyond its type", "", UInt8, float)
{
  const Id size = (1 << 20) + 77;
  const auto xs = RandomValues<TestType>(size, 1);
  const auto ys = RandomValues<TestType>(size, 2);
  for (const Id offset : { 1, 3 })
  {
    List<TestType> memory(3 * size + 16, 42);
    const auto borrow = [&](Id start, const List<TestType>& values)
    {
      std::copy(values.begin(), values.end(), &memory[start]);
      return cont::make_ArrayHandle(&memory[start], size, CopyFlag::Off);
    };
    CheckCombine(xs, ys, borrow(offset, xs), borrow(offset + size + 1, ys),
                 borrow(offset + 2 * size + 2, ys));
    CHECK(memory[offset + 2 * size + 1] == 42);
    CHECK(memory[offset + 3 * size + 2] == 42);
  }
}

TEST_CASE("Fields of different widths, the indices and a return value reach their places")
{
  for (const Id size : { 5, (1 << 20) + 333 })
  {
    const auto lows = RandomValues<UInt8>(size, 1);
    const auto highs = RandomValues<Int16>(size, 2);
    ArrayHandle<Id> out;
    cont::Invoker{}(Widen{}, out, ToArray(lows), ToArray(highs));
    CHECK_VALUES(out, Tabulate(size, [&](Id i) { return highs[i] * 256 + lows[i] + (i << 24) * 7; }));
  }
}

TEST_CASE("One array may be both an input and an output")
{
  for (const Id size : { 9, 300001 })
  {
    const auto xs = RandomValues<float>(size, 1);
    const auto ys = RandomValues<float>(size, 2);
    const auto x = ToArray(xs);
    CheckCombine(xs, ys, x, ToArray(ys), x);
  }
}

TEST_CASE("Any other overlap with a field output is refused")
{
  const cont::Invoker invoke;
  List<Id> memory = Iota(10);
  const auto front = cont::make_ArrayHandle(memory.data(), 9, CopyFlag::Off);
  const auto back = cont::make_ArrayHandle(memory.data() + 1, 9, CopyFlag::Off);

  CHECK_ERROR(ErrorBadValue, "Assign: argument 2 (FieldOut) overlaps argument 1 (FieldIn)",
              invoke(Assign{}, front, back));
  CHECK_ERROR(ErrorBadValue, "argument 2 (FieldInOut) overlaps argument 3 (FieldOut)",
              invoke(Combine{}, ToArray(Iota(9)), front, front));
  CHECK(memory == Iota(10));
}

TEST_CASE("Permutations that differ only in a functor's state overlap, and copies of one do not")
{
  const auto values = ToArray(Iota(8));
  const auto rotated = [&](int by)
  { return cont::make_ArrayHandlePermutation(cont::make_ArrayHandleImplicit(Rotate{ by }, 8), values); };
  CHECK_ERROR(ErrorBadValue, "overlaps", cont::Invoker{}(Assign{}, rotated(0), rotated(1)));
  CHECK((rotated(0) != rotated(1)));
  const auto once = rotated(3);
  const List<std::remove_const_t<decltype(once)>> copies{ once };
  CHECK((once == copies[0]));
  cont::Invoker{}(Assign{}, once, copies[0]);
  CHECK_VALUES(values, Iota(8));
}

TEST_CASE("A partly written output keeps its other values")
{
  const auto out = ToArray(List<Id>(7, -1));
  const auto both = ToArray<Id>({ 1, 2, 3, 4 });
  cont::Invoker{}(WriteEven{}, cont::ArrayHandleIndex(3), ToArray(Iota(10)), out, both);
  CHECK_VALUES(out, { 9, -1, 8, -1, 7, -1, -1 });
  CHECK_VALUES(both, { -1, -2, -3, 4 });
}

TEST_CASE("An execution object reaches every item, and an output starts as zero")
{
  const auto out = ToDevice<Id>({ 7, 7, 7 });
  cont::Invoker{}(Evaluate{}, cont::ArrayHandleIndex(3), Polynomial{ {}, ToArray<Id>({ 2, 0, 1 }) }, out);
  CHECK_VALUES(out, { 1, 3, 9 });
}

TEST_CASE("A worklet may have any number of arguments")
{
  // The sums of 0 to 23, and of their squares.
  CHECK_VALUES(SumMany(std::make_index_sequence<24>{}), { 276, 4324 });
}

TEST_CASE("A size mismatch names the worklet, the argument and both sizes, and changes nothing")
{
  const auto out = ToArray(Iota(2));
  CHECK_ERROR(ErrorBadValue,
              "Combine: argument 2 (FieldInOut) has 999 values, but the input domain has 1000.",
              cont::Invoker{}(Combine{}, ToArray(Iota(1000)), ToArray(Iota(999)), out));
  CHECK_VALUES(out, Iota(2));
}

TEST_CASE("A map has more than 2^32 items", "[.][large]")
{
  const Id size = (Id{ 1 } << 32) + 12345;
  ArrayHandle<UInt8> bytes;
  bytes.AllocateAndFill(size, 1);
  ArrayHandle<Int16> highs;
  cont::Invoker{}(Assign{}, cont::ArrayHandleIndex(size), highs);
  cont::Invoker{}(Increment{}, bytes);
  ArrayHandle<Id> out;
  cont::Invoker{}(Widen{}, out, bytes, highs);
  highs.ReleaseResources();

  const auto portal = out.ReadPortal();
  Id wrong = 0;
  for (Id i = 0; i < size; i += i < size - 20000 ? 4099 : 1)
  {
    wrong += portal.Get(i) != static_cast<Int16>(i) * 256 + 2 + (i << 24) * 7 ? 1 : 0;
  }
  CHECK(wrong == 0);
}

} // namespace testing
