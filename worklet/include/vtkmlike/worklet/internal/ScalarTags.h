// The tags for a cont::Scalar. They use it only through templates, so that a worklet which has none does not
// include its header.
#pragma once

#include <vtkmlike/worklet/internal/Tags.h>

namespace vtkmlike::worklet::internal
{

template <bool IsWritten>
struct ScalarTag
{
  static constexpr ArgumentUse Use{ false, !IsWritten, IsWritten };

  template <typename Argument>
  static constexpr bool Accepts()
  {
    constexpr bool isScalar = requires { &Argument::PrepareToRead; };
    static_assert(isScalar, "A ScalarIn, ScalarOut or ReduceOut argument must be a cont::Scalar.");
    return isScalar;
  }

  static void Check(const auto& scalar, const ArgumentContext& context)
  {
    if (scalar.GetNumberOfValues() != 1)
    {
      context.ThrowNotScalar(scalar.GetNumberOfValues());
    }
  }
};

struct ScalarIn : ScalarTag<false>
{
  static constexpr const char* Name = "ScalarIn";

  static auto Prepare(const auto& scalar, const ArgumentContext& context)
  {
    return scalar.PrepareToRead(context.GetDevice(), context.GetToken());
  }
};

template <typename Op>
struct ReduceOut : ScalarTag<true>
{
  static constexpr const char* Name = "ReduceOut";

  static auto Prepare(const auto& scalar, const ArgumentContext& context)
  {
    return scalar.template PrepareToReduce<Op>(context.GetDevice(), context.GetToken());
  }
};

struct KeepFirst
{
  template <typename T>
  VTKMLIKE_INLINE const T& operator()(const T& first, const T&) const
  {
    return first;
  }
};

using ScalarOut = ReduceOut<KeepFirst>;

} // namespace vtkmlike::worklet::internal
