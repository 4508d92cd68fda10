#include "../Join.h"
#include "../TypedBound.h"
#include "Normals.h"
#include "Seams.h"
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
  Needs needs{ PassesCellField(*this, input), !isDirect || HasNormals(dimensions), isDirect };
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
  RequireField(input, Association::Points, 1);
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
    if (HasNormals(dimensions))
    {
      FilterLaunch step("Contour");
      const ArrayHandle<Vec3f_32> normals = FindNormals(step, level, cut.Points);
      MendNormals(step, level.Cells.GetData().Points, cut.Points, normals, describe);
      AddNormals(surfaces.back(), normals);
    }
  }
  return JoinDataSets(std::move(surfaces));
}

} // namespace vtkmlike::filter::contour
