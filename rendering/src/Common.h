// The names that the library's sources share.
#pragma once

#include <vtkmlike/Bounds.h>
#include <vtkmlike/VectorAnalysis.h>
#include <vtkmlike/cont/DataSet.h>
#include <vtkmlike/cont/ErrorBadValue.h>
#include <vtkmlike/cont/internal/ToText.h>

#include <string>

namespace vtkmlike::rendering::internal
{

using cont::ArrayHandle;
using cont::DataSet;
using cont::IdArray;
using cont::UnknownArrayHandle;

template <typename T>
using Portal = typename ArrayHandle<T>::ReadPortalType;

/// A byte for each point or primitive, which is not 0 if that is to be left out. An empty array leaves out
/// none.
using Omissions = ArrayHandle<UInt8>;

VTKMLIKE_INLINE bool IsOmitted(const Portal<UInt8>& omissions, Id index)
{
  return omissions.GetNumberOfValues() > 0 && omissions.Get(index) != 0;
}

template <typename T>
VTKMLIKE_INLINE bool AreFinite(const Vec<T, 3>& v)
{
  return IsFinite(v[0]) && IsFinite(v[1]) && IsFinite(v[2]);
}

VTKMLIKE_INLINE Float64 FindLargest(const Vec3f_64& v)
{
  return Max(Max(Abs(v[0]), Abs(v[1])), Abs(v[2]));
}

/// As Magnitude and Normal, for vectors whose squares would overflow or vanish.
VTKMLIKE_INLINE Float64 LengthOf(const Vec3f_64& v)
{
  const Float64 largest = FindLargest(v);
  return largest > 0 ? largest * Magnitude(v / largest) : largest;
}

VTKMLIKE_INLINE Vec3f_64 DirectionOf(const Vec3f_64& v)
{
  return Normal(v / FindLargest(v));
}

/// Min and Max in one instruction on the host too. They give `b` if either is NaN.
template <typename T>
VTKMLIKE_INLINE T Lesser(T a, T b)
{
  return a < b ? a : b;
}

template <typename T>
VTKMLIKE_INLINE T Greater(T a, T b)
{
  return a > b ? a : b;
}

inline Float64 DiagonalOf(const Bounds& box)
{
  return box.IsNonEmpty() ? LengthOf(box.MaxCorner() - box.MinCorner()) : 0;
}

/// Bit a of `corner` says which end of axis a it is at.
inline Vec3f_64 CornerOf(const Bounds& box, int corner)
{
  return { (corner & 1) != 0 ? box.X.Max : box.X.Min, (corner & 2) != 0 ? box.Y.Max : box.Y.Min,
           (corner & 4) != 0 ? box.Z.Max : box.Z.Min };
}

using cont::internal::ToText;

/// Unless `condition` holds, throws ErrorBadValue: "`what` is `value`; it must be `needed`."
inline void Require(bool condition, const char* what, Float64 value, const char* needed)
{
  if (!condition)
  {
    throw cont::ErrorBadValue(std::string(what) + " is " + ToText(value) + "; it must be " + needed + ".");
  }
}

inline void RequirePositive(const char* what, Float64 value)
{
  Require(value > 0 && IsFinite(value), what, value, "finite and above 0");
}

inline void RequireLineWidth(Float64 pixels)
{
  Require(pixels > 0 && pixels <= 1000, "The line width", pixels, "above 0 and at most 1000 pixels");
}

} // namespace vtkmlike::rendering::internal
