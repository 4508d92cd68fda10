#pragma once

#include <vtkmlike/Bounds.h>
#include <vtkmlike/cont/ArrayHandleCast.h>
#include <vtkmlike/cont/Field.h>

namespace vtkmlike::cont
{

namespace internal
{

/// Coordinates as the mapping of an array, whatever their kind.
struct PointsMapping
{
  exec::internal::AnyPoints Points;
  Id Count = 0;
  /// Where each axis starts in its source, in bytes.
  Id3 Offsets{ 0, 0, 0 };

  Id GetNumberOfValues(Id, Id, Id) const { return Count; }

  VTKMLIKE_EXEC_CONT Vec3f_64 Get(Id index, const auto& x, const auto& y, const auto& z) const
  {
    exec::internal::AnyPoints points = Points;
    points.Axes[0].Data = x.GetArray() + Offsets[0];
    points.Axes[1].Data = y.GetArray() + Offsets[1];
    points.Axes[2].Data = z.GetArray() + Offsets[2];
    return points.Get(index);
  }
};

using AnyPointsArray =
  ArrayHandleDerived<PointsMapping, ArrayHandle<char>, ArrayHandle<char>, ArrayHandle<char>>;

/// What a worklet gets if it cannot take them as doubles.
template <std::same_as<AnyPointsArray> Points>
auto PointsInFloats(const Points& points)
{
  return make_ArrayHandleCast<Vec3f>(points);
}

/// Throws ErrorBadValue unless it is a point field of three components. What uses a CoordinateSystem checks
/// this again, since a reference to its Field can give it any array.
VTKMLIKE_EXPORT void RequireCoordinates(const Field& field);

} // namespace internal

/// A point field of three components that places the points. Uniform and rectilinear coordinates are the
/// arrays ArrayHandleUniformPointCoordinatesOf and ArrayHandleCartesianProduct, of floats or doubles. Those
/// of a turned image are an ArrayHandleImagePointCoordinates.
class VTKMLIKE_EXPORT CoordinateSystem : public Field
{
public:
  /// A read-only array of Vec3f_64. A worklet that can be called only with Vec3f gets those.
  using MultiplexerArrayType = internal::AnyPointsArray;

  /// Holds no array.
  CoordinateSystem() = default;

  /// They throw ErrorBadValue unless it is a point field of three components.
  CoordinateSystem(const Field& field);
  CoordinateSystem(std::string name, const UnknownArrayHandle& data)
    : CoordinateSystem(make_FieldPoint(std::move(name), data))
  {
  }

  /// Uniform coordinates. Throws ErrorBadValue if an extent is negative or their product overflows.
  CoordinateSystem(std::string name, const Id3& dimensions, const Vec3f& origin = 0, const Vec3f& spacing = 1)
    : CoordinateSystem(std::move(name), ArrayHandleUniformPointCoordinates(dimensions, origin, spacing))
  {
  }

  /// Shares `data` in place of the present array. Throws ErrorBadValue unless it has three components.
  void SetData(const UnknownArrayHandle& data)
  {
    Field::SetData(CoordinateSystem(GetName(), data).GetData());
  }

  /// The array's length, or 0 if there is none.
  Id GetNumberOfPoints() const { return GetNumberOfValues(); }

  /// Coordinates of any kind as one type of array, for a worklet. It shares their memory.
  MultiplexerArrayType GetDataAsMultiplexer() const;

  /// The box around the points. It is computed at each call, on the default device. Throws ErrorBadValue if
  /// there is no array.
  VTKMLIKE_PER_BUILD Bounds GetBounds() const
  {
    Range ranges[3];
    internal::RequireCoordinates(*this);
    GetRange(ranges);
    return { ranges[0], ranges[1], ranges[2] };
  }

  /// The same, as an array of its three ranges.
  VTKMLIKE_PER_BUILD ArrayHandle<Range> GetRangeAsArrayHandle() const { return GetRange(); }

  /// For the library's use. A worklet gets the points as Vec3f_64.
  static constexpr bool IsStandIn = true;
  void PassToWorklet(const auto& use) const { use(GetDataAsMultiplexer()); }
};

/// Copies or borrows a vector's points.
template <typename T>
CoordinateSystem make_CoordinateSystem(std::string name, std::vector<T>& points, CopyFlag copy)
{
  return { std::move(name), make_ArrayHandle(points, copy) };
}

/// A borrowed vector that is const is never written.
template <typename T>
CoordinateSystem make_CoordinateSystem(std::string name, const std::vector<T>& points, CopyFlag copy)
{
  return { std::move(name), make_ArrayHandle(points, copy) };
}

/// The same for `count` points at an address.
template <typename T>
CoordinateSystem make_CoordinateSystem(std::string name, T* points, Id count, CopyFlag copy)
{
  return { std::move(name), make_ArrayHandle(points, count, copy) };
}

/// A temporary vector is always taken over, since borrowing it would dangle.
template <typename T>
CoordinateSystem make_CoordinateSystem(std::string name, std::vector<T>&& points, CopyFlag)
{
  return { std::move(name), make_ArrayHandleMove(std::move(points)) };
}

} // namespace vtkmlike::cont
