#include "Survey.h"

#include "../Worklets.h"

#include <vtkmlike/cont/Algorithm.h>

namespace vtkmlike::rendering::internal
{
namespace
{

/// Shares an array out among items. Each of 32 in a row takes every 32nd value, so a GPU's reads coalesce.
struct Shares
{
  static constexpr Id Lanes = 32;

  Id Count;
  Id Each;

  Shares(Id count, Id least)
    : Count(count)
    , Each(Clamp(count >> 17, least, Max(least, Id{ 256 })))
  {
  }

  ArrayHandleIndex GetItems() const { return ArrayHandleIndex(DivideUp(Count, Each * Lanes) * Lanes); }
  VTKMLIKE_EXEC Id Begin(Id item) const { return item / Lanes * Lanes * Each + item % Lanes; }
  VTKMLIKE_EXEC Id End(Id item) const { return Min(Begin(item) + Lanes * Each, Count); }
};

struct MeasurePoints : MapOnce
{
  using ControlSignature = void(FieldIn, AsPoint<WholeArrayIn>, WholeArrayIn, FieldOut);
  using ExecutionSignature = _4(_1, _2, _3);

  Shares Parts;
  Frame Seen;

  template <typename Points>
  VTKMLIKE_EXEC Extent operator()(Id item, const Points& points, const Portal<UInt8>& omitted) const
  {
    Extent extent;
    Vec3f_64 low(Infinity64());
    Vec3f_64 high(NegativeInfinity64());
    for (Id index = Parts.Begin(item), end = Parts.End(item); index < end; index += Shares::Lanes)
    {
      const Vec3f_64 point = points.Get(index);
      if (!IsOmitted(omitted, index) && AreFinite(point))
      {
        const Vec3f_64 mapped = Seen.Map(point);
        extent.Consider(point, Dot(mapped, mapped));
        low = { Lesser(mapped[0], low[0]), Lesser(mapped[1], low[1]), Lesser(mapped[2], low[2]) };
        high = { Greater(mapped[0], high[0]), Greater(mapped[1], high[1]), Greater(mapped[2], high[2]) };
      }
    }
    // Adding zero turns -0 into 0, so that it does not matter which came first.
    extent.Box = Bounds(low + 0.0, high + 0.0);
    return extent;
  }
};

struct MeasureValues : MapOnce
{
  using ControlSignature = void(FieldIn, AsScalar<WholeArrayIn>, WholeArrayIn, FieldOut);
  using ExecutionSignature = _4(_1, _2, _3);

  Shares Parts;
  Float64 HalfLow;
  Float64 Scale;

  template <typename Values>
  VTKMLIKE_EXEC Spread operator()(Id item, const Values& values, const Portal<UInt8>& omitted) const
  {
    Spread spread;
    for (Id index = Parts.Begin(item), end = Parts.End(item); index < end; index += Shares::Lanes)
    {
      const Float64 value = values.Get(index) + 0.0;
      if (!IsOmitted(omitted, index) && IsFinite(value))
      {
        const Float64 share = Lesser(Greater((value / 2 - HalfLow) * Scale, 0.0), 1.0);
        spread.Values = Range(Lesser(value, spread.Values.Min), Greater(value, spread.Values.Max));
        spread.LeastPositive = Lesser(value > 0 ? value : Infinity64(), spread.LeastPositive);
        spread.Count += 1;
        spread.Sum += share;
        spread.Squares += share * share;
      }
    }
    return spread;
  }
};

struct CollectLabels : MapOnce
{
  using ControlSignature = void(FieldIn, AsScalar<WholeArrayIn>, WholeArrayIn, FieldOut);
  using ExecutionSignature = _4(_1, _2, _3);

  Shares Parts;

  template <typename Values>
  VTKMLIKE_EXEC Labels operator()(Id item, const Values& values, const Portal<UInt8>& omitted) const
  {
    Labels labels;
    Float64 last = Nan64();
    for (Id index = Parts.Begin(item), end = Parts.End(item); index < end && labels.AreFew();
         index += Shares::Lanes)
    {
      const Float64 value = values.Get(index) + 0.0;
      if (value != last && !IsOmitted(omitted, index) && IsFinite(value))
      {
        labels.Add(value);
        last = value;
      }
    }
    return labels;
  }
};

struct JoinSummaries
{
  // One copy, since a reduction calls it in many places.
  template <typename Summary>
  VTKMLIKE_EXEC __attribute__((noinline)) Summary operator()(Summary first, const Summary& second) const
  {
    first.Include(second);
    return first;
  }
};

template <typename Summary, typename Worklet>
Summary RunSurvey(const Worklet& worklet, const UnknownArrayHandle& array, const Omissions& omitted)
{
  if (array.GetNumberOfValues() == 0)
  {
    return {};
  }
  ArrayHandle<Summary> parts;
  Invoke(worklet, worklet.Parts.GetItems(), array, omitted, parts);
  return cont::Algorithm::Reduce(parts, Summary{}, JoinSummaries{});
}

} // namespace

Extent SurveyPoints(const UnknownArrayHandle& points, const Omissions& omitted, const Frame& frame)
{
  return RunSurvey<Extent>(MeasurePoints{ {}, Shares(points.GetNumberOfValues(), 16), frame }, points,
                           omitted);
}

Spread SurveyValues(const UnknownArrayHandle& values, const Omissions& omitted, const Range& range)
{
  const Float64 half = range.Max / 2 - range.Min / 2;
  return RunSurvey<Spread>(
    MeasureValues{ {}, Shares(values.GetNumberOfValues(), 16), range.Min / 2, half > 0 ? 1 / half : 0 },
    values, omitted);
}

Labels SurveyLabels(const UnknownArrayHandle& values, const Omissions& omitted)
{
  return RunSurvey<Labels>(CollectLabels{ {}, Shares(values.GetNumberOfValues(), 1024) }, values, omitted);
}

} // namespace vtkmlike::rendering::internal
