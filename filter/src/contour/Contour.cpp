#include "../Join.h"
#include "../Labels.h"
#include "../TypedBound.h"
#include "../vector_analysis/PointNormals.h"
#include "../volume/Volume.h"
#include "Caps.h"
#include <vtkmlike/cont/ArrayHandlePermutation.h>
#include <vtkmlike/cont/Ghosts.h>
#include <vtkmlike/filter/contour/Contour.h>

namespace vtkmlike::filter::contour
{

using namespace filter::internal;

namespace
{

struct TurnRound : WorkletMapField
{
  using ControlSignature = void(FieldInOut);

  // Subtracting from zero gives no negative zeros.
  VTKMLIKE_EXEC void operator()(Vec3f_32& normal) const { normal = 0.0F - normal; }
};

/// Whether an edge of a grid may have an end on one of its faces.
struct IsNearFace : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, FieldOut);
  Id3 Points;

  VTKMLIKE_EXEC void operator()(const EdgePoint& edge, UInt8& isNear) const
  {
    const Id3 place = Unflatten(edge.From, Points[0], Points[1]);
    const Id3 room = Min(place, Points - 2 - place);
    isNear = Min(Min(room[0], room[1]), room[2]) <= 0;
  }
};

/// Names an edge by the points of a slab. One with no end on the shared face gets the same id for both.
struct EdgeInSlab : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, FieldOut);
  Id3 Points;
  IdComponent Axis;
  Id Layer;
  Id3 Start;
  Id3 Strides;

  VTKMLIKE_EXEC void operator()(const EdgePoint& edge, EdgePoint& moved) const
  {
    const Id3 from = Unflatten(edge.From, Points[0], Points[1]);
    const Id3 to = Unflatten(edge.To, Points[0], Points[1]);
    const bool touches = from[Axis] == Layer || to[Axis] == Layer;
    moved = { touches ? Dot(from - Start, Strides) : 0, touches ? Dot(to - Start, Strides) : 0, edge.Weight };
  }
};

struct ReplaceNormal : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn moved, FieldIn better, FieldInOut);

  VTKMLIKE_EXEC void operator()(const EdgePoint& moved, const Vec3f_32& better, Vec3f_32& normal) const
  {
    normal = moved.From != moved.To ? better : normal;
  }
};

/// In a piece of a grid, replaces the normals that came from one side of a shared face.
void MendNormals(const Id3& points,
                 const ArrayHandle<EdgePoint>& edges,
                 const ArrayHandle<Vec3f_32>& normals,
                 const std::vector<Peers::Slab>& slabs,
                 const auto& describe)
{
  const ArrayHandle<Id> chosen = FindWhere(IsNearFace{ {}, points }, edges);
  for (const auto& [axis, layer, start, data] : slabs)
  {
    const CutInput slab = describe(data, cont::ClassifyCells(data));
    const EdgeInSlab move{ {}, points, axis, layer, start, DenseStrides(slab.Cells.GetData().Points) };
    const ArrayHandle<EdgePoint> moved = Compute<EdgePoint>(move, make_ArrayHandlePermutation(chosen, edges));
    Invoke(ReplaceNormal{}, moved, FindNormals(slab, moved), make_ArrayHandlePermutation(chosen, normals));
  }
}

cont::Field WithData(cont::Field field, const UnknownArrayHandle& values)
{
  field.SetData(values);
  return field;
}

} // namespace

void AbstractContour::SetIsoValue(Id index, const ExactNumber& value)
{
  if (index >= GetNumberOfIsoValues())
  {
    // Adding 1 to the largest Id would overflow. The count is refused as too large either way.
    SetNumberOfIsoValues(Min(index, AnyNumber - 1) + 1);
  }
  GetIsoValue(index);
  IsoValues[static_cast<std::size_t>(index)] = value;
}

void AbstractContour::SetNumberOfIsoValues(Id count)
{
  IsoValues.resize(static_cast<std::size_t>(cont::internal::CountBytes(count, 1)), 0);
}

Float64 AbstractContour::GetIsoValue(Id index) const
{
  if (index < 0 || index >= GetNumberOfIsoValues())
  {
    cont::internal::ThrowBadValue("There is no iso value {} among {}.", { index, GetNumberOfIsoValues() });
  }
  return IsoValues[static_cast<std::size_t>(index)].GetNearest();
}

