#pragma once

#include <vtkmlike/List.h>
#include <vtkmlike/cont/ArrayHandleRuntimeVec.h>
#include <vtkmlike/cont/ArrayHandleSOA.h>
#include <vtkmlike/cont/ErrorBadType.h>
#include <vtkmlike/cont/internal/ArrayFor.h>
#include <vtkmlike/cont/internal/Devices.h>
#include <vtkmlike/cont/internal/ErasedArray.h>

#include <memory>

namespace vtkmlike::cont
{

template <typename Types, typename Storages>
class UncertainArrayHandle;

class UnknownArrayHandle;

namespace internal
{

/// Casts the values into a stored array that has as many components, on `device`. With `mayShare`, a stored
/// array of the same type is returned as it is, and `target` is left alone.
VTKMLIKE_EXPORT UnknownArrayHandle Convert(DeviceAdapterId device,
                                           const UnknownArrayHandle& source,
                                           const UnknownArrayHandle& target,
                                           bool mayShare);

template <typename A>
concept RuntimeVecArray =
  requires(const A array) { requires std::is_same_v<decltype(array.GetStorage().Map), RuntimeGroupMapping>; };

} // namespace internal

/// A shared handle to an array of numbers or Vecs whose type is known only at run time. It is what a Field
/// holds, and any such ArrayHandle converts to it.
///
///     using namespace vtkmlike::cont;
///     const UnknownArrayHandle unknown = make_ArrayHandle<int>({ 1, 2, 3 });
///     if (unknown.IsType<ArrayHandle<int>>())
///     {
///       unknown.AsArrayHandle<ArrayHandle<int>>().Fill(0);  // the same array
///     }
///     ArrayHandle<double> doubles;
///     ArrayCopyShallowIfPossible(unknown, doubles);  // copies only if the type differs
///
/// Filters read values in place if they are evenly spaced in memory. Any others are computed on the filter's
/// device each time they are read. If that needs a functor or mapping of your own, it runs on the GPU only if
/// nvcc compiled the file that made this handle.
class VTKMLIKE_EXPORT UnknownArrayHandle
{
public:
  /// Holds no array.
  UnknownArrayHandle() = default;

  /// Shares `array`.
  template <internal::FieldValue T, typename Tag, typename = internal::ThisBuild>
  UnknownArrayHandle(const ArrayHandle<T, Tag>& array)
  {
    if constexpr (std::is_same_v<Tag, StorageTagBasic>)
    {
      *this = { array.GetStorage().Memory, internal::ScalarTypeOf<internal::ScalarOf<T>>,
                vtkmlike::internal::FlatSize<T> };
    }
    else
    {
      Array = std::make_shared<internal::ErasedArrayOf<T, Tag>>(array);
    }
  }

  /// Takes each `components` numbers of a stored array as one value, without copying them. Throws
  /// ErrorBadValue unless that divides its length.
  template <vtkmlike::internal::Scalar T>
  UnknownArrayHandle(const ArrayHandle<T>& flat, IdComponent components)
    : UnknownArrayHandle(flat.GetStorage().Memory, internal::ScalarTypeOf<T>, components)
  {
  }

  /// Shares an ArrayHandleRuntimeVec.
  template <internal::RuntimeVecArray A>
  UnknownArrayHandle(const A& array)
    : UnknownArrayHandle(internal::At<0>(array.GetStorage().Arrays), array.GetStorage().Map.Size)
  {
  }

  /// Whether it holds an array. Without one, it has 0 values of 0 components.
  bool IsValid() const { return Array != nullptr; }
  Id GetNumberOfValues() const { return Array ? Array->GetNumberOfValues() : 0; }

  /// The same as GetNumberOfComponentsFlat, since nested Vecs are flattened.
  IdComponent GetNumberOfComponents() const { return GetNumberOfComponentsFlat(); }

  /// How many numbers one value holds, through any nesting of Vecs.
  IdComponent GetNumberOfComponentsFlat() const { return Array ? Array->Components : 0; }

  /// The name of the type of the numbers, such as "Float32".
  std::string GetBaseComponentTypeName() const;

  /// The name of the value type, such as "Float32" or `Vec<UInt8, 4>`.
  std::string GetValueTypeName() const;

  /// The storage tag's name in C++.
  std::string GetStorageTypeName() const;

