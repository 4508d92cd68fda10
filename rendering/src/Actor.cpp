#include "Figures.h"
#include "Scope.h"
#include "draw/Finish.h"

namespace vtkmlike::rendering
{
namespace internal
{
namespace
{

/// An actor's field gets this name, since it may have none, or that of the coordinates.
constexpr const char* LooseFieldName = "field";

std::vector<DataSet> MakeModels(const Actor& actor, bool keepsVectors)
{
  const Actor::State& state = actor.GetState();
  std::vector<DataSet> models;
  for (const DataSet& part : state.Parts)
  {
    const bool hasField = part.HasField(state.Field, state.Association);
    models.push_back(MakeModel(part, hasField ? &part.GetField(state.Field, state.Association) : nullptr,
                               std::nullopt, keepsVectors));
  }
  return models;
}

Spread SurveyModels(const std::vector<DataSet>& models, const Range& range)
{
  Spread spread;
  for (const DataSet& model : models)
  {
    if (model.HasField(ValuesName))
    {
      spread.Include(SurveyValues(model.GetField(ValuesName).GetData(), FindOmittedValues(model), range));
    }
  }
  return spread;
}

Range ChooseRange(const Actor& actor, const std::vector<DataSet>& models)
{
  const Range given = actor.GetState().Values;
  if (!given.IsNonEmpty())
  {
    return SurveyModels(models, Range(0, 1)).Values;
  }
  Require(IsFinite(given.Min) && IsFinite(given.Max), "An end of the scalar range",
          IsFinite(given.Min) ? given.Max : given.Min, "finite");
  return given;
}

void AddFigures(std::vector<Figure>& figures,
                const Actor& actor,
                Method method,
                const Camera& camera,
                const Projection& projection)
{
  const Pigment& pigment = actor.GetState().Colors;
  const bool isVolume = method.Draws == Method::Volume;
  const std::vector<DataSet> models = MakeModels(actor, method.Draws == Method::Glyphs);
  Figure figure;
  figure.Colors.Table = pigment.Table;
  figure.Colors.Scale = pigment.IsPlain && !isVolume ? Coloring::Plain : Coloring::Linear;
  if (figure.Colors.Scale != Coloring::Plain || method.IsSizedByValue)
  {
    figure.Colors.Values = ChooseRange(actor, models);
  }
  if (isVolume && !pigment.Table.HasOpacity())
  {
    ChooseOpacity(figure.Colors, SurveyModels(models, figure.Colors.Values));
  }
  figure.AreTubesLit = method.IsLit;
  figure.AreFacesLit = method.IsLit =
    method.IsLit && (method.Draws != Method::Surface || camera.GetMode() == Camera::Mode::ThreeD);
  figure.SampleDistance = method.SampleDistance;
  figure.OpacityDistance = method.OpacityDistance;

  const std::size_t first = figures.size();
  const Setting setting{ figure.Colors.Values, projection.ToView.Axes[0], Normal(projection.ToView.Axes[1]) };
  Bounds whole;
  for (const DataSet& model : models)
  {
    Peers alone;
    figures.push_back(figure);
    if (isVolume)
    {
      figures.back().Volume = MakeGrid(model, false, projection.CountPixels(), alone);
      std::ranges::for_each(figures.back().Volume->Corners,
                            [&](const Vec3f_64& corner) { whole.Include(corner); });
    }
    else
    {
      figures.back().Shapes = MakeShapes(model, method, alone, setting);
    }
  }
  // Opacity goes by the size of the whole, however it is cut into partitions.
  for (std::size_t index = first; isVolume && index < figures.size(); ++index)
  {
    figures[index].Volume->Diagonal = DiagonalOf(whole);
  }
}

/// With these coordinates as its first. An empty name leaves its first as they are.
DataSet ChooseCoordinates(const DataSet& data, const std::string& name)
{
  DataSet chosen;
  chosen.AddCoordinateSystem(name.empty() ? data.GetCoordinateSystem() : data.GetCoordinateSystem(name));
  if (data.GetCellSet().IsValid())
  {
    chosen.SetCellSet(data.GetCellSet());
  }
  for (Id index = 0; index < data.GetNumberOfFields(); ++index)
  {
    chosen.AddField(data.GetField(index));
  }
  return chosen;
}

} // namespace

std::vector<Figure> MakeFigures(const std::vector<Actor>& actors,
                                const Mapper& mapper,
                                const Camera& camera,
                                const Projection& projection)
{
  std::vector<Figure> figures;
  for (const Actor& actor : actors)
  {
    AddFigures(figures, actor, mapper.GetMethod(), camera, projection);
  }
  return figures;
}

void DrawActors(cont::DeviceAdapterId device,
                const std::vector<Actor>& actors,
                const Mapper& mapper,
                const Canvas& canvas,
                const Camera& camera)
{
  const Scope scope(device, "rendering::Mapper");
  const Projection projection = Project(camera, canvas);
  const std::vector<Figure> figures = MakeFigures(actors, mapper, camera, projection);
  if (mapper.GetCompositeBackground())
  {
    PutBackgroundBehind(canvas);
  }
  Peers alone;
  Draw(figures, projection, canvas, alone);
}

Bounds FindBounds(cont::DeviceAdapterId device, const Actor& actor)
{
  const Scope scope(device, "Actor::GetSpatialBounds");
  Bounds bounds;
  for (const DataSet& part : actor.GetState().Parts)
  {
    bounds.Include(FindModelBounds(part));
  }
  return bounds;
}

Range FindScalarRange(cont::DeviceAdapterId device, const Actor& actor)
{
  const Scope scope(device, "Actor::GetScalarRange");
  return actor.GetState().Values.IsNonEmpty() ? actor.GetState().Values
                                              : ChooseRange(actor, MakeModels(actor, false));
}

} // namespace internal

Actor::Actor(const cont::UnknownCellSet& cells,
             const cont::CoordinateSystem& coordinates,
             const cont::Field& field,
             const internal::Pigment& colors)
{
  cont::DataSet data;
  data.AddCoordinateSystem(coordinates);
  if (cells.IsValid())
  {
    data.SetCellSet(cells);
  }
  cont::Field named = field;
  if (field.GetName().empty() || field.GetName() == coordinates.GetName())
  {
    named.SetName(data.MakeUnusedName(internal::LooseFieldName, cont::Field::Association::Points));
  }
  if (field.GetData().IsValid() || !colors.IsPlain)
  {
    data.AddField(named);
  }
  Shared->Parts.push_back(data);
  Shared->Field = named.GetName();
  Shared->Association = named.GetAssociation();
  Shared->Colors = colors;
}

Actor::Actor(const cont::DataSet& data,
             const std::string& coordinates,
             const std::string& field,
             const internal::Pigment& colors)
  : Actor(cont::PartitionedDataSet(data), coordinates, field, colors)
{
}

Actor::Actor(const cont::PartitionedDataSet& data,
             const std::string& coordinates,
             const std::string& field,
             const internal::Pigment& colors)
{
  for (const cont::DataSet& part : data)
  {
    if (part.GetNumberOfPoints() > 0)
    {
      Shared->Association = part.GetField(field, Shared->Association).GetAssociation();
      Shared->Parts.push_back(internal::ChooseCoordinates(part, coordinates));
    }
  }
  Shared->Field = field;
  Shared->Colors = colors;
}

const cont::DataSet& Actor::GetFirst() const
{
  if (Shared->Parts.empty())
  {
    throw cont::ErrorBadValue("The actor has no partition with points.");
  }
  return Shared->Parts[0];
}

void Mapper::RenderCells(cont::DeviceAdapterId device,
                         const cont::UnknownCellSet& cells,
                         const cont::CoordinateSystem& coordinates,
                         const cont::Field& field,
                         const cont::ColorTable& table,
                         const Camera& camera,
                         const Range& values) const
{
  if (!Target)
  {
    throw cont::ErrorBadValue("The mapper has no canvas. Call SetCanvas before RenderCells.");
  }
  Actor actor(cells, coordinates, field, table);
  actor.SetScalarRange(values);
  internal::DrawActors(device, std::vector(1, actor), *this, *Target, camera);
}

} // namespace vtkmlike::rendering
