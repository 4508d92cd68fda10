// Summaries of points and values. They reach the host without a transfer, and can be joined across ranks.
#pragma once

#include "../Common.h"

namespace vtkmlike::rendering::internal
{

/// A map from space: the point less `Origin`, over `Unit`, along each of `Axes`.
struct Frame
{
  Vec3f_64 Origin{ 0, 0, 0 };
  Float64 Unit = 1;
  Vec3f_64 Axes[3]{ { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } };

  VTKMLIKE_INLINE Vec3f_64 Turn(const Vec3f_64& v) const
  {
    return { Dot(Axes[0], v), Dot(Axes[1], v), Dot(Axes[2], v) };
  }
  VTKMLIKE_INLINE Vec3f_64 Map(const Vec3f_64& point) const { return Turn((point - Origin) * (1 / Unit)); }
};

/// Where finite points lie, after a Frame has mapped them.
struct Extent
{
  Bounds Box{};
  /// The point, before the map, that it takes farthest from zero, and the square of that distance.
  Vec3f_64 Farthest{ 0, 0, 0 };
  Float64 Reach = -1;

  VTKMLIKE_INLINE void Consider(const Vec3f_64& point, Float64 reach)
  {
    if (reach > Reach || (reach == Reach && point < Farthest))
    {
      Farthest = point;
      Reach = reach;
    }
  }

  VTKMLIKE_INLINE void Include(const Extent& other)
  {
    Box.Include(other.Box);
    Consider(other.Farthest, other.Reach);
  }
};

/// The range and the moments of finite values. The sums are of their shares of the way through a given range.
struct Spread
{
  Range Values{};
  Float64 LeastPositive = Infinity64();
  Float64 Count = 0;
  Float64 Sum = 0;
  Float64 Squares = 0;

  VTKMLIKE_INLINE void Include(const Spread& other)
  {
    Values.Include(other.Values);
    LeastPositive = Lesser(LeastPositive, other.LeastPositive);
    Count += other.Count;
    Sum += other.Sum;
    Squares += other.Squares;
  }
};

/// The different finite values of a field, in order, if they are few.
struct Labels
{
  static constexpr Int32 Most = 24;

  /// One more than Most if there are more.
  Int32 Count = 0;
  Float64 Values[Most]{};

  VTKMLIKE_INLINE bool AreFew() const { return Count <= Most; }

  /// Where the value is, or would be.
  VTKMLIKE_INLINE Int32 Find(Float64 value) const
  {
    Int32 at = 0;
    while (at < Count && Values[at] < value)
    {
      ++at;
    }
    return at;
  }

  VTKMLIKE_INLINE void Add(Float64 value)
  {
    const Int32 at = AreFew() ? Find(value) : 0;
    if (!AreFew() || (at < Count && Values[at] == value) || ++Count > Most)
    {
      return;
    }
    for (Int32 i = Count - 1; i > at; --i)
    {
      Values[i] = Values[i - 1];
    }
    Values[at] = value;
  }

  VTKMLIKE_INLINE void Include(const Labels& other)
  {
    Count = other.AreFew() ? Count : other.Count;
    for (Int32 i = 0; AreFew() && i < other.Count; ++i)
    {
      Add(other.Values[i]);
    }
  }
};

Extent SurveyPoints(const UnknownArrayHandle& points, const Omissions& omitted, const Frame& frame = {});
Spread SurveyValues(const UnknownArrayHandle& values,
                    const Omissions& omitted,
                    const Range& range = { 0, 1 });
Labels SurveyLabels(const UnknownArrayHandle& values, const Omissions& omitted);

} // namespace vtkmlike::rendering::internal
