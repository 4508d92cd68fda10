// The run-time checks on a worklet's arguments, all made before any of them is touched.
//
// A ControlSignature tag is a type with:
//   Name                          for errors
//   Use                           an ArgumentUse
//   Accepts<Argument>()           whether the type fits; if not, a static_assert in it says why
//   Check(argument, context)      optional: throws if the value does not fit
//   Prepare(argument, context)    moves it to the device and returns its fetch (exec/internal/Fetch.h)
#pragma once

#include <vtkmlike/cont/ArrayHandle.h>
#include <vtkmlike/cont/internal/Launch.h>

namespace vtkmlike::cont::internal
{

/// How a worklet uses the argument of one tag.
struct ArgumentUse
{
  /// Whether item i touches only value i of the argument.
  bool IsField = false;
  bool IsRead = true;
  bool IsWritten = false;
};

/// One argument's place in a launch.
struct VTKMLIKE_EXPORT ArgumentContext
{
  Launch& Owner;
  /// Counting from 1.
  int Position;
  const char* TagName;
  /// How many items the input domain has, and how many the outputs get. A scatter makes them differ.
  Id InputCount;
  Id OutputCount;
  /// For a worklet on cells, how many points there are; for one on points, how many cells.
  Id IncidentCount;
  /// The extents of the grid whose points are the items, or null.
  const Id3* Grid;
  /// Whether output i comes from input i.
  bool IsInStep;
  /// Whether some outputs are left as they are.
  bool IsMasked;

  DeviceAdapterId GetDevice() const { return Owner.GetDevice(); }
  Token& GetToken() const { return Owner.GetToken(); }

  /// Throws ErrorBadValue, naming the worklet, the argument and both sizes.
  [[noreturn]] void ThrowWrongSize(Id size, Id needed) const;

  /// Throws ErrorBadValue for a Scalar that has been resized.
  [[noreturn]] void ThrowNotScalar(Id size) const;

  /// Throws ErrorBadValue for a grid whose extents are not those of the input domain.
  [[noreturn]] void ThrowWrongExtents(const Id3& extents) const;
};

/// The memory that one argument touches.
struct Footprint
{
  const char* TagName;
  ArgumentUse Use;
  const Region* Regions;
  int RegionCount;
};

/// Throws ErrorBadValue if a field output overlaps another argument, unless that is an input field and they
/// overlap element for element.
VTKMLIKE_EXPORT void CheckOverlaps(const char* worklet, const Footprint* arguments, int count);

template <typename Argument>
inline constexpr int RegionCountOf = 0;

template <Array Argument>
inline constexpr int RegionCountOf<Argument> = Argument::StorageType::RegionCount;

/// Describes the memory of `argument`. It writes the argument's regions at `regions`, and moves that pointer
/// past them.
template <typename Tag, typename Argument>
Footprint GetFootprint([[maybe_unused]] const Argument& argument,
                       Region*& regions,
                       const ArgumentContext& context)
{
  ArgumentUse use = Tag::Use;
  use.IsField = use.IsField && (use.IsWritten || context.IsInStep);
  if constexpr (Array<Argument>)
  {
    argument.GetStorage().GetRegions(regions);
  }
  return { Tag::Name, use, std::exchange(regions, regions + RegionCountOf<Argument>),
           RegionCountOf<Argument> };
}

} // namespace vtkmlike::cont::internal
