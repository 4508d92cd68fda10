#include "../Join.h"
#include "../TypedBound.h"
#include "Normals.h"
#include <vtkmlike/cont/ArrayHandlePermutation.h>
#include <vtkmlike/cont/Ghosts.h>
#include <vtkmlike/filter/contour/Contour.h>

namespace vtkmlike::filter::contour
{

using namespace filter::internal;

namespace
{

struct TurnRound
{
  // Subtracting from zero gives no negative zeros.
  VTKMLIKE_EXEC Vec3f_32 operator()(const Vec3f_32& normal) const { return 0.0F - normal; }
};

/// Whether an edge of a grid may have an end on one of its faces.
struct IsNearFace
{
  const EdgePoint* Edges;
  Id3 Points;

  VTKMLIKE_EXEC UInt8 operator()(Id index) const
  {
    const Id3 place = Unflatten(Edges[index].From, Points[0], Points[1]);
    const Id3 room = Min(place, Points - 2 - place);
    return Min(Min(room[0], room[1]), room[2]) <= 0;
  }
};

/// Names an edge by the points of a slab. One with no end on the shared face gets the same id for both.
struct EdgeInSlab
{
  const EdgePoint* Edges;
  const Id* Chosen;
  Id3 Points;
  IdComponent Axis;
  Id Layer;
  Id3 Start;
  Id3 Strides;

  VTKMLIKE_EXEC EdgePoint operator()(Id index) const
  {
    const EdgePoint edge = Edges[Chosen[index]];
    const Id3 from = Unflatten(edge.From, Points[0], Points[1]);
    const Id3 to = Unflatten(edge.To, Points[0], Points[1]);
    const bool touches = from[Axis] == Layer || to[Axis] == Layer;
    return { touches ? Dot(from - Start, Strides) : 0, touches ? Dot(to - Start, Strides) : 0, edge.Weight };
  }
};

struct ReplaceNormal
{
  const EdgePoint* Edges;
  const Id* Chosen;
  const Vec3f_32* Better;
  Vec3f_32* Normals;

