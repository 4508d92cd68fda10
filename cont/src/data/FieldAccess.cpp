#include "CastComponent.h"
#include <vtkmlike/cont/internal/FieldAccess.h>

#include <algorithm>

namespace vtkmlike::cont::internal
{

namespace
{

std::vector<AnyScalars> Prepare(const Destination& destination,
                                const std::vector<ComponentPlace>& places,
                                ScalarType scalar)
{
  std::vector<AnyScalars> components;
  for (const ComponentPlace& place : places)
  {
    const Lease lease = place.Memory.Prepare(Access::Read, destination);
    components.push_back({ static_cast<const char*>(lease.Data) + place.Offset, place.Stride, scalar });
  }
  return components;
}

/// Copies one component. Integers are not taken through a double, which would lose the low bits of large
/// ones.
template <typename T>
struct CastNumber
{
  AnyScalars From;
  T* To;
  Id Step;

  VTKMLIKE_EXEC void operator()(Id index) const
  {
    if (From.Type == ScalarType::Int64 || From.Type == ScalarType::UInt64)
    {
      To[index * Step] = From.Type == ScalarType::Int64 ? static_cast<T>(From.GetAs<Int64>(index))
                                                        : static_cast<T>(From.GetAs<UInt64>(index));
    }
    else if (std::is_integral_v<T> && From.Type < ScalarType::Int64)
    {
      To[index * Step] = static_cast<T>(static_cast<Int64>(From.Get(index)));
    }
    else
    {
      To[index * Step] = static_cast<T>(From.Get(index));
    }
  }
};

struct CopyPoint
{
  AnyPoints From;
  AnyReals To;

  VTKMLIKE_EXEC void operator()(Id index) const { To.Set(index, From.Get(index)); }
};

} // namespace

void CastComponent(Launch& launch, const AnyScalars& from, Id count, ScalarType scalar, void* to, Id step)
{
  exec::internal::WithScalar(scalar,
                             [&](auto zero)
                             {
                               using T = decltype(zero);
                               ForEach(launch, count, CastNumber<T>{ from, static_cast<T*>(to), step });
                             });
}

std::vector<AnyScalars> ReadComponents(Launch& launch, const UnknownArrayHandle& array)
{
  const ErasedArray& erased = array.GetErased();
  AnyPoints points;
  erased.GetAsPoints(points);
  if (points.Layout == AnyPoints::Kind::Explicit || erased.Scalar < ScalarType::Float32)
  {
    return Prepare({ launch.GetDevice(), &launch.GetToken() }, erased.GetPlaces(launch.GetDevice()),
                   erased.Scalar);
  }
  UnknownArrayHandle copy;
  ForEach(launch, array.GetNumberOfValues(),
          CopyPoint{
            ReadPoints(launch, array),
            WriteReals(launch, copy, array.GetNumberOfValues(), 3, erased.Scalar == ScalarType::Float64) });
  return ReadComponents(launch, copy);
}

bool IsAxisAligned(const CellSet& cells, const UnknownArrayHandle& coordinates)
{
  AnyPoints points;
  coordinates.GetErased().GetAsPoints(points);
  const CellData& data = cells.GetData();
  return points.HasAxes() && data.Rank > 0 && !data.IsSelected && data.Points == Squeeze(points.Dimensions);
}

Id3 GetGridExtents(const DataSet& grid, const UnknownArrayHandle& coordinates)
{
  AnyPoints points;
  coordinates.GetErased().GetAsPoints(points);
  const Id3 own = grid.GetCellSet().GetData().Points;
  if (points.Layout != AnyPoints::Kind::Explicit && Squeeze(points.Dimensions) == own)
  {
    return points.Dimensions;
  }
  return grid.GetGridPlace() ? grid.GetGridPlace()->Points : own;
}

AnyPoints ReadPoints(const Destination& destination, const UnknownArrayHandle& array)
{
  AnyPoints points;
  const ErasedArray& erased = array.GetErased();
  const std::vector<ComponentPlace> places = erased.GetAsPoints(points);
  const std::vector<AnyScalars> axes = Prepare(
    destination, points.Layout == AnyPoints::Kind::Explicit ? erased.GetPlaces(destination.Device) : places,
    erased.Scalar);
  std::copy_n(axes.begin(), Min(axes.size(), std::size_t{ 3 }), points.Axes);
  if (erased.GetInterleaved() != nullptr && erased.Components == 3)
  {
    points.NoteInterleaved();
  }
  return points;
}

void* WriteValues(Launch& launch, const UnknownArrayHandle& array, Id count)
{
  const ErasedArray& erased = array.GetErased();
  if (erased.GetInterleaved() == nullptr)
  {
    throw ErrorBadType(launch.GetName() + std::string(": the output must be a stored array."));
  }
  const Id bytes = CountBytes(count, static_cast<std::size_t>(erased.GetValueBytes()));
  return erased.GetInterleaved()
    ->Prepare(Access::Overwrite, { launch.GetDevice(), &launch.GetToken() }, bytes)
    .Data;
}

AnyReals WriteReals(
  Launch& launch, UnknownArrayHandle& array, Id count, IdComponent components, bool isDouble)
{
  array = { {}, isDouble ? ScalarType::Float64 : ScalarType::Float32, components };
  return { WriteValues(launch, array, count), isDouble };
}

UnknownArrayHandle Convert(DeviceAdapterId device,
                           const UnknownArrayHandle& source,
                           const UnknownArrayHandle& target,
                           bool mayShare)
{
  const ErasedArray& from = source.GetErased();
  const ErasedArray& to = target.GetErased();
  if (from.Components != to.Components || to.GetInterleaved() == nullptr)
  {
    throw ErrorBadType("An array of " + source.GetValueTypeName() + " cannot be copied to one of " +
                       target.GetValueTypeName() +
                       (to.GetInterleaved() == nullptr ? " that is not stored." : "."));
  }
  if (from.Scalar == to.Scalar && from.GetInterleaved() != nullptr)
  {
    if (!mayShare)
    {
      to.GetInterleaved()->DeepCopyFrom(*from.GetInterleaved());
    }
    return mayShare ? source : target;
  }

  // Into a new array, since the source may be a view of the target.
  Step launch(device, "ArrayCopy");
  const std::vector<AnyScalars> components = ReadComponents(launch, source);
  const UnknownArrayHandle result = target.NewInstanceBasic();
  void* const data = WriteValues(launch, result, source.GetNumberOfValues());
  for (Id i = 0; i < to.Components && data != nullptr; ++i)
  {
    CastComponent(launch, components[static_cast<std::size_t>(i)], source.GetNumberOfValues(), to.Scalar,
                  static_cast<char*>(data) + i * SizeOf(to.Scalar), to.Components);
  }
  to.GetInterleaved()->MoveFrom(*result.GetErased().GetInterleaved());
  return target;
}

} // namespace vtkmlike::cont::internal
