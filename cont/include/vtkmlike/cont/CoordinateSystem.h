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

/// The coordinates as Vec3f, for a worklet that cannot be called with doubles.
template <std::same_as<AnyPointsArray> Points>
auto PointsInFloats(const Points& points)
{
  return make_ArrayHandleCast<Vec3f>(points);
}

/// Throws ErrorBadValue unless it is a point field of three components. What uses a CoordinateSystem checks
/// this again, since a reference to its Field can give it any array.
VTKMLIKE_EXPORT void RequireCoordinates(const Field& field);

} // namespace internal

/// The positions of a data set's points: a point Field of three components.
///
/// Any array of three components will do. A uniform grid uses an ArrayHandleUniformPointCoordinatesOf, and a
/// rectilinear grid an ArrayHandleCartesianProduct, of floats or doubles. An image with a direction matrix
/// uses an ArrayHandleImagePointCoordinates.
///
/// A CoordinateSystem can be passed as a worklet's input field, whatever its array. The worklet gets
/// Vec3f_64.
class VTKMLIKE_EXPORT CoordinateSystem : public Field
{
public:
  /// A read-only array of Vec3f_64. A worklet that can be called only with Vec3f gets those.
  using MultiplexerArrayType = internal::AnyPointsArray;

  /// Holds no array.
  CoordinateSystem() = default;

  /// Takes a field as coordinates. Throws ErrorBadValue unless it is a point field of three components.
  CoordinateSystem(const Field& field);

  /// Shares `data`. Throws ErrorBadValue unless it has three components.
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

/// Makes coordinates that copy or borrow a vector's points, by the rules of make_ArrayHandle.
template <typename T>
CoordinateSystem make_CoordinateSystem(std::string name, std::vector<T>& points, CopyFlag copy)
{
  return { std::move(name), make_ArrayHandle(points, copy) };
}

/// Copies a const vector's points, or borrows them for reading only.
template <typename T>
CoordinateSystem make_CoordinateSystem(std::string name, const std::vector<T>& points, CopyFlag copy)
{
  return { std::move(name), make_ArrayHandle(points, copy) };
}

/// Copies or borrows the `count` points at an address.
template <typename T>
CoordinateSystem make_CoordinateSystem(std::string name, T* points, Id count, CopyFlag copy)
{
  return { std::move(name), make_ArrayHandle(points, count, copy) };
}

/// Takes over a temporary vector, whatever the flag says, since borrowing it would dangle.
template <typename T>
CoordinateSystem make_CoordinateSystem(std::string name, std::vector<T>&& points, CopyFlag)
{
  return { std::move(name), make_ArrayHandleMove(std::move(points)) };
}

} // namespace vtkmlike::cont
