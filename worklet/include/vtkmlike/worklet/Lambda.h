// Lambdas as worklets. Each argument carries its tag, and the lambda takes the values in the same order:
//
//   invoke([=] VTKMLIKE_EXEC(double x, double& y) { y += a * x; }, In(x), InOut(y));
//
// The first argument is the input domain. Under nvcc, a lambda's parameters cannot be `auto`.
#pragma once

#include <vtkmlike/BinaryOperators.h>
#include <vtkmlike/worklet/WorkletMapField.h>
#include <vtkmlike/worklet/WorkletPointNeighborhood.h>

namespace vtkmlike::worklet
{

namespace internal
{

/// The argument of a lambda, which it refers to for the length of the call.
template <typename TagType, typename Argument>
struct Tagged
{
  using Tag = TagType;

  Argument& Given;
};

template <typename Function, typename Kind, typename... Tags>
struct Lambda : Kind
{
  using ControlSignature = void(Tags...);

  Function Body;

  template <typename... Values>
    requires std::is_invocable_v<const Function&, Values...>
  VTKMLIKE_INLINE void operator()(Values&&... values) const
  {
    Body(static_cast<Values&&>(values)...);
  }
};

/// The grid is not passed on to the lambda.
template <typename Function, typename Positions, typename... Tags>
struct GridLambda;

template <typename Function, std::size_t... Is, typename... Tags>
struct GridLambda<Function, std::index_sequence<Is...>, Tags...>
  : Lambda<Function, WorkletPointNeighborhood, StructuredCellSetIn, Tags...>
{
  using ExecutionSignature = void(exec::internal::Arg<Is + 2>...);
};

/// cont::Invoker finds these by their arguments.
template <typename Function, typename... Tags, typename... Arguments>
auto MakeWorklet(const Function& function, const Tagged<Tags, Arguments>&...)
{
  return Lambda<Function, WorkletMapField, Tags...>{ {}, function };
}

template <typename Function, typename Grid, typename... Tags, typename... Arguments>
auto MakeWorklet(const Function& function,
                 const Tagged<StructuredCellSetIn, Grid>&,
                 const Tagged<Tags, Arguments>&...)
{
  return GridLambda<Function, std::index_sequence_for<Tags...>, Tags...>{ { {}, function } };
}

} // namespace internal

/// A lambda's argument with any tag, such as `With<RealOut>(result)`.
template <typename Tag, typename Argument>
internal::Tagged<Tag, std::remove_reference_t<Argument>> With(Argument&& argument)
{
  return { argument };
}

/// The same for FieldIn, FieldOut and FieldInOut.
auto In(const auto& array)
{
  return With<internal::FieldIn>(array);
}

auto Out(const auto& array)
{
  return With<internal::FieldOut>(array);
}

auto InOut(const auto& array)
{
  return With<internal::FieldInOut>(array);
}

/// For WholeArrayIn and WholeArrayInOut. The lambda takes the array's ReadPortalType or WritePortalType.
auto WholeIn(const auto& array)
{
  return With<internal::WholeArrayIn>(array);
}

auto WholeInOut(const auto& array)
{
  return With<internal::WholeArrayInOut>(array);
}

/// As the first argument: the lambda runs for each point of this structured cell set, which it does not take.
auto Over(const auto& grid)
{
  return With<internal::StructuredCellSetIn>(grid);
}

/// For FieldInNeighborhood. The lambda takes a NeighborhoodOf the array's type.
auto Around(const auto& array)
{
  return With<internal::FieldInNeighborhood>(array);
}

/// With a `Halo`, it is that of `Around(WithHalo(array, halo))`.
template <typename Array, typename Halo = void>
using NeighborhoodOf = exec::FieldNeighborhood<
  std::conditional_t<std::is_void_v<Halo>,
                     typename Array::ReadPortalType,
                     exec::internal::HaloPortal<typename Array::ReadPortalType, Halo>>>;

/// For ScalarIn, ScalarOut, and ReduceOut with this operator.
auto Read(const auto& scalar)
{
  return With<internal::ScalarIn>(scalar);
}

auto FirstTo(const auto& scalar)
{
  return With<internal::ScalarOut>(scalar);
}

template <typename Op = Sum>
auto ReduceTo(const auto& scalar)
{
  return With<internal::ReduceOut<Op>>(scalar);
}

} // namespace vtkmlike::worklet
