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

/// Where one component of an array's values is, in bytes.
struct ComponentPlace
{
  Buffer Memory;
  Id Offset;
  Id Stride;
};

/// Where all of an array's values are, if they lie at even steps in one buffer. It counts numbers.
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

/// Which of an array's values are wanted. Number i is at `Start + Step * i`, or with a list, at
/// `Start + Step * List[i]`.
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

/// Steps on numbers of one type. Each that returns a place puts one number there for each pick, of which
/// there is at least one.
struct VTKMLIKE_EXPORT PlaceSteps
{
  DeviceAdapterId Device;
  ScalarType Scalar;

  /// It shares the memory, unless the picks have a list.
  ComponentPlace Pick(const ComponentPlace& from, const Picks& picks) const;

  /// The picks count the points of a grid, whose `layout` counts the numbers of `from`.
  ComponentPlace Pick(const ComponentPlace& from, const GridLayout& layout, const Picks& picks) const;

  /// Components of a grid whose values have `width` of them. They share its memory if the values are evenly
  /// spaced in it.
  std::vector<ComponentPlace> Pick(const GridStorage& grid,
                                   IdComponent width,
                                   ComponentRange wanted,
                                   const Picks& picks) const;

  /// `*start + *step * index` at each pick.
  ComponentPlace Count(const void* start, const void* step, const Picks& picks) const;

  /// `count` numbers of the type `scalar`, cast.
  ComponentPlace Cast(const ComponentPlace& from, ScalarType scalar, Id count) const;

  /// `counts[0]` numbers from one place, and then `counts[1]` from another.
  ComponentPlace Join(const ComponentPlace& first, const ComponentPlace& second, const Id2& counts) const;

  /// The picks that `count` integers list. The launch fails if one is not an index into `limit` values.
  Picks List(const ComponentPlace& indices, Id count, Id limit) const;
};

} // namespace vtkmlike::cont::internal