  /// The name of the array's type, in the form `ArrayHandle<value, storage>`.
  std::string GetArrayTypeName() const;

  /// Whether the array has this storage tag.
  template <typename Tag>
  bool IsStorageType() const
  {
    return Array && Array->GetStorageType() == typeid(Tag);
  }

  /// Whether the numbers are of type `T`. Types of the same size and kind, such as `long` and `long long`,
  /// count as one.
  template <typename T>
  bool IsBaseComponentType() const
  {
    return Array && Array->Scalar == internal::ScalarTypeOf<T>;
  }

  /// Whether the values have the same type and count of numbers as `T`, however its Vecs are nested.
  template <internal::FieldValue T>
  bool IsValueType() const
  {
    return IsBaseComponentType<internal::ScalarOf<T>>() &&
      Array->Components == vtkmlike::internal::FlatSize<T>;
  }

  /// Whether AsArrayHandle can give this type.
  template <typename A>
  bool IsType() const
  {
    if constexpr (std::is_same_v<typename A::StorageTag, StorageTagBasic>)
    {
      return IsValueType<typename A::ValueType>() && Array->GetInterleaved() != nullptr;
    }
    else if constexpr (internal::RuntimeVecArray<A>)
    {
      return IsBaseComponentType<typename A::ValueType::ComponentType>() &&
        Array->GetInterleaved() != nullptr;
    }
    else
    {
      return Array && Array->Find(typeid(Plain<A>)) != nullptr;
    }
  }

  /// The same as IsType.
  template <typename A>
  bool CanConvert() const
  {
    return IsType<A>();
  }

  /// Returns the array as the type `A`, without a copy. Throws ErrorBadType if it is of another type;
  /// ArrayCopyShallowIfPossible takes any.
  template <typename A>
  A AsArrayHandle() const
  {
    using T = typename A::ValueType;
    if (!IsType<A>())
    {
      ThrowNot(internal::ScalarTypeOf<internal::ScalarOf<T>>, vtkmlike::internal::FlatSize<T>);
    }
    if constexpr (std::is_same_v<typename A::StorageTag, StorageTagBasic>)
    {
      return Plain<A>(internal::StorageBasic<T>{ *Array->GetInterleaved() });
    }
    else if constexpr (internal::RuntimeVecArray<A>)
    {
      using Number = internal::ScalarOf<T>;
      return ArrayHandleRuntimeVec<Number>(
        Array->Components, ArrayHandle<Number>(internal::StorageBasic<Number>{ *Array->GetInterleaved() }));
    }
    else
    {
      return *static_cast<const Plain<A>*>(Array->Find(typeid(Plain<A>)));
    }
  }

  /// Makes `array` a handle to this array. Throws ErrorBadType if their types differ.
  template <internal::Array A>
  void AsArrayHandle(A& array) const
  {
    array = AsArrayHandle<A>();
  }

  /// Returns one component as an array. It shares the memory if the values are evenly spaced there, and is
  /// otherwise a copy, whatever the flag says. Throws ErrorBadType unless the numbers are of type `T`.
  template <typename T>
  ArrayHandleStride<T> ExtractComponent(IdComponent component, CopyFlag /*mayCopy*/ = CopyFlag::On) const
  {
    const internal::ComponentPlace place = GetPlace(internal::ScalarTypeOf<T>, component);
    constexpr Id size = sizeof(T);
    return { ArrayHandle<T>(internal::StorageBasic<T>{ place.Memory }), GetNumberOfValues(),
             place.Stride / size, place.Offset / size };
  }

  /// Calls `function(components, arguments...)` with a vector of each component's ExtractComponent.
  template <typename Function, typename... Arguments>
  void CastAndCallWithComponents(Function&& function, Arguments&&... arguments) const
  {
    exec::internal::WithScalar(GetErased().Scalar,
                               [&](auto zero)
                               {
                                 std::vector<ArrayHandleStride<decltype(zero)>> components;
                                 components.reserve(static_cast<std::size_t>(Array->Components));
                                 for (IdComponent component = 0; component < Array->Components; ++component)
                                 {
                                   components.push_back(ExtractComponent<decltype(zero)>(component));
                                 }
                                 function(components, arguments...);
                               });
  }

