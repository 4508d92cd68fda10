// A grid numbers its points with x fastest, but in an array of C order z is. Filters would gather such a
// field each time that they read it. An image whose first and last axes have changed places needs no
// gathering.
#include "Binding.h"

#include <vtkmlike/cont/internal/DataSetBuilder.h>

namespace vtkmlike::python
{
namespace
{

using cont::internal::ComponentPlace;
using cont::internal::StridedPlace;

/// The coordinates of an image with exchanged axes, as floats. They are computed in doubles, but the results
/// of filters must have the type of the original image's coordinates.
class TurnedFloats final : public cont::internal::ErasedArray
{
public:
  explicit TurnedFloats(const UnknownArrayHandle& doubles)
    : ErasedArray(cont::ScalarType::Float32, 3)
    , Doubles(doubles)
  {
  }

  Id GetNumberOfValues() const override { return Doubles.GetNumberOfValues(); }
  std::optional<StridedPlace> FindStrided() const override { return std::nullopt; }
  void ReleaseResourcesExecution() const override {}

  std::vector<ComponentPlace> GetAsPoints(exec::internal::AnyPoints& points) const override
  {
    return Doubles.GetErased().GetAsPoints(points);
  }

  std::vector<ComponentPlace> FindPlaces(cont::DeviceAdapterId device,
                                         cont::internal::ComponentRange wanted) const override
  {
    const cont::internal::PlaceSteps steps{ device.IsValueValid() ? device : cont::internal::GetHostDevice(),
                                            Scalar };
    std::vector<ComponentPlace> places = Doubles.GetErased().FindPlaces(steps.Device, wanted);
    for (ComponentPlace& place : places)
    {
      place = steps.Cast(place, cont::ScalarType::Float64, GetNumberOfValues());
    }
    return places;
  }

private:
  UnknownArrayHandle Doubles;
};

/// The values in the order of their memory, if that is C order without gaps. Otherwise no array.
UnknownArrayHandle FlattenCOrder(const UnknownArrayHandle& array)
{
  const std::optional<StridedPlace> place = array.GetErased().FindStrided();
  const IdComponent components = array.GetNumberOfComponents();
  if (!place || place->Rank != 3 || place->ComponentStride != 1 || place->Layout.Offset != 0)
  {
    return {};
  }
  Id stride = components;
  for (IdComponent axis = 2; axis >= 0; --axis)
  {
    if (place->Layout.Extents[axis] > 1 && place->Layout.Strides[axis] != stride)
    {
      return {};
    }
    stride *= place->Layout.Extents[axis];
  }
  const cont::ScalarType scalar = array.GetErased().Scalar;
  if (place->Memory.GetNumberOfBytes() != stride * cont::internal::SizeOf(scalar))
  {
    return {};
  }
  return { place->Memory, scalar, components };
}

/// The same for coordinates, which may be those of an image.
UnknownArrayHandle TurnPoints(const UnknownArrayHandle& coordinates, const Id3& turnedSize)
{
  using Kind = exec::internal::AnyPoints::Kind;
  exec::internal::AnyPoints points;
  coordinates.GetErased().GetAsPoints(points);
  if (points.Layout != Kind::Uniform && points.Layout != Kind::Turned)
  {
    return FlattenCOrder(coordinates);
  }
  ImagePlacement place = static_cast<const ImagePlacement&>(points);
  place.Origin = points.GetAt(Id3(0));
  std::swap(place.Spacing[0], place.Spacing[2]);
  std::swap(place.Directions[0], place.Directions[2]);
  UnknownArrayHandle doubles = cont::ArrayHandleImagePointCoordinates(turnedSize, place);
  if (coordinates.IsBaseComponentType<Float64>())
  {
    return doubles;
  }
  return UnknownArrayHandle(std::make_shared<TurnedFloats>(doubles));
}

} // namespace

DataSet InMemoryOrder(const DataSet& data)
{
  const cont::internal::CellData& cells = data.GetCellSet().GetData();
  if (cells.Rank != 3 || cells.IsSelected)
  {
    return data;
  }
  const Id3 size(cells.Points[2], cells.Points[1], cells.Points[0]);
  const std::string& name = data.GetCoordinateSystemName();
  const UnknownArrayHandle points = TurnPoints(data.GetCoordinateSystem().GetData(), size);
  if (!points.IsValid())
  {
    return data;
  }
  DataSet turned = cont::internal::MakeGrid(size, name, points);
  bool isWorthwhile = points.GetErased().GetInterleaved() != nullptr;
  for (Id index = 0; index < data.GetNumberOfFields(); ++index)
  {
    Field field = data.GetField(index);
    if (field.IsPointField() && field.GetName() == name)
    {
      continue;
    }
    if (field.IsPointField() || field.IsCellField())
    {
      field.SetData(FlattenCOrder(field.GetData()));
      isWorthwhile = true;
    }
    if (!field.GetData().IsValid())
    {
      return data;
    }
    turned.AddField(field);
  }
  return isWorthwhile ? turned : data;
}

} // namespace vtkmlike::python
