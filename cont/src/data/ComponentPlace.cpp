#include "CastComponent.h"
#include <vtkmlike/Math.h>
#include <vtkmlike/cont/internal/ComponentPlace.h>

namespace vtkmlike::cont::internal
{

namespace
{

using exec::internal::AnyScalars;

constexpr const char* LaunchName = "A derived field";

AnyScalars Read(Launch& launch, const ComponentPlace& place, ScalarType scalar)
{
  const Lease lease = place.Memory.Prepare(Access::Read, { launch.GetDevice(), &launch.GetToken() });
  return { static_cast<const char*>(lease.Data) + place.Offset, place.Stride, scalar };
}

/// A new place for `count` numbers, which `fill(launch, address)` writes.
ComponentPlace Make(DeviceAdapterId device, ScalarType scalar, Id count, FunctionRef<Launch&, void*> fill)
{
  Step launch(device, LaunchName);
  const Buffer memory;
  const Id bytes = CountBytes(count, static_cast<std::size_t>(SizeOf(scalar)));
  fill(launch, memory.Prepare(Access::Overwrite, { device, &launch.GetToken() }, bytes).Data);
  return { memory, 0, SizeOf(scalar) };
}

template <typename Bits>
struct CopyPick
{
  AnyScalars From;
  Picks::Portal Indices;
  /// Maps a pick to an index in `From`. If its extents are 0, the pick is that index already.
  GridLayout Layout;
  Bits* To;

  VTKMLIKE_EXEC void operator()(Id i) const
  {
    Id index = Indices.Get(i);
    if (Layout.Extents[0] > 0)
    {
      index = Layout.Offset +
        Dot(exec::internal::Unflatten(index, Layout.Extents[0], Layout.Extents[1]), Layout.Strides);
    }
    To[i] = From.GetAs<Bits>(index);
  }
};

/// Copies a whole grid whose last axis is the fastest in memory, as in C order. An item takes a run along
/// that axis, so that it uses all of a cache line, while neighbouring items write side by side.
template <typename Bits>
struct CopyAcross
{
  static constexpr Id RunLength = 16;

  AnyScalars From;
  GridLayout Layout;
  Bits* To;

  VTKMLIKE_EXEC void operator()(Id item) const
  {
    const Id3 size = Layout.Extents;
    Id3 at = exec::internal::Unflatten(item, size[0], size[1]);
    const Id end = Min((at[2] + 1) * RunLength, size[2]);
    for (at[2] *= RunLength; at[2] < end; ++at[2])
    {
      To[at[0] + size[0] * (at[1] + size[1] * at[2])] =
        From.GetAs<Bits>(Layout.Offset + Dot(at, Layout.Strides));
    }
  }
};

/// The layout for a CopyAcross, if one serves. A flat grid's second axis becomes its third.
std::optional<GridLayout> FindCrossing(GridLayout layout, const Picks& picks)
{
  if (layout.Extents[2] == 1)
  {
    std::swap(layout.Extents[1], layout.Extents[2]);
    std::swap(layout.Strides[1], layout.Strides[2]);
  }
  const bool isWhole =
    !picks.List && picks.Start == 0 && picks.Step == 1 && picks.Count == ReduceProduct(layout.Extents);
  return isWhole && Abs(layout.Strides[2]) < Abs(layout.Strides[0]) ? std::optional(layout) : std::nullopt;
}

template <typename Bits>
void CopyPicks(Launch& launch, const AnyScalars& from, const GridLayout& layout, const Picks& picks, Bits* to)
{
  if (const std::optional<GridLayout> across = FindCrossing(layout, picks))
  {
    const Id3 size = across->Extents;
    ForEach(launch, size[0] * size[1] * DivideUp(size[2], CopyAcross<Bits>::RunLength),
            CopyAcross<Bits>{ from, *across, to });
    return;
  }
  ForEach(launch, picks.Count, CopyPick<Bits>{ from, picks.Prepare(launch), layout, to });
}

template <typename T>
struct CountPick
{
  T Start;
  T Increment;
  Picks::Portal Indices;
  T* To;

  VTKMLIKE_EXEC void operator()(Id i) const
  {
    To[i] = static_cast<T>(Start + Increment * static_cast<T>(Indices.Get(i)));
  }
};

/// A bad index becomes 0, since the kernels that are queued behind this one still run.
struct CheckIndex : exec::FunctorBase
{
  Id* Indices;
  Id Limit;