  /// Returns the array as Vecs of `T`, whatever their number of components. Throws ErrorBadType unless the
  /// numbers are of type `T`. A stored array is shared. Any other is copied, so writing the result does not
  /// change it; with CopyFlag::Off it throws ErrorBadType instead.
  template <typename T>
  VTKMLIKE_PER_BUILD ArrayHandleRuntimeVec<T> ExtractArrayFromComponents(
    CopyFlag mayCopy = CopyFlag::On) const
  {
    return AsStored(mayCopy).template AsArrayHandle<ArrayHandleRuntimeVec<T>>();
  }

  /// Returns the array as an ordinary one of `T`, shared or copied as by ExtractArrayFromComponents.
  template <typename T>
  VTKMLIKE_PER_BUILD ArrayHandle<T> ExtractArrayWithValueType(CopyFlag mayCopy = CopyFlag::On) const
  {
    return AsStored(mayCopy).template AsArrayHandle<ArrayHandle<T>>();
  }

  /// Calls `function(ExtractArrayFromComponents<T>(), arguments...)`. It is compiled for each of the ten
  /// types of number.
  VTKMLIKE_PER_BUILD void CastAndCallWithExtractedArray(auto&& function, auto&&... arguments) const
  {
    exec::internal::WithScalar(GetErased().Scalar,
                               [&](auto zero)
                               { function(ExtractArrayFromComponents<decltype(zero)>(), arguments...); });
  }

  /// Calls `function(array, arguments...)` with the array as one of the listed value types and storage tags.
  /// Throws ErrorBadType if it is none.
  template <typename Types, typename Storages>
  void CastAndCallForTypes(auto&& function, auto&&... arguments) const
  {
    if (!TryAs(Types{}, Storages{}, [&](const auto& array) { function(array, arguments...); }))
    {
      ThrowUnlisted();
    }
  }

  /// As CastAndCallForTypes, but if the array is none of the listed types, it tries a stored copy with
  /// FloatDefault components.
  template <typename Types, typename Storages>
  VTKMLIKE_PER_BUILD void CastAndCallForTypesWithFloatFallback(auto&& function, auto&&... arguments) const
  {
    const auto call = [&](const auto& array) { function(array, arguments...); };
    if (!TryAs(Types{}, Storages{}, call))
    {
      UnknownArrayHandle floats = NewInstanceFloatBasic();
      floats.DeepCopyFrom(*this);
      if (!floats.TryAs(Types{}, List<StorageTagBasic>{}, call))
      {
        ThrowUnlisted();
      }
    }
  }

  /// The same array, with lists of what it may be. It needs UncertainArrayHandle.h.
  template <typename Types, typename Storages>
  UncertainArrayHandle<Types, Storages> ResetTypes(Types = {}, Storages = {}) const
  {
    return UncertainArrayHandle<Types, Storages>(*this);
  }

  /// Casts the values of `source` into the stored array that this handle holds. If it holds none, it gets a
  /// new one of the source's value type. Throws ErrorBadType unless both have as many components.
  VTKMLIKE_PER_BUILD void DeepCopyFrom(const UnknownArrayHandle& source)
  {
    *this = internal::Convert(internal::ResolveLibraryDevice(DeviceAdapterTagAny{}), source,
                              IsValid() ? *this : source.NewInstanceBasic(), false);
  }

  /// Copies as the other overload does, but the handle must already hold a stored array.
  VTKMLIKE_PER_BUILD void DeepCopyFrom(const UnknownArrayHandle& source) const
  {
    internal::Convert(internal::ResolveLibraryDevice(DeviceAdapterTagAny{}), source, *this, false);
  }

  /// Calls DeepCopyFrom, since a const handle cannot be given another array.
  VTKMLIKE_PER_BUILD void CopyShallowIfPossible(const UnknownArrayHandle& source) const
  {
    DeepCopyFrom(source);
  }

  /// Shares `source` if this handle holds no array, or one of the same type. Otherwise it calls DeepCopyFrom.
  VTKMLIKE_PER_BUILD void CopyShallowIfPossible(const UnknownArrayHandle& source)
  {
    if (!IsValid() || GetArrayTypeName() == source.GetArrayTypeName())
    {
      *this = source;
      return;
    }
    DeepCopyFrom(source);
  }

  /// A new, empty array of the same type, or a stored one if that cannot be empty.
  UnknownArrayHandle NewInstance() const;

  /// A new, empty, stored array of the same value type.
  UnknownArrayHandle NewInstanceBasic() const;

