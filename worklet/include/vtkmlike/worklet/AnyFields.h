// Tags for fields whose type is known only at run time. `As` describes them.
#pragma once

#include <vtkmlike/exec/internal/FetchAs.h>
#include <vtkmlike/worklet/internal/Dispatcher.h>

namespace vtkmlike::worklet
{

namespace internal
{

/// The tag behind As, AsPoint and AsComponents. `Chosen` is the type of value that the worklet receives.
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

  /// Accepts, Check and Prepare see the array that the dispatcher has put in the place of the
  /// UnknownArrayHandle.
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

/// A tag for a field whose type is known only at run time. The caller passes a cont::UnknownArrayHandle, and
/// the worklet receives what `Tag` would give, with values of type `Value`.
///
/// ```cpp
/// struct Speed : worklet::WorkletMapField
/// {
///   using ControlSignature = void(worklet::As<Vec3f_64, FieldIn>, worklet::As<Float64, FieldOut>);
///   VTKMLIKE_EXEC void operator()(const Vec3f_64& v, Float64& speed) const { speed = Magnitude(v); }
/// };
/// ```
///
/// `Value` is a float, a double or a Vec of those. `Tag` is a tag for an input, or FieldOut. An input with
/// another number of components than `Value` throws cont::ErrorBadType, except that two may stand for three.
///
/// An empty output gets a new array: of doubles if the worklet's first field has doubles, and otherwise of
/// floats. An output that holds a stored array keeps its type, and integers are rounded to the nearest. An
/// output may also be a `std::optional`, and is not stored if that has no value.
///
/// The worklet is compiled for each type in its member `FastTypes`, by default RealTypes, and once more for
/// all other arrays, which it reads through a branch on their type. The results are the same either way.
template <typename Value, typename Tag>
using As = internal::AnyFieldTag<Value, Tag, internal::FieldKind::Fixed>;

/// As, for a field of one component. The worklet receives Float64 values.
template <typename Tag>
using AsScalar = As<Float64, Tag>;

/// As, for a field of three components, or of two with 0 as the third. The worklet receives Vec3f_64 values.
template <typename Tag>
using AsVector = As<Vec3f_64, Tag>;

/// Short for `AsScalar<FieldOut>`. The caller passes a cont::UnknownArrayHandle, and the worklet receives a
/// `Float64&`.
using RealOut = AsScalar<internal::FieldOut>;

/// As, for coordinates of any kind. The worklet receives Vec3f_64 values. A grid's coordinates are computed
/// where they are needed, and the worklet is not compiled again for their type.
template <typename Tag>
using AsPoint = internal::AnyFieldTag<Vec3f_64, Tag, internal::FieldKind::Points>;

/// As, for a field of any number of components that the worklet treats alike. The worklet runs several times,
/// for one or three components at a time, and so must accept both a `Real` and a Vec of three. All such
/// arguments have the same number of components. An empty output gets the type of the input.
template <typename Tag, typename Real = Float64>
using AsComponents = internal::AnyFieldTag<Real, Tag, internal::FieldKind::Components>;

/// Gives a portal on a field of any type, for use in an execution object's PrepareForExecution. `Value` is
/// Float64 or a Vec of those, and components that the field lacks are 0. The portal is valid while `token`
/// lasts.
template <typename Value>
exec::internal::ArrayPortalAny<Value> PrepareAs(const cont::UnknownArrayHandle& field,
                                                cont::DeviceAdapterId device,
                                                cont::Token& token)
{
  const internal::StorageAnyInput<Value> storage{ { field, 0, internal::FlatSize<Value>, device } };
  return storage.PrepareForInput({ device, &token });
}

/// The default of a worklet's `FastTypes`, the types of field for which it is compiled. See As.
using RealTypes = List<Float32, Float64>;
/// A list for a worklet's `FastTypes` that adds the integers that most images and medical scans have.
using ImageTypes = List<Float32, Float64, UInt8, Int16, UInt16>;

} // namespace vtkmlike::worklet
