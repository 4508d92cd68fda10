#include <vtkmlike/cont/ArrayExchange.h>

#include "../memory/ForeignLayout.h"

#include <vtkmlike/cont/cuda/ScopedStream.h>
#include <vtkmlike/cont/internal/GridPoints.h>

namespace vtkmlike::cont
{
namespace internal
{

namespace
{

/// Imported values that do not lie as an ordinary array's do.
class ImportedStridedArray final : public ErasedArray
{
public:
  ImportedStridedArray(const ForeignArray& memory, const ForeignLayout& layout, const Buffer& buffer)
    : ErasedArray(memory.Scalar, memory.Components)
    , Place{ buffer, memory.Rank, { layout.Offset, memory.Extents, layout.Strides }, layout.ComponentStride }
    , IsLine(layout.IsLine)
    , Step(layout.Step)
  {
  }

  Id GetNumberOfValues() const override { return ReduceProduct(Place.Layout.Extents); }
  std::optional<StridedPlace> FindStrided() const override
  {
    RequireWhole();
    return Place;
  }
  void ReleaseResourcesExecution() const override { Place.Memory.ReleaseResourcesExecution(); }

  std::vector<Id3> GetGridExtents() const override
  {
    return Place.Rank > 1 ? std::vector<Id3>{ Place.Layout.Extents } : std::vector<Id3>{};
  }

  std::vector<ComponentPlace> FindPlaces(DeviceAdapterId device, ComponentRange wanted) const override
  {
    RequireWhole();
    // The values are gathered where they live, so that nothing between them crosses the bus.
    if (device == DeviceAdapterTagUndefined{} || !Place.Memory.IsValidOn(device))
    {
      const bool isOnHost = Place.Memory.IsValidOn(DeviceAdapterTagSerial{});
      device = isOnHost ? GetHostDevice() : DeviceAdapterId(DeviceAdapterTagCuda{});
    }
    const Id size = SizeOf(Scalar);
    std::vector<ComponentPlace> places;
    for (IdComponent component = wanted.First; component < wanted.End; ++component)
    {
      GridLayout layout = Place.Layout;
      layout.Offset += component * Place.ComponentStride;
      places.push_back(IsLine ? ComponentPlace{ Place.Memory, layout.Offset * size, Step * size }
                              : PlaceSteps{ device, Scalar }.Pick({ Place.Memory, 0, size }, layout,
                                                                  Picks{ GetNumberOfValues() }));
    }
    return places;
  }

private:
  /// ExtractComponent hands out the buffer as an array, which can be shrunk or released.
  void RequireWhole() const
  {
    if (Place.Memory.GetNumberOfBytes() != Bytes)
    {
      ThrowBadValue("The memory under an imported array has been resized or released.");
    }
  }

