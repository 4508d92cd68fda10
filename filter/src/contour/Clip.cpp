#include "../TypedBound.h"
#include "BoxCut.h"
#include "ClipCell.h"
#include "Rounding.h"
#include "Weld.h"
#include <vtkmlike/cont/Ghosts.h>
#include <vtkmlike/filter/contour/ClipWithField.h>
#include <vtkmlike/filter/contour/ClipWithImplicitFunction.h>

namespace vtkmlike::filter
{

namespace internal
{

namespace
{

/// Writes the cells that stay whole, at the start.
struct KeepWhole
{
  AnyCells Cells;
  const Id* Whole;
  const Id* Numbers;
  /// Where each one's ids start. Null if all have the same number.
  const Id* Starts;
  CellWriter Out;

  VTKMLIKE_EXEC void operator()(Id item) const
  {
    const AnyIds ids = Cells.GetIndices(Whole[item]);
    CellWriter writer = Out;
    writer.Cell = item;
    writer.Next = Starts != nullptr ? Starts[item] : item * ids.Count;
    writer.Begin(Cells.GetCellShape(Whole[item]).Id, Whole[item]);
    for (IdComponent i = 0; i < ids.Count; ++i)
    {
      writer.Add(Numbers[ids[i]]);
    }
  }
};

struct CountIds
{
  AnyCells Cells;
  const Id* Listed;

  VTKMLIKE_EXEC Id operator()(Id item) const { return Cells.GetNumberOfIndices(Listed[item]); }
};

struct ClipCrossed
{
  ClipRule<false> Rule;
  const Id* Crossed;

  VTKMLIKE_EXEC void operator()(Id item, CellWriter& writer) const { Rule.Clip(Crossed[item], writer); }
};

struct NumberInMesh
{
  /// How many points are kept before each.
  const Id* Before;
  Id Points;
  const Id* Ends;

  VTKMLIKE_EXEC Id operator()(Id index) const
  {
    const Id end = Ends[index];
    return end < Points && Before[end] != Before[end + 1] ? Before[end] : -1;
  }
};

Cut ClipCells(const CutInput& input, bool keepsBelow)
{
  FilterLaunch launch("Clip");
  const LaunchFlag nanFlag(launch);
  const Id points = input.Cells.GetNumberOfPoints();
  const EdgeNames names = EdgeNames::For(points + input.Cells.GetNumberOfCells());
  const AnyCells cells = ReadCells(launch, input.Cells);
  const ArrayHandle<UInt8> isKept = FlagPoints(launch, input, keepsBelow, nanFlag);
  const ArrayHandle<Id> numbers;
  const Id kept = ToOffsets(launch, isKept, numbers);
  const bool hasNan = nanFlag.IsRaised();
  const ArrayHandle<UInt8> isWhole;
  const ArrayHandle<Id> crossed =
    FindCrossed(launch, cells, Read(launch, isKept), Write(launch, isWhole, cells.Count));
  const ArrayHandle<Id> whole = FindFlagged(launch, isWhole);
  const Id wholeCells = whole.GetNumberOfValues();
  const ArrayHandle<Id> starts;
  const bool sizesVary = cells.Offsets != nullptr;
  const Id wholeIds = sizesVary
    ? ToOffsets(launch, Tabulate(launch, wholeCells, CountIds{ cells, Read(launch, whole) }), starts)
    : wholeCells * cells.PointsPerCell;
  const ClipRule<false> rule{ .Cells = cells,
                              .Sides = Read(launch, isKept),
                              .Numbers = Read(launch, numbers),
                              .Name = names,
                              .Values = input.Values,
                              .Level = input.Level,
                              .Points = points,
                              .KeepsBelow = keepsBelow };
  const NewCells made =
    BuildCells(launch, crossed.GetNumberOfValues(), ClipCrossed{ rule, Read(launch, crossed) },
               CELL_SHAPE_EMPTY, { wholeCells, wholeIds });
  const CellWriter writer = made.GetWriter(launch);
  ForEach(launch, wholeCells,
          KeepWhole{ cells, Read(launch, whole), Read(launch, numbers),
                     sizesVary ? Read(launch, starts) : nullptr, writer });

  const ArrayHandle<EdgePoint> added =
    NumberNewPoints(input, names, made.Data.Connectivity.AsWide(), wholeIds, kept);
  return Weld({ made, added, {}, hasNan, FindFlagged(launch, isKept) }, { wholeCells, wholeIds },
              [&](const ArrayHandle<Id>& ends)
              {
                return Tabulate(launch, ends.GetNumberOfValues(),
                                NumberInMesh{ rule.Numbers, points, Read(launch, ends) });
              });
}

/// `create(cells, mapper)` is the filter's CreateResult.
DataSet Clip(const CutInput& input, bool keepsBelow, const auto& create)
{
  const Cut cut =
    Prune(input, IsVolume(input.Cells) ? ClipVolume(input, keepsBelow) : ClipCells(input, keepsBelow));
  TurnRightWayOut(input.Cells, input.Coordinates, cut.Cells);
  FilterLaunch launch("Clip");
  return create(
    cut.Cells.Over(cut.CountPoints()),
    MapFields{ launch, cut.Cells.Sources, {}, cut.Points, ReadCells(launch, input.Cells), cut.Kept });
}

} // namespace

} // namespace internal

using namespace filter::internal;

DataSet contour::ClipWithField::DoExecute(const DataSet& input)
{
  FilterLaunch launch("ClipWithField");
  const cont::Field& field = RequireField(input, Association::Points, 1);
  const auto [values, level] =
    FindCrossing(launch, ReadComponents(launch, field.GetData())[0], field.GetNumberOfValues(), ClipValue);
  // A clip by a field needs no coordinates, and without them no cell is concave or mirrored.
  const UnknownArrayHandle coordinates =
    input.GetNumberOfCoordinateSystems() > 0 ? GetCoordinates(input) : UnknownArrayHandle();
  const DataSet mesh = coordinates.IsValid() ? WithoutConcave(input, coordinates) : input;
  return Clip({ mesh.GetCellSet(), coordinates, values, level, cont::ClassifyCells(mesh) }, InvertClip,
              [&](const cont::CellSet& cells, const MapFields& maps)
              { return CreateResult(mesh, cells, maps); });
}

DataSet contour::ClipWithImplicitFunction::DoExecute(const DataSet& input)
{
  const DataSet mesh = WithoutConcave(input, GetCoordinates(input));
  CutInput whole{ mesh.GetCellSet(), GetCoordinates(mesh), {}, Offset, cont::ClassifyCells(mesh) };
  if (const std::optional<Box> box = FindLevelBox(ImplicitFunction, Offset))
  {
    const BoxCut cut(whole, *box, InvertClip ? BoxCut::Part::Inside : BoxCut::Part::Outside);
    return CreateResult(mesh, cut.GetCells(), cut);
  }
  FilterLaunch launch("ClipWithImplicitFunction");
  const Rounding rounding(launch, whole.Coordinates);
  whole.Values = Evaluate(launch, ImplicitFunction, whole.Coordinates, { rounding, Offset });
  return Clip(whole, InvertClip,
              [&](const cont::CellSet& cells, const MapFields& maps)
              { return CreateResult(mesh, cells, maps); });
}

} // namespace vtkmlike::filter
