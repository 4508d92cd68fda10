// What the calculator can do with numbers. Vectors and tensors are taken apart before they get here.
#pragma once

#include "../../Elementary.h"

namespace vtkmlike::filter::internal::calculator
{

enum class Operation : UInt8
{
  /// These four have no function. `Index` is the number of the point or cell, `Load` reads an array there,
  /// and `Gather` reads an axis of a rectilinear grid at its operand.
  Constant,
  Index,
  Load,
  Gather,

  Copy,
  Negate,
  Abs,
  Add,
  Subtract,
  Multiply,
  /// With two roundings, so it equals a multiplication and an addition.
  MultiplyAdd,
  Divide,
  /// Of an integer below 2^50 and another, which is given as its reciprocal.
  Quotient,
  Min,
  Max,
  Less,
  LessOrEqual,
  Equal,
  NotEqual,
  And,
  Or,
  Choose,
  Sqrt,
  Norm,
  Floor,
  Ceil,
  Trunc,
  Round,
  Sign,

  /// From here on they are *long*: too much code for a GPU to hold once for each of a thread's items.
  Modulo,
  Pow,
  Cbrt,
  Exp,
  Log,
  Log2,
  Log10,
  Sin,
  Cos,
  Tan,
  ASin,
  ACos,
  ATan2,
  SinH,
  CosH,
  TanH,
  ASinH,
  ACosH,
  ATanH
};

VTKMLIKE_INLINE bool IsLong(Operation operation)
{
  return operation >= Operation::Modulo;
}

VTKMLIKE_INLINE Float64 Truth(bool holds)
{
  return holds ? 1 : 0;
}

/// The length of (a, b, c), also where its square is beyond the range of doubles. It has no branch.
VTKMLIKE_INLINE Float64 NormOf(Float64 a, Float64 b, Float64 c)
{
  const Float64 size = Abs(a) + Abs(b) + Abs(c);
  const Float64 unlessHuge = size < 0x1p-450 ? 0x1p600 : 1;
  const Float64 scale = size > 0x1p450 ? 0x1p-600 : unlessHuge;
  const Float64 inverse = elementary::FromBits(2 * elementary::ToBits(1) - elementary::ToBits(scale));
  return Sqrt((a * scale) * (a * scale) + (b * scale) * (b * scale) + (c * scale) * (c * scale)) * inverse;
}

/// The remainder that has the divisor's sign. Every maths library's fmod is exact.
VTKMLIKE_INLINE Float64 FlooredRemainder(Float64 a, Float64 b)
{
  const Float64 rest = FMod(a, b);
  return rest != 0 && (rest < 0) != (b < 0) ? rest + b : CopySign(rest, b);
}

#define VTKMLIKE_OPERATION(Name, expression)                                                                 \
  case Operation::Name:                                                                                      \
    return use([]([[maybe_unused]] Float64 a, [[maybe_unused]] Float64 b,                                    \
                  [[maybe_unused]] Float64 c) -> Float64 { return expression; })

/// Calls `use(function)` with the function of three numbers that an operation stands for. It is not long.
VTKMLIKE_SUPPRESS_EXEC_WARNINGS
template <typename Use>
VTKMLIKE_INLINE void WithShortOperation(Operation operation, const Use& use)
{
  switch (operation)
  {
    VTKMLIKE_OPERATION(Negate, -a);
    VTKMLIKE_OPERATION(Abs, Abs(a));
    VTKMLIKE_OPERATION(Add, a + b);
    VTKMLIKE_OPERATION(Subtract, a - b);
    VTKMLIKE_OPERATION(Multiply, (a * b));
    VTKMLIKE_OPERATION(MultiplyAdd, (a * b) + c);
    VTKMLIKE_OPERATION(Divide, a / b);
    VTKMLIKE_OPERATION(Quotient, Floor((a + 0.5) * b));
    VTKMLIKE_OPERATION(Min, a < b || a != a ? a : b);
    VTKMLIKE_OPERATION(Max, a > b || a != a ? a : b);
    VTKMLIKE_OPERATION(Less, Truth(a < b));
    VTKMLIKE_OPERATION(LessOrEqual, Truth(a <= b));
    VTKMLIKE_OPERATION(Equal, Truth(a == b));
    VTKMLIKE_OPERATION(NotEqual, Truth(a != b));
    VTKMLIKE_OPERATION(And, Truth(a != 0 && b != 0));
    VTKMLIKE_OPERATION(Or, Truth(a != 0 || b != 0));
    VTKMLIKE_OPERATION(Choose, a != 0 ? b : c);
    VTKMLIKE_OPERATION(Sqrt, Sqrt(a));
    VTKMLIKE_OPERATION(Norm, NormOf(a, b, c));
    VTKMLIKE_OPERATION(Floor, Floor(a));
    VTKMLIKE_OPERATION(Ceil, Ceil(a));
    VTKMLIKE_OPERATION(Trunc, std::trunc(a));
    // Adding just under a half and truncating rounds exactly.
    VTKMLIKE_OPERATION(Round, std::trunc(a + CopySign(0.5 - 0x1p-54, a)));
    VTKMLIKE_OPERATION(Sign, Abs(a) > 0 ? CopySign(1.0, a) : a);
    default:
      VTKMLIKE_OPERATION(Copy, a);
  }
}

template <bool MayBeHuge>
VTKMLIKE_INLINE elementary::ReducedAngle ReduceAngle(Float64 angle)
{
  return MayBeHuge ? elementary::Reduce(angle) : elementary::ReduceSmall(angle);
}

/// The same for a long one. Without huge angles, no function but Modulo has a branch.
VTKMLIKE_SUPPRESS_EXEC_WARNINGS
template <bool HasHugeAngles, typename Use>
VTKMLIKE_INLINE void WithLongOperation(Operation operation, const Use& use)
{
  switch (operation)
  {
    VTKMLIKE_OPERATION(Pow, elementary::Pow(a, b));
    VTKMLIKE_OPERATION(Cbrt, elementary::Cbrt(a));
    VTKMLIKE_OPERATION(Exp, elementary::Exp(a));
    VTKMLIKE_OPERATION(Log, elementary::Log(a));
    VTKMLIKE_OPERATION(Log2, elementary::Log2(a));
    VTKMLIKE_OPERATION(Log10, elementary::Log10(a));
    VTKMLIKE_OPERATION(Sin, elementary::Sin(ReduceAngle<HasHugeAngles>(a)));
    VTKMLIKE_OPERATION(Cos, elementary::Cos(ReduceAngle<HasHugeAngles>(a)));
    VTKMLIKE_OPERATION(Tan, elementary::Tan(ReduceAngle<HasHugeAngles>(a)));
    VTKMLIKE_OPERATION(ASin, elementary::ASin(a));
    VTKMLIKE_OPERATION(ACos, elementary::ACos(a));
    VTKMLIKE_OPERATION(ATan2, elementary::ATan2(a, b));
    VTKMLIKE_OPERATION(SinH, elementary::SinH(a));
    VTKMLIKE_OPERATION(CosH, elementary::CosH(a));
    VTKMLIKE_OPERATION(TanH, elementary::TanH(a));
    VTKMLIKE_OPERATION(ASinH, elementary::ASinH(a));
    VTKMLIKE_OPERATION(ACosH, elementary::ACosH(a));
    VTKMLIKE_OPERATION(ATanH, elementary::ATanH(a));
    default:
      VTKMLIKE_OPERATION(Modulo, FlooredRemainder(a, b));
  }
}

#undef VTKMLIKE_OPERATION

/// One copy of the long operations.
VTKMLIKE_EXEC __attribute__((noinline)) inline Float64 EvaluateLong(Operation operation, Float64 a, Float64 b)
{
  Float64 result = 0;
  WithLongOperation<true>(operation, [&](const auto& function) { result = function(a, b, 0); });
  return result;
}

} // namespace vtkmlike::filter::internal::calculator