  /// A new, empty, stored array with as many components, of FloatDefault.
  UnknownArrayHandle NewInstanceFloatBasic() const;

  /// Resizes a stored array, as ArrayHandle::Allocate does. For any other it throws ErrorBadType.
  void Allocate(Id count, CopyFlag preserve = CopyFlag::Off) const;

  /// Frees the GPU's copy, after bringing the values to the host. Without an array it does nothing.
  void ReleaseResourcesExecution() const;

  /// Makes a stored array empty, and frees its memory.
  void ReleaseResources() const;

  /// Prints the type, length and values on one line. Of more than seven values, only three at each end are
  /// shown, unless `isFull` is set.
  void PrintSummary(std::ostream& out, bool isFull = false) const;

  /// For the library's use.
  explicit UnknownArrayHandle(std::shared_ptr<const internal::ErasedArray> array)
    : Array(std::move(array))
  {
  }

  /// For the library's use.
  UnknownArrayHandle(const internal::Buffer& interleaved,
                     internal::ScalarType scalar,
                     IdComponent components);

  /// For the library's use. Throws ErrorBadValue if there is no array.
  const internal::ErasedArray& GetErased() const;

private:
  template <typename A>
  using Plain = ArrayHandle<typename A::ValueType, typename A::StorageTag>;

  template <typename... Types, typename Storages>
  bool TryAs(List<Types...>, Storages storages, const auto& call) const
  {
    return (TryAs<Types>(storages, call) || ...);
  }

  template <typename T, typename... Tags>
  bool TryAs(List<Tags...>, const auto& call) const
  {
    return (TryAs(internal::ArrayFor<T, Tags>(), call) || ...);
  }

  static bool TryAs(void*, const auto&) { return false; }

  template <internal::Array A>
  bool TryAs(A*, const auto& call) const
  {
    const bool fits = IsType<A>();
    if (fits)
    {
      call(AsArrayHandle<A>());
    }
    return fits;
  }

  VTKMLIKE_PER_BUILD UnknownArrayHandle AsStored(CopyFlag mayCopy) const
  {
    return mayCopy == CopyFlag::On ? internal::Convert(internal::ResolveLibraryDevice(DeviceAdapterTagAny{}),
                                                       *this, NewInstanceBasic(), true)
                                   : *this;
  }

  [[noreturn]] void ThrowUnlisted() const;
  [[noreturn]] void ThrowNot(internal::ScalarType scalar, IdComponent components) const;
  internal::ComponentPlace GetPlace(internal::ScalarType scalar, IdComponent component) const;

  std::shared_ptr<const internal::ErasedArray> Array;
};

namespace internal
{

/// An array as a target for Convert. It refuses bool, since Convert would store bytes other than 0 and 1.
template <typename T>
UnknownArrayHandle AsTarget(const ArrayHandle<T>& array)
{
  static_assert(!std::is_same_v<ScalarOf<T>, bool>,
                "An UnknownArrayHandle cannot be copied to bool; copy it to UInt8.");
  return array;
}

} // namespace internal

inline namespace VTKMLIKE_BUILD
{

/// Resizes `destination` and copies an array of unknown type into it, cast to its type. Throws ErrorBadType
/// unless both have as many components.
template <typename T>
void ArrayCopy(const UnknownArrayHandle& source, const ArrayHandle<T>& destination)
{
  internal::Convert(internal::ResolveLibraryDevice(DeviceAdapterTagAny{}), source,
                    internal::AsTarget(destination), false);
}

/// Copies between arrays of unknown type, as UnknownArrayHandle::DeepCopyFrom does.
inline void ArrayCopy(const UnknownArrayHandle& source, UnknownArrayHandle& destination)
{
  destination.DeepCopyFrom(source);
}

/// Makes `destination` a handle to `source` if that is an ordinary array of `T`, and otherwise to a converted
/// copy. This is the simplest way to read a field of any type. Throws ErrorBadType unless both have as many
/// components.
template <typename T>
void ArrayCopyShallowIfPossible(const UnknownArrayHandle& source, ArrayHandle<T>& destination)
{
  internal::Convert(internal::ResolveLibraryDevice(DeviceAdapterTagAny{}), source,
                    internal::AsTarget(ArrayHandle<T>()), true)
    .AsArrayHandle(destination);
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::cont
