#include <vtkmlike/filter/mesh_info/Summary.h>

#include "SummaryTiles.h"
#include <vtkmlike/cont/internal/Widely.h>

#include <algorithm>
#include <cmath>

namespace vtkmlike::filter::mesh_info
{

using namespace cont::internal;
using namespace filter::internal;

struct FieldSumming
{
  template <typename T, typename Sum>
  static FieldSummary OfValues(const AnyScalars& values, const UInt8* classes, Id begin, Id end)
  {
    FieldSummary summary;
    T least = std::numeric_limits<T>::max();
    T greatest = std::numeric_limits<T>::lowest();
    Sum sum = 0;
    Id nonFinite = 0;
    for (Id index = begin; index < end; ++index)
    {
      const T value = values.GetAs<T>(index);
      if (classes != nullptr && classes[index] != 0)
      {
        continue;
      }
      if (!std::isfinite(value))
      {
        ++nonFinite;
        continue;
      }
      least = value < least ? value : least;
      greatest = value > greatest ? value : greatest;
      sum += value;
    }
    summary.NonFinite = nonFinite;
    if (least <= greatest)
    {
      summary.Least = least;
      summary.Greatest = greatest;
    }
    if constexpr (std::is_integral_v<T>)
    {
      summary.IntegerSum = sum;
    }
    else
    {
      summary.RealSum = sum;
    }
    return summary;
  }

  /// For values that all count. Several sums side by side wait less for each other, and fill a vector. It
  /// gives nothing unless the total is finite.
  template <typename T, typename Get>
  static std::optional<FieldSummary> OfAll(const Get& get, Id begin, Id end)
  {
    constexpr int lanes = 16;
    using Sum = std::conditional_t<std::is_integral_v<T>, Int64, Float64>;
    Vec<T, lanes> least(get(begin));
    Vec<T, lanes> greatest = least;
    Vec<Sum, lanes> sums(0);
    const auto add = [&](int lane, T value)
    {
      least[lane] = value < least[lane] ? value : least[lane];
      greatest[lane] = value > greatest[lane] ? value : greatest[lane];
      sums[lane] += value;
    };
    for (; begin + lanes <= end; begin += lanes)
    {
#pragma GCC unroll 1
      for (int lane = 0; lane < lanes; ++lane)
      {
        add(lane, get(begin + lane));
      }
    }
    for (; begin < end; ++begin)
    {
      add(0, get(begin));
    }
    FieldSummary summary;
    summary.Least = *std::min_element(&least[0], &least[0] + lanes);
    summary.Greatest = *std::max_element(&greatest[0], &greatest[0] + lanes);
    if constexpr (std::is_integral_v<T>)
    {
      summary.IntegerSum = ReduceSum(sums);
    }
    else
    {
      summary.RealSum = ReduceSum(sums);
    }
    return std::isfinite(summary.RealSum) ? std::optional(summary) : std::nullopt;
  }

  template <typename T>
  static FieldSummary OfValues(const AnyScalars& values, const UInt8* classes, Id begin, Id end)
  {
    // A tile's sum of 64-bit integers needs more bits.
    if constexpr (std::is_floating_point_v<T> || sizeof(T) < 8)
    {
      const auto* const packed = reinterpret_cast<const T*>(values.Data);
      std::optional<FieldSummary> all;
      if (classes == nullptr && values.Stride == sizeof(T))
      {
        RunWidely([&] { all = OfAll<T>([packed](Id index) { return packed[index]; }, begin, end); });
      }
      else if (classes == nullptr)
      {
        all = OfAll<T>([&](Id index) { return values.GetAs<T>(index); }, begin, end);
      }
      if (all)
      {
        return *all;
      }
    }
    using Sum = std::conditional_t<std::is_integral_v<T>, __int128_t, Float64>;
    const FieldSummary summary = OfValues<T, Sum>(values, classes, begin, end);
    if constexpr (std::is_same_v<T, Float64>)
    {
      if (!std::isfinite(summary.RealSum))
      {
        return OfValues<T, long double>(values, classes, begin, end);
      }
    }
    return summary;
  }
};

void FieldSummary::Include(const FieldSummary& other)
{
  Least = std::min(Least, other.Least);
  Greatest = std::max(Greatest, other.Greatest);
  NonFinite += other.NonFinite;
  RealSum += other.RealSum;
  IntegerSum += other.IntegerSum;
}

FieldSummary Summarize(const cont::Field& field, const ArrayHandle<UInt8>& classes)
{
  Step launch(GetHostDevice(), "Summarize");
  const Id count = field.GetNumberOfValues();
  const UInt8* const kinds = ReadClasses(launch, classes, count);
  const std::vector<AnyScalars> components = ReadComponents(launch, field.GetData());
  const auto summarize = [&](Id begin, Id end)
  {
    FieldSummary summary;
    for (const AnyScalars& values : components)
    {
      summary.Include(WithScalar(
        values.Type,
        [&](auto zero) { return FieldSumming::OfValues<decltype(zero)>(values, kinds, begin, end); }));
    }
    return summary;
  };
  return SumTiles<FieldSummary>(launch, count, summarize);
}

} // namespace vtkmlike::filter::mesh_info