  VTKMLIKE_EXEC void operator()(Id index) const
  {
    if (Edges[index].From != Edges[index].To)
    {
      Normals[Chosen[index]] = Better[index];
    }
  }
};

/// In a piece of a grid, replaces the normals that came from one side of a shared face.
void MendNormals(Launch& launch,
                 const Id3& points,
                 const ArrayHandle<EdgePoint>& edges,
                 const ArrayHandle<Vec3f_32>& normals,
                 const std::vector<Peers::Slab>& slabs,
                 const auto& describe)
{
  const EdgePoint* const all = Read(launch, edges);
  const ArrayHandle<Id> chosen =
    FindFlagged(launch, Tabulate(launch, edges.GetNumberOfValues(), IsNearFace{ all, points }));
  const Id count = chosen.GetNumberOfValues();
  for (const auto& [axis, layer, start, data] : slabs)
  {
    const CutInput slab = describe(data);
    const ArrayHandle<EdgePoint> moved =
      Tabulate(launch, count,
               EdgeInSlab{ all, Read(launch, chosen), points, axis, layer, start,
                           DenseStrides(slab.Cells.GetData().Points) });
    ForEach(launch, count,
            ReplaceNormal{ Read(launch, moved), Read(launch, chosen),
                           Read(launch, FindNormals(launch, slab, moved)),
                           ToUpdate(launch, normals).GetArray() });
  }
}

} // namespace

void AbstractContour::SetIsoValue(Id index, const ExactNumber& value)
{
  if (index == GetNumberOfIsoValues())
  {
    IsoValues.push_back(value);
  }
  GetIsoValue(index);
  IsoValues[static_cast<std::size_t>(index)] = value;
}

void AbstractContour::SetNumberOfIsoValues(Id count)
{
  IsoValues.resize(static_cast<std::size_t>(CountBytes(count, 1)), 0);
}

Float64 AbstractContour::GetIsoValue(Id index) const
{
  if (index < 0 || index >= GetNumberOfIsoValues())
  {
    ThrowBadValue("There is no iso value {} among {}.", { index, GetNumberOfIsoValues() });
  }
  return IsoValues[static_cast<std::size_t>(index)].GetNearest();
}

int AbstractContour::FindDimensionsToCut(const DataSet& input) const
{
  if (IsoValues.empty())
  {
    throw cont::ErrorFilterExecution("A contour needs SetIsoValue.");
  }
  FilterLaunch launch("Contour");
  const int dimensions = FindDimensions(launch, input.GetCellSet());
  return dimensions != 0 ? dimensions : SolidsBit;
}

bool AbstractContour::HasNormals(int dimensions) const
{
  return GenerateNormals && (dimensions & SolidsBit) != 0;
}

Cut AbstractContour::Cross(const DataSet& input, const CutInput& level, int dimensions) const
{
  // A grid's surface gets its coordinates as it is made. Most of its maps are then often not needed.
  const std::string& name = input.GetCoordinateSystemName(GetActiveCoordinateSystemIndex());
  const bool isDirect = MergeDuplicatePoints && IsVolume(level.Cells) &&
    IsAxisAligned(level.Cells, level.Coordinates) && IsPassed(input, input.GetPointField(name));
  Needs needs{ NeedsSources(*this, input), !isDirect || HasNormals(dimensions), isDirect };
  for (IdComponent index = 0; index < input.GetNumberOfFields(); ++index)
  {
    const cont::Field& field = input.GetField(index);
    needs.Edges |= field.IsPointField() && IsPassed(input, field) && field.GetName() != name;
  }
  return Prune(level, IsVolume(level.Cells) ? ContourVolume(level, needs) : ContourCells(level, dimensions));
}

DataSet AbstractContour::CreateSurface(const DataSet& input, Cut& cut) const
{
  FilterLaunch launch("Contour");
  if (!MergeDuplicatePoints)
  {
    const ArrayHandle<EdgePoint> each;
    Copy(launch, make_ArrayHandlePermutation(cut.Cells.Data.Connectivity, cut.Points), each);
    cut.Points = each;
    cut.Cells.Data.Connectivity = Tabulate(launch, each.GetNumberOfValues(), Identity{});
  }
  const MapFields maps{ launch, cut.Cells.Sources, {}, cut.Points };
  const cont::CellSet cells = cut.Cells.Over(cut.CountPoints());
  return cut.Coordinates.IsValid()
    ? CreateResultCoordinateSystem(
        input, cells, { input.GetCoordinateSystemName(GetActiveCoordinateSystemIndex()), cut.Coordinates },
        maps)
    : CreateResult(input, cells, maps);
}

void AbstractContour::AddNormals(DataSet& surface, const ArrayHandle<Vec3f_32>& normals) const
{
  if (FlipNormals)
  {
    FilterLaunch launch("Contour");
    Map(launch, TurnRound{}, normals, normals);
  }
  cont::Field field = cont::make_FieldPoint(
    IsNormalNameChosen ? NormalArrayName : surface.MakeUnusedName(NormalArrayName, Association::Points),
    normals);
  field.SetRole(cont::Field::Role::Normals);
  surface.AddField(field);
}

DataSet Contour::DoExecute(const DataSet& input)
{
  cont::Field field = RequireField(input, Association::Points, 1);
  const auto isWide = [&](const ExactNumber& value) {
    return TypedBound(value, field.GetData().GetErased().Scalar).IsWide && Abs(value.GetNearest()) >= 0x1p53;
  };
  const bool stores = StoreIsoValues && IsPassed(input, field) && !field.IsLabel() &&
    std::ranges::none_of(GetExactIsoValues(), isWide);
  const DataSet mesh = WithoutConcave(input, GetCoordinates(input));
  const ArrayHandle<UInt8> classes = cont::ClassifyCells(mesh);
  const int dimensions = FindDimensionsToCut(mesh);

  FilterLaunch launch("Contour");
  const auto readValues = [&](const DataSet& data)
  { return ReadComponents(launch, RequireField(data, Association::Points, 1).GetData())[0]; };
  const AnyScalars values = readValues(mesh);
  std::vector<DataSet> surfaces;
  for (const ExactNumber& value : GetExactIsoValues())
  {
    Phase comparing(launch);
    const auto describe = [&](const DataSet& data) -> CutInput
    {
      const bool isMesh = &data == &mesh;
      const Crossing crossing =
        FindCrossing(comparing, isMesh ? values : readValues(data), data.GetNumberOfPoints(), value);
      return { data.GetCellSet(),
               GetCoordinates(data),
               crossing.Values,
               crossing.Level,
               isMesh ? classes : cont::ClassifyCells(data),
               GetFlipNormals() };
    };
    const CutInput level = describe(mesh);
    Cut cut = Cross(mesh, level, dimensions);
    surfaces.push_back(CreateSurface(mesh, cut));
    if (stores)
    {
      const ArrayHandle<Float64> exact;
      exact.AllocateAndFill(cut.CountPoints(), value.GetNearest());
      field.SetData(exact);
      surfaces.back().AddField(field);
    }
    if (HasNormals(dimensions))
    {
      FilterLaunch step("Contour");
      const ArrayHandle<Vec3f_32> normals = FindNormals(step, level, cut.Points);
      if (!GetPeers().Slabs.empty())
      {
        MendNormals(step, level.Cells.GetData().Points, cut.Points, normals, GetPeers().Slabs, describe);
      }
      AddNormals(surfaces.back(), normals);
    }
  }
  return JoinDataSets(std::move(surfaces));
}

} // namespace vtkmlike::filter::contour
