#include "../Join.h"
#include "../Norm.h"
#include "../cut/Evaluate.h"
#include "../vector_analysis/PointNormals.h"
#include "BoxCut.h"
#include "Facets.h"
#include <vtkmlike/cont/Ghosts.h>
#include <vtkmlike/filter/contour/Slice.h>

namespace vtkmlike::filter::contour
{

using namespace filter::internal;

namespace
{

constexpr const char* ScalarsName = "sliceScalars";

/// The box's inside and sides count as below. If it has no thickness, so does its lower side, so that the
/// cells on that side alone give their faces.
struct MarkByBox : WorkletMapField
{
  using ControlSignature = void(AsPoint<FieldIn>, FieldOut);
  using ExecutionSignature = _2(_1);
  Box Sides;

  VTKMLIKE_EXEC UInt8 operator()(const Vec3f_64& point) const
  {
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
    Found = FindFacets(Input, Compute<UInt8>(MarkByBox{ {}, box }, Input.Coordinates));
  }
};

struct NormalOfFunction : WorkletMapField
{
  using ControlSignature = void(AsPoint<FieldIn>, FieldOut);
  ImplicitFunctionGeneral Function;

  VTKMLIKE_EXEC void operator()(const Vec3f_64& point, Vec3f_32& normal) const
  {
    normal = UnitOrZero(Function.Gradient(point));
  }
};

/// Gives the input the function's values, and returns the facets that lie at its level.
Facets SampleFunction(const ImplicitFunctionGeneral& function, const Rounding& rounding, CutInput& input)
{
  // For a volume, searching the outer faces for facets costs less than waiting for the device to tell
  // whether any point is on the level.
  const bool asks = !IsVolume(input.Cells) || input.Classes.GetNumberOfValues() > 0;
  bool touches = true;
  input.Values = Evaluate(function, input.Coordinates, rounding, input.Level, asks ? &touches : nullptr);
  input.Near.reset();
  return touches ? FindOpenFacets(input) : Facets();
}

} // namespace

DataSet Slice::CutCells(const DataSet& mesh) const
{
  const cont::UnknownCellSet& cells = mesh.GetCellSet();
  const UnknownArrayHandle coordinates = GetCoordinates(mesh);
  const ArrayHandle<UInt8> classes = cont::ClassifyCells(mesh);
  const Rounding rounding(coordinates);
  const int dimensions = FindDimensionsToCut(mesh);
  const bool hasNormals = HasNormals(dimensions);
  const bool hasScalars =
    GenerateScalars && GetFieldsToPass().IsFieldSelected(ScalarsName, Association::Points);

  std::vector<DataSet> parts;
  Float64 level = 0;
  const auto add =
    [&](const DataSet& source, const CutInput& from, const ImplicitFunctionGeneral& function, Cut cut)
  {
    DataSet& part = parts.emplace_back(CreateSurface(source, cut, &source == &mesh));
    if (hasNormals)
    {
      const UnknownArrayHandle points = HasFastNormals() && cut.Coordinates.IsValid()
        ? cut.Coordinates
        : Interpolate(from.Coordinates, cut.Points);
      AddNormals(part,
                 HasFastNormals() ? FindPointNormals(part.GetCellSet(), points)
                                  : Compute<Vec3f_32>(NormalOfFunction{ {}, function }, points));
    }
    if (hasScalars)
    {
      const ArrayHandle<Float32> scalars;
      scalars.AllocateAndFill(cut.CountPoints(), static_cast<Float32>(level));
      AddNewField(part, cont::make_FieldPoint(ScalarsName, scalars));
    }
  };
  for (Id index = 0; index < GetNumberOfIsoValues(); ++index)
  {
    level = GetIsoValue(index);
    CutInput whole{ cells, coordinates, {}, level, classes, GetFlipNormals() };
    if (const std::optional<Box> box = FindLevelBox(ImplicitFunction, whole.Level))
    {
      const Rim rim(whole, *box);
      add(CreateResult(mesh, rim.Cells, rim.Pieces), rim.Input, *box,
          ChooseFacets(rim.Input, rim.Found, ForeignFacets, 0));
      continue;
    }
    // The cells below the level give their facets in it, as any contour does. Those above give the rest.
    const Facets facets = SampleFunction(ImplicitFunction, rounding, whole);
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
  const DataSet mesh = ChooseCells(input);
  const Rounding rounding(GetCoordinates(mesh));
  CutInput whole{ mesh.GetCellSet(), GetCoordinates(mesh), {}, 0, cont::ClassifyCells(mesh) };
  std::vector<UnknownArrayHandle> keys{ ArrayHandle<Id>() };
  for (Id index = 0; index < GetNumberOfIsoValues(); ++index)
  {
    whole.Level = GetIsoValue(index);
    const std::optional<Box> box = FindLevelBox(ImplicitFunction, whole.Level);
    keys.emplace_back(box ? Rim(whole, *box).Found.Keys
                          : SampleFunction(ImplicitFunction, rounding, whole).Keys);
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
