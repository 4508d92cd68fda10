// What an UnknownArrayHandle holds: an array of any type, behind the few operations that filters and files
// need.
#pragma once

#include <vtkmlike/VecTraits.h>
#include <vtkmlike/cont/ArrayHandleCartesianProduct.h>
#include <vtkmlike/cont/ArrayHandleImagePointCoordinates.h>
#include <vtkmlike/cont/ArrayHandleStride.h>
#include <vtkmlike/cont/ArrayHandleUniformPointCoordinates.h>
#include <vtkmlike/cont/internal/GridStorage.h>
#include <vtkmlike/exec/internal/AnyField.h>

#include <typeinfo>

namespace vtkmlike::cont::internal
{

using exec::internal::ScalarType;
using exec::internal::ScalarTypeOf;

template <typename T>
using ScalarOf = typename VecTraits<T>::BaseComponentType;

/// A number, or Vecs of numbers.
template <typename T>
concept FieldValue =
  std::is_arithmetic_v<ScalarOf<T>> && sizeof(ScalarOf<T>) <= 8 && !requires { T::IsVariableVec; };

/// Where one component of an array's values is, in bytes.
struct ComponentPlace
{
  Buffer Memory;
  Id Offset;
  Id Stride;
};

class VTKMLIKE_EXPORT ErasedArray
{
public:
  ScalarType Scalar;
  IdComponent Components;

  ErasedArray(ScalarType scalar, IdComponent components)
    : Scalar(scalar)
    , Components(components)
  {
  }
  ErasedArray(const ErasedArray&) = delete;
  ErasedArray& operator=(const ErasedArray&) = delete;
  virtual ~ErasedArray() = default;

  virtual Id GetNumberOfValues() const = 0;

  /// The size of one value, with all its components.
  Id GetValueBytes() const;

  /// The handle, if its type is `type`, and otherwise null.
  virtual const void* Find(const std::type_info&) const { return nullptr; }

  /// Not null if the values are all of one buffer, side by side.
  virtual const Buffer* GetInterleaved() const { return nullptr; }

  /// An array that computes its values is copied for this.
  virtual std::vector<ComponentPlace> GetPlaces() const = 0;

  /// Says what kind of coordinates it is. Only for a rectilinear grid does it return anything: the axes.
  virtual std::vector<ComponentPlace> GetAsPoints(exec::internal::AnyPoints&) const { return {}; }

  virtual void ReleaseResourcesExecution() const = 0;

protected:
  /// Empty unless the regions are just the bytes of the values.
  std::vector<ComponentPlace> FindPlaces(const Region* regions, int count) const;
  std::vector<ComponentPlace> FindPlaces(const Buffer& interleaved) const;
};

template <typename Tag>
inline constexpr bool IsCartesian = false;
template <typename T>
inline constexpr bool
  IsCartesian<StorageTagDerived<CartesianMapping, ArrayHandle<T>, ArrayHandle<T>, ArrayHandle<T>>> =
    std::is_arithmetic_v<T>;

template <typename T, typename Tag>
class ErasedArrayOf final : public ErasedArray
{
public:
  explicit ErasedArrayOf(const ArrayHandle<T, Tag>& array)
    : ErasedArray(ScalarTypeOf<ScalarOf<T>>, vtkmlike::internal::FlatSize<T>)
    , Values(array)
  {
  }

  Id GetNumberOfValues() const override { return Values.GetNumberOfValues(); }
  const void* Find(const std::type_info& type) const override
  {
    return type == typeid(Values) ? &Values : nullptr;
  }
  void ReleaseResourcesExecution() const override { Values.ReleaseResourcesExecution(); }

  std::vector<ComponentPlace> GetPlaces() const override
  {
    using Storage = typename ArrayHandle<T, Tag>::StorageType;
    if constexpr (PlainArray<ArrayHandle<T, Tag>>)
    {
      Region regions[Storage::RegionCount];
      Values.GetStorage().GetRegions(regions);
      if (auto places = FindPlaces(regions, Storage::RegionCount); !places.empty())
      {
        return places;
      }
    }
    if constexpr (std::is_base_of_v<GridStorage, Storage>)
    {
      return FindPlaces(Values.GetStorage().Flatten());
    }
    else
    {
      const ArrayHandle<T> copy;
      copy.Allocate(Values.GetNumberOfValues());
      const auto from = Values.ReadPortal();
      T* const to = copy.WritePortal().GetArray();
      for (Id index = 0; index < from.GetNumberOfValues(); ++index)
      {
        to[index] = from.Get(index);
      }
      return FindPlaces(copy.GetStorage().Memory);
    }
  }

  std::vector<ComponentPlace> GetAsPoints(exec::internal::AnyPoints& points) const override
  {
    const auto& storage = Values.GetStorage();
    if constexpr (std::is_same_v<Tag, StorageTagDerived<UniformMapping<ScalarOf<T>>>>)
    {
      points = { { storage.Map.Origin, storage.Map.Spacing },
                 exec::internal::AnyPoints::Kind::Uniform,
                 {},
                 storage.Map.Dimensions };
      return {};
    }
    else if constexpr (std::is_same_v<Tag, StorageTagDerived<ImageMapping>>)
    {
      points = { storage.Map.Place, exec::internal::AnyPoints::Kind::Turned, {}, storage.Map.Dimensions };
      return {};
    }
    else if constexpr (IsCartesian<Tag>)
    {
      std::vector<ComponentPlace> axes;
      points.Layout = exec::internal::AnyPoints::Kind::Rectilinear;
      for (const auto& axis : { At<0>(storage.Arrays), At<1>(storage.Arrays), At<2>(storage.Arrays) })
      {
        points.Dimensions[static_cast<IdComponent>(axes.size())] = axis.GetNumberOfValues();
        axes.push_back({ axis.GetStorage().Memory, 0, sizeof(ScalarOf<T>) });
      }
      return axes;
    }
    else
    {
      return {};
    }
  }

private:
  ArrayHandle<T, Tag> Values;
};

} // namespace vtkmlike::cont::internal
