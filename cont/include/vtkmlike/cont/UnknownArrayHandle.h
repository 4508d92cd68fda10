#pragma once

#include <vtkmlike/cont/ErrorBadType.h>
#include <vtkmlike/cont/internal/Devices.h>
#include <vtkmlike/cont/internal/ErasedArray.h>

#include <memory>

namespace vtkmlike::cont
{

/// A shared handle to an array of numbers or Vecs, whose type is known only at run time.
///
/// Filters read values that are stored at even steps where they are. Any others are computed on the filter's
/// device each time that they are read. If that needs a functor or mapping of your own, it runs on the GPU
/// only if nvcc compiled the file that made this handle.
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

  /// Whether it holds an array. Without one, it has 0 values of 0 components.
  bool IsValid() const { return Array != nullptr; }
  Id GetNumberOfValues() const { return Array ? Array->GetNumberOfValues() : 0; }

  /// The numbers in a value, through any nesting of Vecs.
  IdComponent GetNumberOfComponentsFlat() const { return Array ? Array->Components : 0; }

  /// Such as "Float32" or "Vec<UInt8, 4>", and for the first function without the Vec.
  std::string GetBaseComponentTypeName() const;
  std::string GetValueTypeName() const;

  /// Types of the same size and kind, such as `long` and `long long`, count as one; so do all nestings of
  /// Vecs.
  template <typename T>
  bool IsBaseComponentType() const
  {
    return Array && Array->Scalar == internal::ScalarTypeOf<T>;
  }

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
    else
    {
      return Array && Array->Find(typeid(Plain<A>)) != nullptr;
    }
  }

  template <typename A>
  bool CanConvert() const
  {
    return IsType<A>();
  }

  /// The same array. Throws ErrorBadType if it is of another type; ArrayCopyShallowIfPossible takes any.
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
    else
    {
      return *static_cast<const Plain<A>*>(Array->Find(typeid(Plain<A>)));
    }
  }

  template <internal::Array A>
  void AsArrayHandle(A& array) const
  {
    array = AsArrayHandle<A>();
  }

  /// One component, sharing the array's memory where filters would. Throws ErrorBadType unless its type is
  /// `T`.
  template <typename T>
  ArrayHandleStride<T> ExtractComponent(IdComponent component) const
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

  /// A new, empty, stored array of the same value type, or of as many FloatDefault components.
  UnknownArrayHandle NewInstanceBasic() const;
  UnknownArrayHandle NewInstanceFloatBasic() const;

  /// Only for a stored array; for others it throws ErrorBadType.
  void Allocate(Id count, CopyFlag preserve = CopyFlag::Off) const;

  /// Frees the GPU's copy, after bringing the values to the host. Without an array it does nothing.
  void ReleaseResourcesExecution() const;

  /// For the library's use. The last throws ErrorBadValue if there is no array.
  explicit UnknownArrayHandle(std::shared_ptr<const internal::ErasedArray> array)
    : Array(std::move(array))
  {
  }
  UnknownArrayHandle(const internal::Buffer& interleaved,
                     internal::ScalarType scalar,
                     IdComponent components);
  const internal::ErasedArray& GetErased() const;

private:
  template <typename A>
  using Plain = ArrayHandle<typename A::ValueType, typename A::StorageTag>;

  [[noreturn]] void ThrowNot(internal::ScalarType scalar, IdComponent components) const;
  internal::ComponentPlace GetPlace(internal::ScalarType scalar, IdComponent component) const;

  std::shared_ptr<const internal::ErasedArray> Array;
};

namespace internal
{

/// Casts the values into a stored array that has as many components, on `device`. With `mayShare`, a stored
/// array of the same type is returned as it is, and `target` is left alone.
VTKMLIKE_EXPORT UnknownArrayHandle Convert(DeviceAdapterId device,
                                           const UnknownArrayHandle& source,
                                           const UnknownArrayHandle& target,
                                           bool mayShare);

/// A target for Convert, which would fill an array of bool with any bytes.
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

/// Makes `destination` hold the values of `source`, cast to its type. Throws ErrorBadType unless they have as
/// many components.
template <typename T>
void ArrayCopy(const UnknownArrayHandle& source, const ArrayHandle<T>& destination)
{
  internal::Convert(internal::ResolveLibraryDevice(DeviceAdapterTagAny{}), source,
                    internal::AsTarget(destination), false);
}

/// A destination that holds no array gets a stored one of the source's value type.
inline void ArrayCopy(const UnknownArrayHandle& source, UnknownArrayHandle& destination)
{
  destination = internal::Convert(internal::ResolveLibraryDevice(DeviceAdapterTagAny{}), source,
                                  destination.IsValid() ? destination : source.NewInstanceBasic(), false);
}

/// Makes `destination` a handle to `source` if it is of that type, and otherwise to a copy.
template <typename T>
void ArrayCopyShallowIfPossible(const UnknownArrayHandle& source, ArrayHandle<T>& destination)
{
  internal::Convert(internal::ResolveLibraryDevice(DeviceAdapterTagAny{}), source,
                    internal::AsTarget(ArrayHandle<T>()), true)
    .AsArrayHandle(destination);
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::cont
