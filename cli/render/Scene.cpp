#include "Scene.h"

#include "../Host.h"
#include "../Text.h"
#include "Rasterizer.h"

#include <vtkmlike/cont/Ghosts.h>
#include <vtkmlike/filter/entity_extraction/ExternalFaces.h>
#include <vtkmlike/filter/entity_extraction/GhostCellRemove.h>
#include <vtkmlike/filter/geometry_refinement/Triangulate.h>
#include <vtkmlike/filter/vector_analysis/SurfaceNormals.h>
#include <vtkmlike/internal/CellShapeTable.h>

#include <stdexcept>

namespace vtkmlike::cli::render
{
namespace
{

constexpr const char* PointsName = "points";
constexpr const char* ValuesName = "values";
constexpr const char* NormalsName = "normals";

template <typename T>
std::vector<T> ToVector(const cont::Field& field)
{
  cont::ArrayHandle<T> values;
  cont::ArrayCopyShallowIfPossible(field.GetData(), values);
  const T* const first = values.ReadPortal().GetArray();
  return { first, first + values.GetNumberOfValues() };
}

/// The cells that can be seen, with only the fields that are drawn, under the names above. Duplicates stay
/// for now: they cover the walls between pieces, and smooth the normals along them.
cont::DataSet FindOutside(const cont::DataSet& data, const std::optional<cont::Field>& scalars)
{
  cont::DataSet bare;
  bare.AddCoordinateSystem(PointsName, data.GetCoordinateSystem().GetData());
  if (scalars)
  {
    bare.AddField(ValuesName, scalars->GetAssociation(), scalars->GetData());
  }
  if (data.GetNumberOfCells() == 0)
  {
    return bare;
  }
  bare.SetCellSet(data.GetCellSet());
  if (const cont::ArrayHandle<UInt8> classes = cont::ClassifyCells(data); classes.GetNumberOfValues() > 0)
  {
    bare.SetGhostCellField(classes);
    filter::entity_extraction::GhostCellRemove remove;
    remove.SetTypesToRemove(CellClassification::Hidden);
    bare = remove.Execute(bare);
  }
  for (Id index = 0; index < data.GetNumberOfFields(); ++index)
  {
    if (const cont::Field& field = data.GetField(index); IsNormals(field) && field.IsPointField() &&
        (field.HasRole(cont::Field::Role::Normals) || !bare.HasPointField(NormalsName)))
    {
      bare.AddPointField(NormalsName, field.GetData());
    }
  }
  filter::entity_extraction::ExternalFaces faces;
  faces.SetCompactPoints(true);
  return faces.Execute(bare);
}

/// Says whether the point or cell of an index is to be drawn.
auto IsNormalIn(const cont::ArrayHandle<UInt8>& classes)
{
  return [classes, portal = classes.ReadPortal()](Id index)
  { return portal.GetNumberOfValues() == 0 || portal.Get(index) == 0; };
}

/// Adds the cells of these dimensions. Those of two must be triangles.
void AddCells(Scene& scene, const cont::DataSet& mesh, const Range& dimensions)
{
  const auto isDrawn = IsNormalIn(cont::ClassifyCells(mesh));
  cont::Token token;
  const auto cells = ReadCells(mesh, token);
  const bool hasValues = mesh.HasCellField(ValuesName);
  const std::vector<Float64> values =
    hasValues ? ToVector<Float64>(mesh.GetCellField(ValuesName)) : std::vector<Float64>();
  const auto isPlaced = [&](Id point)
  { return point == NoPoint || AreFinite(scene.Points[static_cast<std::size_t>(point)]); };
  for (Id cell = 0; cell < mesh.GetNumberOfCells(); ++cell)
  {
    const IdComponent dimension = vtkmlike::internal::DimensionOf(cells.GetCellShape(cell).Id);
    const auto ids = cells.GetIndices(cell);
    const IdComponent pieces = dimension == 1 ? ids.GetNumberOfComponents() - 1 : 1;
    for (IdComponent i = 0; dimensions.Contains(dimension) && isDrawn(cell) && i < pieces; ++i)
    {
      const Id3 piece(ids[i], ids[dimension > 0 ? i + 1 : i], dimension == 2 ? ids[2] : NoPoint);
      if (isPlaced(piece[0]) && isPlaced(piece[1]) && isPlaced(piece[2]))
      {
        scene.Pieces.push_back(piece);
        if (hasValues)
        {
          scene.Values.push_back(values[static_cast<std::size_t>(cell)]);
        }
      }
    }
  }
}

void AddMesh(Scene& scene, const cont::DataSet& outside)
{
  AddCells(scene, outside, Range(0, 1));
  AddCells(scene, filter::geometry_refinement::Triangulate().Execute(outside), Range(2, 2));
  scene.AreNormalsGiven = outside.HasPointField(NormalsName);
  filter::vector_analysis::SurfaceNormals normals;
  normals.SetPointNormalsName(NormalsName);
  scene.Normals = ToVector<Vec3f_32>(
    (scene.AreNormalsGiven ? outside : normals.Execute(outside)).GetPointField(NormalsName));
}

void AddCloud(Scene& scene, const cont::DataSet& data)
{
  const auto isDrawn = IsNormalIn(cont::ClassifyPoints(data));
  for (Id point = 0; point < std::ssize(scene.Points); ++point)
  {
    if (isDrawn(point) && AreFinite(scene.Points[static_cast<std::size_t>(point)]))
    {
      scene.Pieces.emplace_back(point, point, NoPoint);
    }
  }
  scene.Normals.assign(scene.Points.size(), Vec3f_32(0));
}

/// Fills in Drawn and ValueRange.
void Survey(Scene& scene)
{
  std::vector<bool> isUsed(scene.Points.size());
  for (const Id3& piece : scene.Pieces)
  {
    for (IdComponent corner = 0; corner < 3 && piece[corner] != NoPoint; ++corner)
    {
      isUsed[static_cast<std::size_t>(piece[corner])] = true;
    }
  }
  for (std::size_t point = 0; point < isUsed.size(); ++point)
  {
    if (isUsed[point])
    {
      scene.Drawn.push_back(scene.Points[point]);
    }
  }
  for (std::size_t i = 0; i < scene.Values.size(); ++i)
  {
    if (IsFinite(scene.Values[i]) && (!scene.AreValuesAtPoints || isUsed[i]))
    {
      scene.ValueRange.Include(scene.Values[i]);
    }
  }
}

} // namespace

bool IsNormals(const cont::Field& field)
{
  return (field.HasRole(cont::Field::Role::Normals) || ToLower(field.GetName()) == NormalsName) &&
    field.GetData().GetNumberOfComponentsFlat() == 3;
}

Scene MakeScene(const cont::DataSet& data, const std::optional<cont::Field>& scalars)
{
  if (data.GetNumberOfPoints() == 0)
  {
    throw std::runtime_error("there is nothing to draw, since it has no points.");
  }
  const cont::DataSet outside = FindOutside(data, scalars);
  Scene scene;
  scene.Points = ToVector<Vec3f_64>(outside.GetCoordinateSystem());
  scene.AreValuesAtPoints = outside.HasPointField(ValuesName);
  if (scene.AreValuesAtPoints)
  {
    scene.Values = ToVector<Float64>(outside.GetPointField(ValuesName));
  }
  data.GetNumberOfCells() > 0 ? AddMesh(scene, outside) : AddCloud(scene, data);
  if (scene.Pieces.empty())
  {
    throw std::runtime_error(
      "there is nothing to draw, since each face, line or vertex is hidden, a duplicate or not finite.");
  }
  Survey(scene);
  return scene;
}

} // namespace vtkmlike::cli::render