  VTKMLIKE_EXEC void operator()(Id i) const
  {
    if (Indices[i] < 0 || Indices[i] >= Limit)
    {
      Indices[i] = 0;
      RaiseError("A permutation has an index that is outside its array of values.");
    }
  }
};

} // namespace

ComponentPlace PlaceSteps::Pick(const ComponentPlace& from, const Picks& picks) const
{
  return picks.List ? Pick(from, GridLayout{}, picks)
                    : ComponentPlace{ from.Memory, from.Offset + picks.Start * from.Stride,
                                      from.Stride * (picks.Count > 1 ? picks.Step : 1) };
}

ComponentPlace PlaceSteps::Pick(const ComponentPlace& from,
                                const GridLayout& layout,
                                const Picks& picks) const
{
  return Make(Device, Scalar, picks.Count,
              [&](Launch& launch, void* to)
              {
                const auto copy = [&](auto* bits)
                { CopyPicks(launch, Read(launch, from, Scalar), layout, picks, bits); };
                switch (SizeOf(Scalar))
                {
                  case 1:
                    return copy(static_cast<UInt8*>(to));
                  case 2:
                    return copy(static_cast<UInt16*>(to));
                  case 4:
                    return copy(static_cast<UInt32*>(to));
                  default:
                    return copy(static_cast<UInt64*>(to));
                }
              });
}

std::vector<ComponentPlace> PlaceSteps::Pick(const GridStorage& grid,
                                             IdComponent width,
                                             ComponentRange wanted,
                                             const Picks& picks) const
{
  const Id size = SizeOf(Scalar);
  const Id count = grid.GetNumberOfValues();
  const bool isOnCuda = grid.Memory.IsValidOn(DeviceAdapterTagCuda{});
  Buffer memory = grid.Memory;
  GridLayout line;
  // A view of a grid on the host must not bring all of its owner to the GPU.
  const bool staysBehind = Device == DeviceAdapterTagCuda{} && !isOnCuda && grid.IsView();
  bool isLine = !staysBehind && grid.FindLayoutAs({ count, 1, 1 }, line);
  // Whole rows are copied fastest as they are, but a GPU would take a call for each of a view's planes.
  if (!isLine && wanted.End - wanted.First == width && picks.Count == count && !(isOnCuda && grid.IsView()))
  {
    memory = grid.Flatten();
    line = { 0, { count, 1, 1 }, { 1, count, count } };
    isLine = true;
  }

  // The values are picked out where the grid lives, so that no others cross the bus.
  PlaceSteps there = *this;
  if (!picks.List && !grid.Memory.IsValidOn(Device))
  {
    there.Device = isOnCuda ? DeviceAdapterId(DeviceAdapterTagCuda{}) : GetHostDevice();
  }
  std::vector<ComponentPlace> places;
  for (IdComponent component = wanted.First; component < wanted.End; ++component)
  {
    const ComponentPlace all{ memory, component * size, width * size };
    places.push_back(isLine ? Pick(all, picks.InSource(line.Offset, count > 1 ? line.Strides[0] : 1))
                            : there.Pick(all, grid.GetLayout(), picks));
  }
  return places;
}

ComponentPlace PlaceSteps::Count(const void* start, const void* step, const Picks& picks) const
{
  return Make(Device, Scalar, picks.Count,
              [&](Launch& launch, void* to)
              {
                exec::internal::WithScalar(
                  Scalar,
                  [&](auto zero)
                  {
                    CountPick<decltype(zero)> kernel{ zero, zero, picks.Prepare(launch),
                                                      static_cast<decltype(zero)*>(to) };
                    __builtin_memcpy(&kernel.Start, start, sizeof(zero));
                    __builtin_memcpy(&kernel.Increment, step, sizeof(zero));
                    ForEach(launch, picks.Count, kernel);
                  });
              });
}

ComponentPlace PlaceSteps::Cast(const ComponentPlace& from, ScalarType scalar, Id count) const
{
  if (scalar == Scalar)
  {
    return from;
  }
  return Make(Device, Scalar, count,
              [&](Launch& launch, void* to)
              { CastComponent(launch, Read(launch, from, scalar), count, Scalar, to); });
}

ComponentPlace PlaceSteps::Join(const ComponentPlace& first,
                                const ComponentPlace& second,
                                const Id2& counts) const
{
  return Make(Device, Scalar, counts[0] + counts[1],
              [&](Launch& launch, void* to)
              {
                CastComponent(launch, Read(launch, first, Scalar), counts[0], Scalar, to);
                CastComponent(launch, Read(launch, second, Scalar), counts[1], Scalar,
                              static_cast<char*>(to) + counts[0] * SizeOf(Scalar));
              });
}

Picks PlaceSteps::List(const ComponentPlace& indices, Id count, Id limit) const
{
  if (limit == 0)
  {
    ThrowBadValue("A permutation has {} indices into an empty array.", { count });
  }
  const ComponentPlace list =
    Make(Device, ScalarTypeOf<Id>, count,
         [&](Launch& launch, void* to)
         {
           CastComponent(launch, Read(launch, indices, Scalar), count, ScalarTypeOf<Id>, to);
           ForEach(launch, count, CheckIndex{ {}, static_cast<Id*>(to), limit });
         });
  return { count, 0, 1, ArrayHandle<Id>(StorageBasic<Id>{ list.Memory }) };
}

} // namespace vtkmlike::cont::internal