  StridedPlace Place;
  Id Bytes = Place.Memory.GetNumberOfBytes();
  bool IsLine;
  Id Step;
};

void RequireForeignType(const ForeignArray& memory, ForeignType type)
{
  if (memory.Scalar != type.Scalar || memory.Components != type.Components)
  {
    const auto name = [](ScalarType scalar, IdComponent components)
    { return UnknownArrayHandle({}, scalar, components).GetValueTypeName(); };
    throw ErrorBadType("The foreign memory holds " + name(memory.Scalar, memory.Components) + ", but " +
                       name(type.Scalar, type.Components) + " was asked for.");
  }
}

DeviceAdapterId GetDeviceOfSpace(ForeignSpace space)
{
  return space == ForeignSpace::Cuda ? DeviceAdapterId(DeviceAdapterTagCuda{}) : DeviceAdapterTagUndefined{};
}

} // namespace

StridedPlace StridedPlace::Of(const Buffer& interleaved, Id count, IdComponent components)
{
  return { interleaved, 1, { 0, { count, 1, 1 }, { components, 0, 0 } }, 1 };
}

StridedPlace StridedPlace::Of(const GridStorage& grid, IdComponent components)
{
  const GridLayout layout = grid.GetLayout();
  return { grid.Memory,
           grid.GetRank(),
           { layout.Offset * components, layout.Extents, layout.Strides * Id{ components } },
           1 };
}

std::optional<StridedPlace> ErasedArray::FindStridedIn(const Buffer& memory) const
{
  const Id count = GetNumberOfValues();
  if (count == 0)
  {
    return StridedPlace::Of(memory, 0, Components);
  }
  const std::vector<ComponentPlace> places = GetPlaces();
  const ComponentPlace& first = places.front();
  const Id size = SizeOf(Scalar);
  const Id apart = Components > 1 ? places[1].Offset - first.Offset : size;
  Id offset = first.Offset;
  for (const ComponentPlace& place : places)
  {
    if (place.Memory != memory || place.Stride != first.Stride || place.Offset != offset)
    {
      return std::nullopt;
    }
    offset += apart;
  }
  return StridedPlace{
    memory, 1, { first.Offset / size, { count, 1, 1 }, { first.Stride / size, 0, 0 } }, apart / size
  };
}

ForeignArray DescribeValues(
  const void* values, ForeignType type, IdComponent rank, const Id3& extents, const Id3* strides)
{
  CountGridPoints(extents);
  ForeignArray memory{ .Data = const_cast<void*>(values),
                       .Scalar = type.Scalar,
                       .Components = type.Components,
                       .Rank = rank,
                       .Extents = extents,
                       .Strides = strides != nullptr ? *strides : exec::internal::DenseStrides(extents) };
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    const Id stride = memory.Strides[axis];
    if (__builtin_mul_overflow(stride, type.Components, &memory.Strides[axis]))
    {
      ThrowBadValue("A stride of {} values of {} components overflows 64 bits.", { stride, type.Components });
    }
  }
  return memory;
}

Buffer ImportFlat(const ForeignArray& memory, ForeignType type)
{
  const ForeignLayout layout(memory);
  RequireForeignType(memory, type);
  if (!layout.IsFlat)
  {
    ThrowBadValue(
      "An ArrayHandle needs values side by side in order, but these {} x {} x {} have the strides "
      "({}, {}, {}), and {} between components; import them as a grid or an UnknownArrayHandle.",
      { memory.Extents[0], memory.Extents[1], memory.Extents[2], layout.Strides[0], layout.Strides[1],
        layout.Strides[2], layout.ComponentStride });
  }
  return { memory, type.Alignment, Tenure::Borrowed };
}

GridStorage ImportStrided(const ForeignArray& memory, ForeignType type, IdComponent rank)
{
  const ForeignLayout layout(memory);
  RequireForeignType(memory, type);
  if (memory.Rank > rank)
  {
    ThrowBadValue("A grid of {} dimensions cannot take foreign memory of {}.", { rank, memory.Rank });
  }
  const Id width = type.Components;
  const Id3 strides = layout.Strides / width;
  if (layout.ComponentStride != 1 || strides * width != layout.Strides)
  {
    ThrowBadValue("A grid needs whole values of {} components, but the strides are ({}, {}, {}), and {} "
                  "between components; import the memory as an UnknownArrayHandle.",
                  { width, layout.Strides[0], layout.Strides[1], layout.Strides[2], layout.ComponentStride });
  }
  if (rank == 3 && strides[0] != 1)
  {
    ThrowBadValue("A Cube needs a first stride of one value, but the strides are ({}, {}, {}) values; import "
                  "memory in C order Transposed(), and any other as an UnknownArrayHandle.",
                  { strides[0], strides[1], strides[2] });
  }
  return { Buffer(memory, type.Alignment, Tenure::Borrowed),
           { layout.Offset / width, memory.Extents, strides },
           width * SizeOf(type.Scalar),
           rank };
}

ForeignArray Export(const StridedPlace& place, ForeignType type, ForeignSpace space, bool isReadOnly)
{
  ForeignArray memory{ .Space = space,
                       .Scalar = type.Scalar,
                       .Components = type.Components,
                       .Rank = place.Rank,
                       .Extents = place.Layout.Extents,
                       .Strides = place.Layout.Strides,
                       .ComponentStride = place.ComponentStride };
  const ForeignLayout layout(memory);
  memory.IsReadOnly = isReadOnly || layout.MayOverlap || place.Memory.IsReadOnly();

  // A token that writes must not last, or any later launch that failed would spoil the array.
  const DeviceAdapterId device = GetDeviceOfSpace(space);
  if (Token writer; !memory.IsReadOnly)
  {
    place.Memory.Prepare(Access::ReadWrite, { device, &writer });
  }
  Token keeper;
  void* const start = place.Memory.Prepare(Access::Read, { device, &keeper }).Data;
  if (space == ForeignSpace::Cuda)
  {
    // What the caller queues must be covered by the thread's next wait.
    cont::cuda::GetStream();
  }
  memory.Data =
    static_cast<char*>(start) + (layout.Count > 0 ? place.Layout.Offset * SizeOf(type.Scalar) : 0);
  memory.Owner = ForeignOwner::Holding(std::move(keeper));
  return memory;
}

ForeignArray Export(const UnknownArrayHandle& array, ForeignSpace space, bool isReadOnly)
{
  const ErasedArray& erased = array.GetErased();
  const ForeignType type{ erased.Scalar, erased.Components, SizeOf(erased.Scalar) };
  if (const std::optional<StridedPlace> place = erased.FindStrided())
  {
    return Export(*place, type, space, isReadOnly);
  }
  const DeviceAdapterId device = space == ForeignSpace::Cuda ? GetDeviceOfSpace(space) : GetHostDevice();
  ForeignArray copy = Export(Convert(device, array, array.NewInstanceBasic(), false), space, true);
  copy.IsCopy = true;
  return copy;
}

} // namespace internal

UnknownArrayHandle ImportArray(const ForeignArray& memory)
{
  const internal::ForeignLayout layout(memory);
  const internal::Buffer buffer(memory, internal::SizeOf(memory.Scalar), internal::Tenure::Borrowed);
  if (layout.IsFlat)
  {
    return { buffer, memory.Scalar, memory.Components };
  }
  return UnknownArrayHandle(std::make_shared<internal::ImportedStridedArray>(memory, layout, buffer));
}

} // namespace vtkmlike::cont
