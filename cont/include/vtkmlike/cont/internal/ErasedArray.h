// What an UnknownArrayHandle holds: an array of any type, behind the few operations that filters and files
// need.
#pragma once

#include <vtkmlike/cont/ArrayHandleImagePointCoordinates.h>
#include <vtkmlike/cont/ArrayHandleSOA.h>
#include <vtkmlike/cont/internal/PlaceFinder.h>

#include <memory>
#include <typeinfo>

namespace vtkmlike::cont::internal
{

/// An array whose C++ type is hidden ("erased"). Each value is `Components` numbers of the type `Scalar`.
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

  /// The buffer, if the values lie side by side and fill it, and otherwise null.
  virtual const Buffer* GetInterleaved() const { return nullptr; }

  /// Where the values are, or nothing if they are computed or are in several buffers.
  virtual std::optional<StridedPlace> FindStrided() const = 0;

  /// Where each wanted component is. Components that are not evenly spaced in memory are first computed into
  /// new buffers: on `device`, or for Undefined, wherever the array is.
  virtual std::vector<ComponentPlace> FindPlaces(DeviceAdapterId device, ComponentRange wanted) const = 0;

  std::vector<ComponentPlace> GetPlaces(DeviceAdapterId device = DeviceAdapterTagUndefined{}) const
  {
    return FindPlaces(device, { 0, Components });
  }

  /// The extents of each Matrix or Cube that this array is, or is made from value by value.
  virtual std::vector<Id3> GetGridExtents() const { return {}; }

  /// If the array is the coordinates of a uniform grid, a rectilinear grid or an image, describes them in the
  /// argument, which otherwise stays Explicit. Returns the three axes of a rectilinear grid, and nothing for
  /// the others.
  virtual std::vector<ComponentPlace> GetAsPoints(exec::internal::AnyPoints&) const { return {}; }

  /// The storage tag, or for a rectilinear grid's coordinates or an SOA array, the tag that stands for those
  /// in a list.
  virtual const std::type_info& GetStorageType() const { return typeid(StorageTagBasic); }

  /// An empty array of the same type, or null if that is a stored array or cannot be made.
  virtual std::shared_ptr<const ErasedArray> NewInstance() const { return nullptr; }

  virtual void ReleaseResourcesExecution() const = 0;
  /// An array that only views memory keeps it.
  virtual void ReleaseResources() const {}

protected:
  /// The places of the wanted components, for values that lie side by side and fill a buffer.
  std::vector<ComponentPlace> PlacesIn(const Buffer& interleaved, ComponentRange wanted) const;

  /// FindStrided for an array that is derived from this buffer alone.
  std::optional<StridedPlace> FindStridedIn(const Buffer& memory) const;
};

template <typename Tag>
inline constexpr bool IsCartesian = false;
template <typename T>
inline constexpr bool
  IsCartesian<StorageTagDerived<CartesianMapping, ArrayHandle<T>, ArrayHandle<T>, ArrayHandle<T>>> =
    std::is_arithmetic_v<T>;

template <typename Tag>
inline constexpr bool IsSOA = false;
template <typename... Ts>
inline constexpr bool IsSOA<StorageTagDerived<CompositeMapping, ArrayHandle<Ts>...>> = true;

template <typename T, typename Tag>
void AddGridExtents(const ArrayHandle<T, Tag>& array, std::vector<Id3>& extents)
{
  if constexpr (GridArray<ArrayHandle<T, Tag>>)
  {
    if (array.GetStorage().GetRank() > 1)
    {
      extents.push_back(array.GetStorage().GetExtents());
    }
  }
}

template <typename T, typename Mapping, typename... Sources>
  requires std::is_base_of_v<ElementwiseMapping, Mapping>
void AddGridExtents(const ArrayHandle<T, StorageTagDerived<Mapping, Sources...>>& array,
                    std::vector<Id3>& extents)
{
  [&]<std::size_t... Is>(std::index_sequence<Is...>) {
    (AddGridExtents(At<Is>(array.GetStorage().Arrays), extents), ...);
  }(std::index_sequence_for<Sources...>{});
}

inline namespace VTKMLIKE_BUILD
{

/// The ErasedArray of any ArrayHandle but an ordinary one.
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
  const std::type_info& GetStorageType() const override
  {
    return typeid(std::conditional_t<IsCartesian<Tag>, StorageTagCartesianProduct<>,
                                     std::conditional_t<IsSOA<Tag>, StorageTagSOA, Tag>>);
  }

  std::shared_ptr<const ErasedArray> NewInstance() const override
  {
    if constexpr (std::is_default_constructible_v<ArrayHandle<T, Tag>>)
    {
      return std::make_shared<ErasedArrayOf>(ArrayHandle<T, Tag>());
    }
    else
    {
      return nullptr;
    }
  }

  void ReleaseResourcesExecution() const override { Values.ReleaseResourcesExecution(); }
  void ReleaseResources() const override
  {
    if constexpr (requires(typename ArrayHandle<T, Tag>::StorageType storage) { storage.ReleaseResources(); })
    {
      ArrayHandle<T, Tag>(Values).ReleaseResources();
    }
  }

  std::vector<ComponentPlace> FindPlaces(DeviceAdapterId device, ComponentRange wanted) const override
  {
    if (device == DeviceAdapterTagUndefined{})
    {
      device = IsOnlyOnCuda(Values) ? DeviceAdapterId(DeviceAdapterTagCuda{}) : GetHostDevice();
    }
    const Id count = Values.GetNumberOfValues();
    return count > 0 ? PlaceFinder{ device }.Find(Values, wanted, Picks{ count }) : PlacesIn({}, wanted);
  }

  std::optional<StridedPlace> FindStrided() const override
  {
    if constexpr (GridArray<ArrayHandle<T, Tag>>)
    {
      return StridedPlace::Of(Values.GetStorage(), Components);
    }
    else if constexpr (ArrayHandle<T, Tag>::StorageType::RegionCount == 1)
    {
      Region region{};
      Values.GetStorage().GetRegions(&region);
      return FindStridedIn(*region.Memory);
    }
    else
    {
      return std::nullopt;
    }
  }

  std::vector<Id3> GetGridExtents() const override
  {
    std::vector<Id3> extents;
    AddGridExtents(Values, extents);
    return extents;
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
      points = { storage.Map.Place,
                 exec::internal::AnyPoints::Kind::Turned,
                 {},
                 storage.Map.Dimensions,
                 storage.Map.First };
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

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::cont::internal
