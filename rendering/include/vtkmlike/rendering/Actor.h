#pragma once

#include <vtkmlike/cont/PartitionedDataSet.h>
#include <vtkmlike/rendering/Mapper.h>

namespace vtkmlike::rendering
{

class Actor;

namespace internal
{

/// What an actor is coloured by: a table, or one colour.
struct Pigment
{
  Pigment() = default;
  Pigment(const cont::ColorTable& table)
    : Table(table)
  {
  }
  Pigment(cont::ColorTable::Preset preset)
    : Table(preset)
  {
  }
  Pigment(const Color& color)
    : Table(Range(0, 1), color.Components, color.Components, ColorSpace::RGB)
    , IsPlain(true)
  {
  }

  cont::ColorTable Table;
  bool IsPlain = false;
};

/// Draws the actors as one, so that translucent ones blend in the order of their depths.
VTKMLIKE_EXPORT void DrawActors(cont::DeviceAdapterId device,
                                const std::vector<Actor>& actors,
                                const Mapper& mapper,
                                const Canvas& canvas,
                                const Camera& camera);
VTKMLIKE_EXPORT Bounds FindBounds(cont::DeviceAdapterId device, const Actor& actor);
VTKMLIKE_EXPORT Range FindScalarRange(cont::DeviceAdapterId device, const Actor& actor);

} // namespace internal

/// Data, and the field and colours that they are shown in. Copies share their settings. A field of several
/// components is shown by its magnitude. The last argument of a constructor is a ColorTable or a Color, and
/// their opacities count.
class VTKMLIKE_EXPORT Actor
{
public:
  /// They throw ErrorBadValue if there is no such field, or it does not fit the points or the cells. Only a
  /// data set brings its ghost marks and normals.
  Actor(const cont::UnknownCellSet& cells,
        const cont::CoordinateSystem& coordinates,
        const cont::Field& field,
        const internal::Pigment& colors = {});
  Actor(const cont::DataSet& data,
        const std::string& coordinates,
        const std::string& field,
        const internal::Pigment& colors = {});
  Actor(const cont::PartitionedDataSet& data,
        const std::string& coordinates,
        const std::string& field,
        const internal::Pigment& colors = {});

  /// The same with each partition's first coordinates.
  Actor(const cont::PartitionedDataSet& data, const std::string& field, const internal::Pigment& colors = {})
    : Actor(data, "", field, colors)
  {
  }
  Actor(const cont::DataSet& data, const std::string& field, const internal::Pigment& colors = {})
    : Actor(data, "", field, colors)
  {
  }

  /// Those of the first partition. They throw ErrorBadValue if there is none.
  const cont::UnknownCellSet& GetCells() const { return GetFirst().GetCellSet(); }
  cont::CoordinateSystem GetCoordinates() const { return GetFirst().GetCoordinateSystem(); }
  const cont::Field& GetScalarField() const
  {
    return GetFirst().GetField(Shared->Field, Shared->Association);
  }
  const cont::ColorTable& GetColorTable() const { return Shared->Colors.Table; }

  /// The values at the ends of the table. By default they are the field's least and greatest finite ones.
  VTKMLIKE_PER_BUILD Range GetScalarRange() const
  {
    return internal::FindScalarRange(internal::GetCallersDevice(), *this);
  }
  void SetScalarRange(const Range& range) { Shared->Values = range; }
  /// The box round the finite points.
  VTKMLIKE_PER_BUILD Bounds GetSpatialBounds() const
  {
    return internal::FindBounds(internal::GetCallersDevice(), *this);
  }

  /// Draws on the canvas, behind or in front of what it holds.
  VTKMLIKE_PER_BUILD void Render(const Mapper& mapper, const Canvas& canvas, const Camera& camera) const
  {
    internal::DrawActors(internal::GetCallersDevice(), std::vector(1, *this), mapper, canvas, camera);
  }

  /// For the library's use.
  struct State
  {
    std::vector<cont::DataSet> Parts;
    std::string Field;
    cont::Field::Association Association = cont::Field::Association::Any;
    internal::Pigment Colors;
    Range Values;
  };
  const State& GetState() const { return *Shared; }

private:
  const cont::DataSet& GetFirst() const;

  std::shared_ptr<State> Shared = std::make_shared<State>();
};

} // namespace vtkmlike::rendering
