// The steps, compiled into the library, by which a derived array's components are found or computed on any
// device. PlaceFinder.h chains them.
#pragma once

#include <vtkmlike/cont/ArrayHandle.h>
#include <vtkmlike/cont/internal/Devices.h>
#include <vtkmlike/cont/internal/GridStorage.h>
#include <vtkmlike/cont/internal/Launch.h>
#include <vtkmlike/exec/internal/AnyField.h>

#include <optional>

namespace vtkmlike::cont::internal
{

using exec::internal::ScalarType;
using exec::internal::ScalarTypeOf;

/// Where one component of an array's values is: that of value i is at byte `Offset + i * Stride` of `Memory`.
struct ComponentPlace
{
  Buffer Memory;
  Id Offset;
  Id Stride;
};

/// Where all of an array's values are, if they are evenly spaced in one buffer. The offset and strides count
/// numbers, not bytes.
struct VTKMLIKE_EXPORT StridedPlace
{
  Buffer Memory;
  IdComponent Rank;
  GridLayout Layout;
  Id ComponentStride;

  static StridedPlace Of(const Buffer& interleaved, Id count, IdComponent components);
  static StridedPlace Of(const GridStorage& grid, IdComponent components);
};

/// The components of a value from `First` up to `End`, counted through any nesting of Vecs.
struct ComponentRange
{
  IdComponent First;
  IdComponent End;
};

/// The indices of the values that are wanted from an array, called picks. Pick i is the index `Start + Step *
/// i`, or with a list, `Start + Step * List[i]`.
struct Picks
{
  struct Portal
  {
    Id Start;
    Id Step;
    const Id* List;

    VTKMLIKE_INLINE Id Get(Id i) const { return Start + Step * (List != nullptr ? List[i] : i); }
  };

  Id Count;
  Id Start = 0;
  Id Step = 1;
  std::optional<ArrayHandle<Id>> List{};

  /// The same values in a source, which has this array's value j at `start + step * j`.
  Picks InSource(Id start, Id step) const { return { Count, start + step * Start, step * Step, List }; }

  Portal Prepare(Launch& launch) const
  {
    return { Start, Step,
             List ? List->PrepareForInput(launch.GetDevice(), launch.GetToken()).GetArray() : nullptr };
  }
};

/// Gathers, computes and casts numbers of the type `Scalar` on `Device`. A place that is returned holds one
/// number for each pick. There must be at least one pick.
struct VTKMLIKE_EXPORT PlaceSteps
{
  DeviceAdapterId Device;
  ScalarType Scalar;

  /// The picked numbers of `from`. The result shares its memory, unless the picks have a list.
  ComponentPlace Pick(const ComponentPlace& from, const Picks& picks) const;

  /// The picked points of a grid, whose `layout` gives each point's index in `from`.
  ComponentPlace Pick(const ComponentPlace& from, const GridLayout& layout, const Picks& picks) const;

  /// The wanted components of the picked points of a grid whose values have `width` components. They share
  /// the grid's memory if the values are evenly spaced in it.
  std::vector<ComponentPlace> Pick(const GridStorage& grid,
                                   IdComponent width,
                                   ComponentRange wanted,
                                   const Picks& picks) const;

  /// `*start + *step * index` at each pick.
  ComponentPlace Count(const void* start, const void* step, const Picks& picks) const;

  /// The first `count` numbers of `from`, which are of the type `scalar`, cast to `Scalar`.
  ComponentPlace Cast(const ComponentPlace& from, ScalarType scalar, Id count) const;

  /// `counts[0]` numbers from one place, and then `counts[1]` from another.
  ComponentPlace Join(const ComponentPlace& first, const ComponentPlace& second, const Id2& counts) const;

  /// Turns `count` integers into picks. The launch fails if one is not a valid index into `limit` values.
  Picks List(const ComponentPlace& indices, Id count, Id limit) const;
};

} // namespace vtkmlike::cont::internal
