#include "../Join.h"
#include "BoxCut.h"
#include "Facets.h"
#include "Rounding.h"
#include <vtkmlike/cont/Ghosts.h>
#include <vtkmlike/filter/contour/Slice.h>

namespace vtkmlike::filter::contour
{

using namespace filter::internal;

namespace
{

/// The box's inside and sides count as below. If it has no thickness, so does its lower side, so that the
/// cells on that side alone give their faces.
struct MarkByBox
{
  Box Sides;
  AnyPoints Points;

  VTKMLIKE_EXEC UInt8 operator()(Id index) const
  {
    const Vec3f_64 point = Points.Get(index);
    int on = 0;
    bool isOutside = false;
    for (IdComponent axis = 0; axis < 3; ++axis)
    {
      const Float64 low = Sides.GetMinPoint()[axis];
      const Float64 high = Sides.GetMaxPoint()[axis];
      if (point[axis] > high || (point[axis] < low && low != high))
      {
        return 0;
      }
      isOutside = isOutside || point[axis] < low;
      on |= (int{ point[axis] == low } | 2 * int{ point[axis] == high }) << 2 * axis;
    }
    return static_cast<UInt8>(BelowMark | (isOutside ? 0 : on));
  }
};

/// The cells at a box's sides, split there, and their facets in those sides.
struct Rim
{
  BoxCut Pieces;
  cont::UnknownCellSet Cells = Pieces.GetCells();
  CutInput Input;
  Facets Found;

  Rim(const CutInput& whole, const Box& box)
    : Pieces(whole, box, BoxCut::Part::Rim)
    , Input{ Cells, Pieces.GetExactPoints(), {}, 0, {}, whole.Flips }
  {
    FilterLaunch launch("Slice");
    const MarkByBox mark{ box, ReadPoints(launch, Input.Coordinates) };
    Found = FindFacets(Input, Tabulate(launch, Cells.GetNumberOfPoints(), mark));
  }
};

struct NormalOfFunction
{
  ImplicitFunctionGeneral Function;
  AnyPoints Points;

  VTKMLIKE_EXEC Vec3f_32 operator()(Id index) const
  {
    return UnitOrZero(Function.Gradient(Points.Get(index)));
  }
};

ArrayHandle<Vec3f_32> FindFunctionNormals(const ImplicitFunctionGeneral& function,
                                          const UnknownArrayHandle& coordinates,
                                          const Cut& cut)
{
  FilterLaunch launch("Slice");
  const UnknownArrayHandle points = Interpolate(launch, coordinates, cut.Points, {});
  return Tabulate(launch, points.GetNumberOfValues(),
                  NormalOfFunction{ function, ReadPoints(launch, points) });
}

/// Gives the input the function's values, and returns the facets that lie at its level.
Facets Sample(Launch& launch,
              const ImplicitFunctionGeneral& function,
              const Rounding& rounding,
              CutInput& input)
{
  // Looking at a volume's outer faces costs less than hearing whether any point is on the level.
  const bool asks = !IsVolume(input.Cells) || input.Classes.GetNumberOfValues() > 0;
  const LaunchFlag touches(launch);
  input.Values = Evaluate(launch, function, input.Coordinates,
                          { rounding, input.Level, asks ? touches.GetPole() : LaunchFlag::Pole{} });
  input.Near.reset();
  return !asks || touches.IsRaised() ? FindOpenFacets(input) : Facets{};
}

Rounding FindRounding(const UnknownArrayHandle& coordinates)
{
  FilterLaunch launch("Slice");
  return { launch, coordinates };
}

} // namespace

DataSet Slice::DoExecute(const DataSet& input)
{
  const DataSet mesh = WithoutConcave(input, GetCoordinates(input));
  const cont::UnknownCellSet& cells = mesh.GetCellSet();
  const UnknownArrayHandle coordinates = GetCoordinates(mesh);
  const ArrayHandle<UInt8> classes = cont::ClassifyCells(mesh);
  const Rounding rounding = FindRounding(coordinates);
  const int dimensions = FindDimensionsToCut(mesh);
  const bool hasNormals = HasNormals(dimensions);

  std::vector<DataSet> parts;
  const auto add =
    [&](const DataSet& source, const CutInput& from, const ImplicitFunctionGeneral& function, Cut cut)
  {
    parts.push_back(CreateSurface(source, cut));
    if (hasNormals)
    {
      AddNormals(parts.back(), FindFunctionNormals(function, from.Coordinates, cut));
    }
  };
  for (Id index = 0; index < GetNumberOfIsoValues(); ++index)
  {
    FilterLaunch launch("Slice");
    CutInput whole{ cells, coordinates, {}, GetIsoValue(index), classes, GetFlipNormals() };
    if (const std::optional<Box> box = FindLevelBox(ImplicitFunction, whole.Level))
    {
      const Rim rim(whole, *box);
      add(CreateResult(mesh, rim.Cells, rim.Pieces), rim.Input, *box,
          ChooseFacets(rim.Input, rim.Found, ForeignFacets, 0));
      continue;
    }
    // The cells below the level give their facets in it, as any contour does. Those above give the rest.
    const Facets facets = Sample(launch, ImplicitFunction, rounding, whole);
    add(mesh, whole, ImplicitFunction, Cross(mesh, whole, dimensions));
    if (facets.Keys.GetNumberOfValues() > 0)
    {
      add(mesh, whole, ImplicitFunction, ChooseFacets(whole, facets, ForeignFacets, 1));
    }
  }
  return JoinDataSets(std::move(parts));
}

ArrayHandle<Id> Slice::FindOwnFacets(const DataSet& input) const
{
  const DataSet mesh = WithoutConcave(input, GetCoordinates(input));
  const Rounding rounding = FindRounding(GetCoordinates(mesh));
  CutInput whole{ mesh.GetCellSet(), GetCoordinates(mesh), {}, 0, cont::ClassifyCells(mesh) };
  std::vector<UnknownArrayHandle> keys{ ArrayHandle<Id>() };
  for (Id index = 0; index < GetNumberOfIsoValues(); ++index)
  {
    FilterLaunch launch("Slice");
    whole.Level = GetIsoValue(index);
    const std::optional<Box> box = FindLevelBox(ImplicitFunction, whole.Level);
    keys.emplace_back(box ? Rim(whole, *box).Found.Keys
                          : Sample(launch, ImplicitFunction, rounding, whole).Keys);
  }
  return Concatenate(keys).AsArrayHandle<ArrayHandle<Id>>();
}

cont::PartitionedDataSet Slice::DoExecutePartitions(const cont::PartitionedDataSet& input)
{
  const bool hasPeers = GetPeers().Ranks > 1;
  std::vector<UnknownArrayHandle> keys{ ArrayHandle<Id>() };
  for (Id index = 0; index < input.GetNumberOfPartitions() && (hasPeers || input.GetNumberOfPartitions() > 1);
       ++index)
  {
    keys.emplace_back(FindOwnFacets(input.GetPartition(index)));
  }
  Slice knowing = *this;
  knowing.ForeignFacets = Concatenate(keys).AsArrayHandle<ArrayHandle<Id>>();
  if (hasPeers)
  {
    const Id* const own = knowing.ForeignFacets.ReadPortal().GetArray();
    knowing.ForeignFacets = cont::make_ArrayHandleMove(
      GetPeers().Gather(std::vector(own, own + knowing.ForeignFacets.GetNumberOfValues())));
  }
  return knowing.Filter::DoExecutePartitions(input);
}

} // namespace vtkmlike::filter::contour