DataSet AbstractContour::ChooseCells(const DataSet& input) const
{
  const DataSet mesh = WithoutConcave(input, GetCoordinates(input));
  switch (InputCellDimension)
  {
    case ContourDimension::Polyhedra:
      return KeepDimension(mesh, 3);
    case ContourDimension::Polygons:
      return KeepDimension(mesh, 2);
    case ContourDimension::Lines:
      return KeepDimension(mesh, 1);
    default:
      return mesh;
  }
}

DataSet AbstractContour::DoExecute(const DataSet& input)
{
  const DataSet mesh = ChooseCells(input);
  if (InputCellDimension != ContourDimension::Auto)
  {
    return CutCells(mesh);
  }
  const int dimensions = FindDimensions(mesh.GetCellSet());
  std::optional<DataSet> result;
  for (IdComponent dimension = 3; dimension > 0; --dimension)
  {
    if ((dimensions >> dimension & 1) != 0 && (!result || result->GetNumberOfCells() == 0))
    {
      result = CutCells(KeepDimension(mesh, dimension));
    }
  }
  return result ? *result : CutCells(mesh);
}

int AbstractContour::FindDimensionsToCut(const DataSet& input) const
{
  if (IsoValues.empty())
  {
    throw cont::ErrorFilterExecution("A contour needs SetIsoValue.");
  }
  const int dimensions = FindDimensions(input.GetCellSet());
  return dimensions != 0 ? dimensions : SolidsBit;
}

bool AbstractContour::HasNormals(int dimensions) const
{
  return GenerateNormals && (dimensions & SolidsBit) != 0;
}

Cut AbstractContour::Cross(const DataSet& input,
                           const CutInput& level,
                           int dimensions,
                           bool isToBeCapped) const
{
  // A grid's surface gets its coordinates as it is made. Most of its maps are then often not needed.
  const std::string& name = input.GetCoordinateSystemName(GetActiveCoordinateSystemIndex());
  const AnyPoints grid = DescribePoints(level.Coordinates);
  const bool isDirect = !isToBeCapped && MergeDuplicatePoints && IsVolume(level.Cells) &&
    grid.Layout != AnyPoints::Kind::Explicit && grid.Dimensions == level.Cells.GetData().Points &&
    IsPassed(input, input.GetPointField(name));
  Needs needs{ isToBeCapped || NeedsSources(*this, input),
               !isDirect || (HasNormals(dimensions) && !ComputeFastNormals) || AddInterpolationEdgeIds,
               isDirect };
  for (IdComponent index = 0; index < input.GetNumberOfFields(); ++index)
  {
    const cont::Field& field = input.GetField(index);
    needs.Edges |= field.IsPointField() && IsPassed(input, field) && field.GetName() != name;
  }
  return Prune(level, IsVolume(level.Cells) ? ContourVolume(level, needs) : ContourCells(level, dimensions));
}

DataSet AbstractContour::CreateSurface(const DataSet& input, Cut& cut, bool hasOwnPoints) const
{
  if (!MergeDuplicatePoints)
  {
    IdArray& ids = cut.Cells.Data.Connectivity;
    const ArrayHandle<Id> listed = ids.AsWide();
    cut.Points = PickPoints(cut, listed);
    if (cut.Coordinates.IsValid())
    {
      cut.Coordinates = Gather(cut.Coordinates, listed);
    }
    ids = IdArray::UpTo(cut.Points.GetNumberOfValues());
    ids.Allocate(cut.Points.GetNumberOfValues());
    Invoke(Append{ {}, 0 }, ArrayHandleIndex(ids.GetNumberOfValues()), ids);
  }
  const MapFields maps{ cut.Cells.Sources, {}, cut.Points };
  const cont::CellSet cells = cut.Cells.Over(cut.CountPoints());
  DataSet surface = cut.Coordinates.IsValid()
    ? CreateResultCoordinateSystem(
        input, cells, { input.GetCoordinateSystemName(GetActiveCoordinateSystemIndex()), cut.Coordinates },
        maps)
    : CreateResult(input, cells, maps);
  if (AddInterpolationEdgeIds)
  {
    const ArrayHandle<Id2> ends = hasOwnPoints ? ListEnds(cut.Points) : ArrayHandle<Id2>();
    if (!hasOwnPoints)
    {
      ends.AllocateAndFill(cut.CountPoints(), Id2(-1));
    }
    AddNewField(surface, AsLabels(cont::make_FieldPoint("edgeIds", ends)));
  }
  return surface;
}

