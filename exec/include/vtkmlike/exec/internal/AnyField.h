// Fields and coordinates of any type, read as doubles. A filter is compiled once over these, where a kernel
// for each combination of types would make the library hundreds of megabytes.
#pragma once

#include <vtkmlike/ImagePlacement.h>
#include <vtkmlike/exec/internal/ScalarType.h>
#include <vtkmlike/exec/internal/Unflatten.h>
#include <vtkmlike/internal/Intrinsics.h>

namespace vtkmlike::exec::internal
{

#define VTKMLIKE_SWITCH_ON_SCALAR(type, use)                                                                 \
  switch (type)                                                                                              \
  {                                                                                                          \
    case ScalarType::Int8:                                                                                   \
      return use(Int8{});                                                                                    \
    case ScalarType::UInt8:                                                                                  \
      return use(UInt8{});                                                                                   \
    case ScalarType::Int16:                                                                                  \
      return use(Int16{});                                                                                   \
    case ScalarType::UInt16:                                                                                 \
      return use(UInt16{});                                                                                  \
    case ScalarType::Int32:                                                                                  \
      return use(Int32{});                                                                                   \
    case ScalarType::UInt32:                                                                                 \
      return use(UInt32{});                                                                                  \
    case ScalarType::Int64:                                                                                  \
      return use(Int64{});                                                                                   \
    case ScalarType::UInt64:                                                                                 \
      return use(UInt64{});                                                                                  \
    case ScalarType::Float32:                                                                                \
      return use(Float32{});                                                                                 \
    default:                                                                                                 \
      return use(Float64{});                                                                                 \
  }

/// Calls `use(T{})` with the type's zero.
template <typename Use>
decltype(auto) WithScalar(ScalarType type, Use&& use)
{
  VTKMLIKE_SWITCH_ON_SCALAR(type, use)
}

/// Reads one component of a field of any type.
struct AnyScalars
{
  using ValueType = Float64;

  const char* Data = nullptr;
  /// In bytes.
  Id Stride = 0;
  ScalarType Type = ScalarType::Float32;

  template <typename T>
  VTKMLIKE_INLINE T GetAs(Id index) const
  {
    return *reinterpret_cast<const T*>(Data + index * Stride);
  }

  VTKMLIKE_INLINE Float64 Get(Id index) const
  {
    if (Type == ScalarType::Float32)
    {
      return GetAs<Float32>(index);
    }
    return Type == ScalarType::Float64 ? GetAs<Float64>(index) : Convert(Data + index * Stride, Type);
  }

  /// Calls `use(get)`, where `get(index)` is Get with the branch on the commonest type already taken.
  VTKMLIKE_INLINE auto WithType(const auto& use) const
  {
    if (Type == ScalarType::Float32)
    {
      return use([this](Id index) { return Float64{ GetAs<Float32>(index) }; });
    }
    return use([this](Id index) { return Get(index); });
  }

  /// The values at two indices. They share one branch on the type, so a GPU starts the second load before the
  /// first has arrived.
  VTKMLIKE_INLINE Vec2f_64 GetBoth(Id a, Id b) const
  {
    if (Type == ScalarType::Float32)
    {
      return { GetAs<Float32>(a), GetAs<Float32>(b) };
    }
    return Type == ScalarType::Float64
      ? Vec2f_64(GetAs<Float64>(a), GetAs<Float64>(b))
      : Vec2f_64(Convert(Data + a * Stride, Type), Convert(Data + b * Stride, Type));
  }

  /// Tells a host processor that the value will soon be read.
  VTKMLIKE_INLINE void Prefetch(Id index) const
  {
    vtkmlike::internal::intrinsic::PrefetchOnHost(Data + index * Stride);
  }

private:
  // Not inlined, since a kernel reads fields in many places.
  VTKMLIKE_EXEC __attribute__((noinline)) static Float64 Convert(const char* address, ScalarType type)
  {
    const auto load = [address](auto zero)
    { return static_cast<Float64>(*reinterpret_cast<const decltype(zero)*>(address)); };
    VTKMLIKE_SWITCH_ON_SCALAR(type, load)
  }
};

/// If the values lie side by side and have one of the common types, calls `use(const T*)` and returns true. A
/// GPU can read those in wide loads.
template <typename Use>
bool WithPackedValues(const AnyScalars& values, const Use& use)
{
  const auto tryType = [&]<typename T>(T)
  {
    const bool fits = values.Type == ScalarTypeOf<T> && values.Stride == sizeof(T);
    if (fits)
    {
      use(reinterpret_cast<const T*>(values.Data));
    }
    return fits;
  };
  return tryType(Float32{}) || tryType(Float64{}) || tryType(UInt8{}) || tryType(Int16{}) ||
    tryType(UInt16{});
}

/// A field of three components, or any kind of coordinates. The placement is that of a uniform grid or a
/// turned image.
struct AnyPoints : ImagePlacement
{
  using ValueType = Vec3f_64;

