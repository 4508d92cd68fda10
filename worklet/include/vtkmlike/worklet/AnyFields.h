// Tags for fields of any type. Each wraps an ordinary tag, takes an UnknownArrayHandle, and gives the worklet
// real numbers, so that a worklet is written once for all types:
//
//   using ControlSignature = void(CellSetIn, AsPoint<FieldInPoint>, AsScalar<FieldInPoint>, RealOut);
//
// The worklet is compiled for each type in its `FastTypes`, and once more for all other arrays, which it then
// reads through a branch on their type. The results are the same either way.
#pragma once

#include <vtkmlike/exec/internal/FetchAs.h>
#include <vtkmlike/worklet/internal/Dispatcher.h>

namespace vtkmlike::worklet
{

namespace internal
{

template <typename Chosen, typename Tag, FieldKind Kind>
struct AnyFieldTag
{
  static_assert(std::is_floating_point_v<typename VecTraits<Chosen>::BaseComponentType>,
                "A field of any type is given to a worklet as floats or doubles, or as Vecs of them.");
  static_assert(Tag::Use.IsRead != Tag::Use.IsWritten && (Tag::Use.IsRead || Tag::Use.IsField),
                "A field of any type is an input or a FieldOut; it cannot be both read and written.");

  using Value = Chosen;
  static constexpr const char* Name = Tag::Name;
  static constexpr ArgumentUse Use = Tag::Use;
  static constexpr bool IsDispatched = true;
  static constexpr FieldKind Is = Kind;

  /// These three see the array that the dispatcher has put in the place of the UnknownArrayHandle.
  template <typename Array>
  static constexpr bool Accepts()
  {
    return true;
  }

  template <typename Array>
  static void Check([[maybe_unused]] const Array& array, [[maybe_unused]] const ArgumentContext& context)
  {
    cont::internal::CheckArgument<Tag>(array, context);
  }

  template <typename Array>
  static auto Prepare(const Array& array, const ArgumentContext& context)
  {
    using namespace exec::internal;
    using Fetch = decltype(Tag::Prepare(array, context));
    using Given = std::conditional_t<Kind == FieldKind::Components,
                                     WithNumbers<typename Array::ValueType, Chosen>, Chosen>;
    const FetchTyped<Given, Fetch> typed{ Tag::Prepare(array, context) };
    if constexpr (std::is_same_v<typename Array::StorageTag, StorageTagAny<true>>)
    {
      return FetchAnyOutput<Given, Fetch>{ typed };
    }
    else if constexpr (std::is_same_v<typename Array::StorageTag, StorageTagAny<false>>)
    {
      return FetchAny<Given, Fetch, Kind == FieldKind::Points>{ typed };
    }
    else
    {
      return typed;
    }
  }
};

} // namespace internal

/// A field of any type, with as many components as `Value`, which is a float, a double or a Vec of those.
/// `Tag` is a tag for an input, or FieldOut. Another number of components throws ErrorBadType.
///
/// An output is an UnknownArrayHandle. An empty one gets a new array: of doubles if the worklet's first field
/// has doubles, and otherwise of floats. One that holds a stored array keeps its type, and integers are
/// rounded to the nearest. In a `std::optional`, an output that has no value is not stored.
template <typename Value, typename Tag>
using As = internal::AnyFieldTag<Value, Tag, internal::FieldKind::Fixed>;

template <typename Tag>
using AsScalar = As<Float64, Tag>;

/// It takes a field of two components too, with 0 as the third.
template <typename Tag>
using AsVector = As<Vec3f_64, Tag>;

using RealOut = AsScalar<internal::FieldOut>;

/// Coordinates of any kind, as Vec3f_64. Those of a grid are computed where they are needed, and their type
/// does not multiply the worklet's compiled forms.
template <typename Tag>
using AsPoint = internal::AnyFieldTag<Vec3f_64, Tag, internal::FieldKind::Points>;

/// A field of any number of components, for a worklet that treats them all alike. It runs for one or three at
/// a time, and so takes a `Real` or a Vec of three. All such arguments have the same number. An empty output
/// gets the type of the input.
template <typename Tag, typename Real = Float64>
using AsComponents = internal::AnyFieldTag<Real, Tag, internal::FieldKind::Components>;

/// For an execution object's PrepareForExecution: a portal on a field of any type. `Value` is Float64 or a
/// Vec of those, and components that the field lacks are 0.
template <typename Value>
exec::internal::ArrayPortalAny<Value> PrepareAs(const cont::UnknownArrayHandle& field,
                                                cont::DeviceAdapterId device,
                                                cont::Token& token)
{
  const internal::StorageAnyInput<Value> storage{ { field, 0, internal::FlatSize<Value>, device } };
  return storage.PrepareForInput({ device, &token });
}

/// Lists for a worklet's `FastTypes`. The first is the default, and the second adds the types of most scans.
using RealTypes = List<Float32, Float64>;
using ImageTypes = List<Float32, Float64, UInt8, Int16, UInt16>;

} // namespace vtkmlike::worklet
