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

/// A data set in a Scene, with the field and the colours that it is shown in.
///
/// Copies share their settings. A field of several components is shown by its magnitude. The last argument of
/// each constructor is a cont::ColorTable, one of its presets or a Color, whose opacities count; the default
/// is Viridis. The constructors throw ErrorBadValue if there is no such field, or it does not fit the points
/// or the cells.
class VTKMLIKE_EXPORT Actor
{
public:
  /// From the parts of a data set. Such an actor has no ghost marks and no normals.
  Actor(const cont::UnknownCellSet& cells,
        const cont::CoordinateSystem& coordinates,
        const cont::Field& field,
        const internal::Pigment& colors = {});
  /// From a data set, with the names of its coordinate system and its field.
  Actor(const cont::DataSet& data,
        const std::string& coordinates,
        const std::string& field,
        const internal::Pigment& colors = {});
  /// The same for all partitions, which share one range of colours.
  Actor(const cont::PartitionedDataSet& data,
        const std::string& coordinates,
        const std::string& field,
        const internal::Pigment& colors = {});

  /// From partitions, each with its first coordinate system.
  Actor(const cont::PartitionedDataSet& data, const std::string& field, const internal::Pigment& colors = {})
    : Actor(data, "", field, colors)
  {
  }
  /// From a data set, with its first coordinate system.
  Actor(const cont::DataSet& data, const std::string& field, const internal::Pigment& colors = {})
    : Actor(data, "", field, colors)
  {
  }

  /// The cells of the first partition. This and the next two throw ErrorBadValue if no partition has points.
  const cont::UnknownCellSet& GetCells() const { return GetFirst().GetCellSet(); }
  cont::CoordinateSystem GetCoordinates() const { return GetFirst().GetCoordinateSystem(); }
  const cont::Field& GetScalarField() const
  {
    return GetFirst().GetField(Shared->Field, Shared->Association);
  }
  const cont::ColorTable& GetColorTable() const { return Shared->Colors.Table; }

  VTKMLIKE_PER_BUILD Range GetScalarRange() const
  {
    return internal::FindScalarRange(internal::GetCallersDevice(), *this);
  }
  /// The values at the ends of the table. By default they are the field's least and greatest finite ones.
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