void AbstractContour::AddNormals(DataSet& surface, const ArrayHandle<Vec3f_32>& normals) const
{
  if (FlipNormals && !ComputeFastNormals)
  {
    Invoke(TurnRound{}, normals);
  }
  cont::Field field = cont::make_FieldPoint(
    IsNormalNameChosen ? NormalArrayName : surface.MakeUnusedName(NormalArrayName, Association::Points),
    normals);
  field.SetRole(cont::Field::Role::Normals);
  surface.AddField(field);
}

DataSet Contour::CutCells(const DataSet& mesh) const
{
  const cont::Field& field = RequireField(mesh, Association::Points, 1);
  const auto isWide = [&](const ExactNumber& value) {
    return TypedBound(value, field.GetData().GetErased().Scalar).IsWide && Abs(value.GetNearest()) >= 0x1p53;
  };
  const bool stores = StoreIsoValues && IsPassed(mesh, field) && !field.IsLabel() &&
    std::ranges::none_of(GetExactIsoValues(), isWide);
  const ArrayHandle<UInt8> classes = cont::ClassifyCells(mesh);
  const int dimensions = FindDimensionsToCut(mesh);
  const bool isCapped = Caps != ContourCaps::None && (dimensions & SolidsBit) != 0;
  const bool passesPoints =
    IsPassed(mesh, mesh.GetPointField(mesh.GetCoordinateSystemName(GetActiveCoordinateSystemIndex())));

  std::optional<MadeCells> outerFaces;
  std::vector<DataSet> surfaces;
  for (const ExactNumber& value : GetExactIsoValues())
  {
    const auto describe = [&](const DataSet& data, const ArrayHandle<UInt8>& kinds)
    {
      CutInput level = AtLevel(data, GetCoordinates(data),
                               RequireField(data, Association::Points, 1).GetData(), value, kinds);
      level.Flips = GetFlipNormals();
      return level;
    };
    const CutInput level = describe(mesh, classes);
    Cut cut = Cross(mesh, level, dimensions, isCapped);
    Id caps = 0;
    if (isCapped)
    {
      if (!outerFaces)
      {
        outerFaces = FindOuterFaces(level, cut.HasNan);
      }
      caps = AddCaps(level, *outerFaces, Caps == ContourCaps::Above, cut);
      if (passesPoints)
      {
        cut.Coordinates = PlaceApart(level.Coordinates, cut.Points);
      }
    }
    surfaces.push_back(CreateSurface(mesh, cut));
    const auto findPoints = [&]
    { return cut.Coordinates.IsValid() ? cut.Coordinates : Interpolate(level.Coordinates, cut.Points); };
    if (stores && caps > 0)
    {
      surfaces.back().AddField(
        WithData(field, FindExactValues(field.GetData(), cut.Points, value.GetNearest())));
    }
    else if (stores)
    {
      const ArrayHandle<Float64> exact;
      exact.AllocateAndFill(cut.CountPoints(), value.GetNearest());
      surfaces.back().AddField(WithData(field, exact));
    }
    if (HasNormals(dimensions) && HasFastNormals())
    {
      AddNormals(surfaces.back(), FindPointNormals(surfaces.back().GetCellSet(), findPoints()));
    }
    else if (HasNormals(dimensions) && caps > 0)
    {
      AddNormals(surfaces.back(), FindCappedNormals(level, cut, caps, findPoints()));
    }
    else if (HasNormals(dimensions))
    {
      const ArrayHandle<Vec3f_32> normals = FindNormals(level, cut.Points);
      if (!GetPeers().Slabs.empty())
      {
        MendNormals(level.Cells.GetData().Points, cut.Points, normals, GetPeers().Slabs, describe);
      }
      AddNormals(surfaces.back(), normals);
    }
  }
  return JoinDataSets(std::move(surfaces));
}

} // namespace vtkmlike::filter::contour
