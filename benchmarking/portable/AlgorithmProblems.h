// The problems that one algorithm solves.
#pragma once

#include "Inputs.h"

namespace benchmarking
{

template <typename T>
struct OneInput
{
  Id Items;
  ArrayHandle<T> In = MakeNoise<T>(Items, 1);

  explicit OneInput(Size size)
    : Items(CountOf(size, Id{ 1 } << 28))
  {
  }
};

/// Loose enough for a variant that adds floats one after another.
template <typename Term>
bool IsSum(float sum, Id count, Term term)
{
  double exact = 0;
  for (Id i = 0; i < count; ++i)
  {
    exact += term(i);
  }
  return std::abs(sum - exact) < 4;
}

struct SumProblem : OneInput<float>
{
  static constexpr const char* Name = "sum";
  using OneInput::OneInput;
  float Sum = 0;

  bool IsCorrect() const
  {
    return IsSum(Sum, Items, [](Id i) { return Noise<float>(i, 1); });
  }
};

struct DotProblem : OneInput<float>
{
  static constexpr const char* Name = "dot";
  using OneInput::OneInput;
  ArrayHandle<float> Other = MakeNoise<float>(Items, 2);
  float Sum = 0;

  bool IsCorrect() const
  {
    return IsSum(Sum, Items, [](Id i) { return Noise<float>(i, 1) * Noise<float>(i, 2); });
  }
};

struct ScanProblem : OneInput<UInt32>
{
  static constexpr const char* Name = "scan";
  using OneInput::OneInput;
  ArrayHandle<UInt32> Out;

  bool IsCorrect() const
  {
    const auto sums = Out.ReadPortal();
    const auto expected = [&](Id i) { return i == 0 ? 0 : sums.Get(i - 1) + Noise<UInt32>(i - 1, 1); };
    UInt32 last = 0;
    for (Id i = 0; i + 1 < Items; ++i)
    {
      last += Noise<UInt32>(i, 1);
    }
    return Matches(Out, Items, expected) && sums.Get(Items - 1) == last;
  }
};

struct IsLow
{
  VTKMLIKE_EXEC_CONT bool operator()(float value) const { return value < 0; }
};

struct KeepProblem : OneInput<float>
{
  static constexpr const char* Name = "keep";
  using OneInput::OneInput;
  ArrayHandle<float> Out;

  bool IsCorrect() const
  {
    const auto kept = Out.ReadPortal();
    Id count = 0;
    bool isSame = true;
    for (Id i = 0; i < Items && count < kept.GetNumberOfValues(); ++i)
    {
      const auto value = Noise<float>(i, 1);
      isSame = isSame && (kept.Get(count) == value) == IsLow{}(value);
      count += IsLow{}(value) ? 1 : 0;
    }
    return isSame && count == kept.GetNumberOfValues() && std::abs(2 * count - Items) < Items / 1000;
  }
};

/// Each run first copies the input to the output, which it then sorts.
struct SortProblem : OneInput<UInt32>
{
  static constexpr const char* Name = "sort";
  using OneInput::OneInput;
  ArrayHandle<UInt32> Out;

  bool IsCorrect() const
  {
    const auto sorted = Out.ReadPortal();
    UInt32 balance = 0;
    bool isSorted = sorted.GetNumberOfValues() == Items;
    for (Id i = 0; isSorted && i < Items; ++i)
    {
      balance += sorted.Get(i) - Noise<UInt32>(i, 1);
      isSorted = i == 0 || sorted.Get(i - 1) <= sorted.Get(i);
    }
    return isSorted && balance == 0;
  }
};

} // namespace benchmarking
