// Lambdas as worklets. `With` describes them.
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

/// The worklet that calls a lambda. `Kind` is its base.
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

/// The worklet of a lambda whose first argument is Over(grid). The grid is not passed on to the lambda.
template <typename Function, typename Positions, typename... Tags>
struct GridLambda;

template <typename Function, std::size_t... Is, typename... Tags>
struct GridLambda<Function, std::index_sequence<Is...>, Tags...>
  : Lambda<Function, WorkletPointNeighborhood, StructuredCellSetIn, Tags...>
{
  using ExecutionSignature = void(exec::internal::Arg<Is + 2>...);
};

/// Makes the worklet for a lambda. cont::Invoker finds these overloads by argument-dependent lookup.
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

/// Gives an argument a tag, so that a lambda can serve as the worklet. In, Out and the like are short for the
/// common tags, and any other is spelled as in `With<RealOut>(result)`.
///
/// ```cpp
/// using namespace worklet;
/// cont::Invoker{}([=] VTKMLIKE_EXEC(float x, float& sum) { sum += 2 * x; }, In(values), InOut(sums));
/// ```
///
/// The lambda takes what the tags give, in the same order, and the first argument is the input domain. It may
/// capture by value. Under nvcc its parameters cannot be `auto`. The result refers to `argument`, so use it
/// within the invoker's call.
template <typename Tag, typename Argument>
internal::Tagged<Tag, std::remove_reference_t<Argument>> With(Argument&& argument)
{
  return { argument };
}

/// Tags a lambda's argument as FieldIn. The lambda takes its item's value. See With.
auto In(const auto& array)
{
  return With<internal::FieldIn>(array);
}

/// Tags a lambda's argument as FieldOut. The array is resized, and the lambda takes a reference that starts
/// as zero.
auto Out(const auto& array)
{
  return With<internal::FieldOut>(array);
}

/// Tags a lambda's argument as FieldInOut. The lambda takes a reference to its item's value.
auto InOut(const auto& array)
{
  return With<internal::FieldInOut>(array);
}

/// Tags a lambda's argument as WholeArrayIn. The lambda takes the array's `ReadPortalType`.
auto WholeIn(const auto& array)
{
  return With<internal::WholeArrayIn>(array);
}

/// Tags a lambda's argument as WholeArrayInOut. The lambda takes the array's `WritePortalType`.
auto WholeInOut(const auto& array)
{
  return With<internal::WholeArrayInOut>(array);
}

/// As the first argument, makes a lambda run for each point of a structured cell set. The lambda has no
/// parameter for it.
auto Over(const auto& grid)
{
  return With<internal::StructuredCellSetIn>(grid);
}

/// Tags a lambda's argument as FieldInNeighborhood, after Over. The lambda takes a NeighborhoodOf the array's
/// type.
auto Around(const auto& array)
{
  return With<internal::FieldInNeighborhood>(array);
}

/// The type of the parameter that a lambda has for `Around(array)`, or with a `Halo`, for
/// `Around(WithHalo(array, halo))`.
template <typename Array, typename Halo = void>
using NeighborhoodOf = exec::FieldNeighborhood<
  std::conditional_t<std::is_void_v<Halo>,
                     typename Array::ReadPortalType,
                     exec::internal::HaloPortal<typename Array::ReadPortalType, Halo>>>;

/// Tags a cont::Scalar as ScalarIn. The lambda takes its value.
auto Read(const auto& scalar)
{
  return With<internal::ScalarIn>(scalar);
}

/// Tags a cont::Scalar as ScalarOut. The lambda takes a reference, and the scalar gets what the first item
/// sets.
auto FirstTo(const auto& scalar)
{
  return With<internal::ScalarOut>(scalar);
}

/// Tags a cont::Scalar as `ReduceOut<Op>`. The lambda takes a reference, and the scalar gets what all items
/// set, combined by `Op`.
template <typename Op = Sum>
auto ReduceTo(const auto& scalar)
{
  return With<internal::ReduceOut<Op>>(scalar);
}

} // namespace vtkmlike::worklet