  enum class Kind : UInt8
  {
    Explicit,
    Rectilinear,
    Uniform,
    /// An image whose axes are not those of space.
    Turned
  };

  Kind Layout = Kind::Explicit;
  /// The components, or for a rectilinear grid the axes.
  AnyScalars Axes[3];
  Id3 Dimensions{ 0, 0, 0 };
  /// For a turned image: the index, in its placement, of its first point.
  Id3 First{ 0, 0, 0 };
  /// One of these is set if the points are stored as plain Vecs, which are then read directly.
  const Vec3f_32* Floats = nullptr;
  const Vec3f_64* Doubles = nullptr;

  /// Sets `Floats` or `Doubles`, if `Axes` have that type. The caller must know that the components are
  /// interleaved.
  void NoteInterleaved()
  {
    Floats = Axes[0].Type == ScalarType::Float32 ? reinterpret_cast<const Vec3f_32*>(Axes[0].Data) : nullptr;
    Doubles = Axes[0].Type == ScalarType::Float64 ? reinterpret_cast<const Vec3f_64*>(Axes[0].Data) : nullptr;
  }

  /// Whether it is a uniform or rectilinear grid, where each coordinate depends on one index.
  VTKMLIKE_INLINE bool HasAxes() const { return Layout == Kind::Uniform || Layout == Kind::Rectilinear; }

  /// The coordinate at an index along one axis. It needs HasAxes().
  VTKMLIKE_INLINE Float64 GetAlong(IdComponent axis, Id index) const
  {
    return Layout == Kind::Uniform ? Origin[axis] + Spacing[axis] * static_cast<Float64>(index)
                                   : Axes[axis].Get(index);
  }

  VTKMLIKE_INLINE Vec3f_64 Get(Id index) const
  {
    if (Floats != nullptr || Doubles != nullptr)
    {
      return Floats != nullptr ? Vec3f_64(Floats[index]) : Doubles[index];
    }
    return GetAt(Layout == Kind::Explicit ? Id3(index) : Unflatten(index, Dimensions[0], Dimensions[1]));
  }

  /// Calls `use(get)`, where `get(index)` is Get with the branch on the layout already taken.
  VTKMLIKE_INLINE auto WithType(const auto& use) const
  {
    if (Floats != nullptr)
    {
      return use([this](Id index) { return Vec3f_64(Floats[index]); });
    }
    if (Doubles != nullptr)
    {
      return use([this](Id index) { return Doubles[index]; });
    }
    return use([this](Id index) { return GetSlowly(*this, index); });
  }

  VTKMLIKE_INLINE void Prefetch(Id index) const
  {
    if (Layout == Kind::Explicit)
    {
      Axes[0].Prefetch(index);
    }
  }

  /// Get, but not inlined, for code that would otherwise hold many copies of it.
  VTKMLIKE_EXEC __attribute__((noinline)) static Vec3f_64 GetSlowly(const AnyPoints& points, Id index)
  {
    return points.Get(index);
  }

  /// A grid's point by its (i, j, k). Not for explicit points.
  VTKMLIKE_INLINE Vec3f_64 GetAt(const Id3& place) const
  {
    return Layout == Kind::Turned
      ? Locate(First + place)
      : Vec3f_64(GetAlong(0, place[0]), GetAlong(1, place[1]), GetAlong(2, place[2]));
  }
};

/// An output of floats or doubles, with any number of components.
struct AnyReals
{
  void* Data = nullptr;
  bool IsDouble = false;

  VTKMLIKE_INLINE void Set(Id index, Float64 value) const
  {
    if (IsDouble)
    {
      static_cast<Float64*>(Data)[index] = value;
    }
    else
    {
      static_cast<Float32*>(Data)[index] = static_cast<Float32>(value);
    }
  }

  VTKMLIKE_INLINE void Set(Id index, const Vec3f_64& value) const
  {
    if (IsDouble)
    {
      static_cast<Vec3f_64*>(Data)[index] = value;
    }
    else
    {
      static_cast<Vec3f_32*>(Data)[index] = value;
    }
  }
};

} // namespace vtkmlike::exec::internal
