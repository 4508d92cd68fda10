#include "PointBits.h"
#include "FaceBits.h"

#if VTKMLIKE_COMPILES_CUDA
#include "cuda/MarkFacesKernel.h"
#include "cuda/MarkKernel.h"
#endif

#include <algorithm>
#include <limits>

namespace vtkmlike::filter::internal
{

namespace
{

/// The lowest and highest values of type `T` that are in the range. The first is the larger if there are
/// none.
template <typename T>
Vec<T, 2> Narrow(Float64 low, Float64 high)
{
  using Limits = std::numeric_limits<T>;
  if constexpr (std::is_floating_point_v<T>)
  {
    const auto lowest = static_cast<T>(low);
    const auto highest = static_cast<T>(high);
    return { lowest < low ? std::nextafter(lowest, Limits::infinity()) : lowest,
             highest > high ? std::nextafter(highest, -Limits::infinity()) : highest };
  }
  else
  {
    constexpr auto top = static_cast<Float64>(Limits::max());
    constexpr auto bottom = static_cast<Float64>(Limits::lowest());
    const auto fit = [](Float64 value)
    { return value >= top ? Limits::max() : static_cast<T>(Max(value, +bottom)); };
    return low <= top && high >= bottom ? Vec<T, 2>(fit(Ceil(low)), fit(Floor(high))) : Vec<T, 2>(1, 0);
  }
}

/// Each of `nans` notes NaN in one place of any word, so that no word needs to look across a vector.
template <typename T, typename Count, typename Load>
UInt32 MarkWord(Id count, T low, T high, Count* nans, const Load& load)
{
  UInt8 flags[32] = {};
  for (Id i = 0; i < count; ++i)
  {
    const T value = load(i);
    flags[i] = static_cast<UInt8>(int{ value >= low } & int{ value <= high });
    if constexpr (std::is_floating_point_v<T>)
    {
      nans[i] |= value != value ? ~Count{ 0 } : 0;
    }
  }
  return PackFlags(flags);
}

template <typename T>
void Mark(Launch& launch,
          const AnyScalars& values,
          const PointBits& shape,
          const Vec<T, 2>& range,
          UInt32* words,
          Flag::Pole hasNan)
{
#if VTKMLIKE_COMPILES_CUDA
  if (launch.IsOnCuda())
  {
    const Id parts = DivideUp(shape.Across, WordsPerWarp);
    return StartWarps(launch, MarkKernel<T>, parts * shape.Points[1] * shape.Points[2], values, shape, parts,
                      range[0], range[1], words, hasNan);
  }
#endif
  words[shape.GetCount()] = 0;
  RunRangesWidely(launch, shape.GetCount(),
                  [&](Id begin, Id end)
                  {
                    const T low = range[0];
                    const T high = range[1];
                    const Id row = shape.Points[0];
                    const AnyScalars field = values;
                    Id column = Id{ 32 } * shape.Locate(begin)[0];
                    Id point = shape.GetFirstPoint(shape.Locate(begin));
                    std::conditional_t<sizeof(T) == 8, UInt64, UInt32> nans[32] = {};
                    for (Id word = begin; word < end; ++word)
                    {
                      const Id width = Min(row - column, Id{ 32 });
                      const T* const first = reinterpret_cast<const T*>(field.Data + point * field.Stride);
                      words[word] = width == 32 && field.Stride == sizeof(T)
                        ? MarkWord(32, low, high, nans, [first](Id i) { return first[i]; })
                        : MarkWord(width, low, high, nans, [&](Id i) { return field.GetAs<T>(point + i); });
                      point += width;
                      column = column + width < row ? column + width : 0;
                    }
                    if (std::ranges::count(nans, 0U) < 32)
                    {
                      hasNan.Raise();
                    }
                  });
}

template <typename Bits>
void MarkFacesOf(Launch& launch, const VoxelLabels& labels, const PointBits& sites, UInt32* words)
{
#if VTKMLIKE_COMPILES_CUDA
  if (launch.IsOnCuda())
  {
    const Id parts = DivideUp(sites.Across, FaceWordsPerWarp);
    return StartWarps(launch, MarkFacesKernel<Bits>, parts * sites.Points[1] * sites.Points[2], labels, sites,
                      parts, words);
  }
#endif
  launch.RunRanges(
    sites.Points[1] * sites.Points[2], sites.Across,
    [&](Id begin, Id end)
    { cont::internal::RunWidely([&] { MarkRowsOfFaces<Bits>(labels, sites, begin, end, words); }); });
}

} // namespace

FaceBits MarkFaces(Launch& launch, const VoxelLabels& labels)
{
  const PointBits sites{ .Points = labels.Voxels + 1 };
  auto* const words = Scratch<UInt32>(launch, 3 * sites.GetCount());
  labels.WithBits([&](auto zero) { MarkFacesOf<decltype(zero)>(launch, labels, sites, words); });
  return { sites, words };
}

PointBits MarkPoints(
  Launch& launch, const AnyScalars& values, const Id3& points, Float64 low, Float64 high, const Flag* hasNan)
{
  if (Max(Max(points[0], points[1]), points[2]) > std::numeric_limits<Id>::max() / ReduceProduct(points))
  {
    throw cont::ErrorFilterExecution(launch.GetName() +
                                     std::string(": the volume's number of points times its longest extent "
                                                 "must be below 2^63."));
  }
  PointBits bits{ .Points = points };
  auto* const words = Scratch<UInt32>(launch, bits.GetCount() + 1);
  WithScalar(values.Type,
             [&](auto zero)
             {
               Mark(launch, values, bits, Narrow<decltype(zero)>(low, high), words,
                    hasNan != nullptr ? hasNan->GetPole() : Flag::Pole{});
             });
  bits.Words = words;
  return bits;
}

} // namespace vtkmlike::filter::internal
