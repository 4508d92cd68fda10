#include "../Join.h"
#include "../cut/ClipCell.h"
#include "../cut/Evaluate.h"
#include "../cut/Weld.h"
#include "../volume/Volume.h"
#include "BoxCut.h"
#include <vtkmlike/cont/Ghosts.h>
#include <vtkmlike/filter/contour/ClipWithField.h>
#include <vtkmlike/filter/contour/ClipWithImplicitFunction.h>

namespace vtkmlike::filter::contour
{

using namespace filter::internal;

namespace
{

struct ClipCrossed : WorkletMapField
{
  using ControlSignature = void(FieldIn, ExecObject, CellsOut);

  VTKMLIKE_EXEC void operator()(Id cell, const ClipRule<false>& rule, exec::CellWriter& writer) const
  {
    rule.Clip(cell, writer);
  }
};

/// `before` is how many points are kept before each, and then how many there are.
struct NumberInMesh : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, WholeArrayIn before, FieldOut);

  VTKMLIKE_EXEC void operator()(Id end, const auto& before, Id& number) const
  {
    number =
      end + 1 < before.GetNumberOfValues() && before.Get(end) != before.Get(end + 1) ? before.Get(end) : -1;
  }
};

Cut ClipCells(const CutInput& input, bool keepsBelow, bool needsSources)
{
  Cut cut;
  const ClipJob<false> job{ {}, input, keepsBelow, FlagPoints(input, keepsBelow, cut.HasNan) };
  const Id kept = ToOffsets(job.Sides, job.Numbers);
  const ArrayHandle<UInt8> isWhole;
  cut.Cells =
    MakeCells(AnyNumber, CELL_SHAPE_EMPTY, ClipCrossed{}, FindCrossed(input.Cells, job.Sides, isWhole), job);
  cut.Points = NumberNewPoints(input, job.GetNames(), cut.Cells.Data.Connectivity, kept);
  cut.Kept = FindFlagged(job.Sides);
  cut = Weld(cut, { 0, 0 },
             [&](const ArrayHandle<Id>& ends) { return Compute<Id>(NumberInMesh{}, ends, job.Numbers); });

  const ArrayHandle<Id> whole = FindFlagged(isWhole);
  cut.Cells.Data = JoinCells({ cont::CellSet(CopyCells(SelectCells(input.Cells, whole), job.Numbers)),
                               cut.Cells.Over(cut.CountPoints()) },
                             true, false);
  const UnknownArrayHandle ofPieces = std::exchange(cut.Cells.Sources, {});
  if (needsSources || cut.HasNan)
  {
    Concatenate({ whole, ofPieces }).AsArrayHandle(cut.Cells.Sources);
  }
  return cut;
}

/// The new cells, and the map for the fields.
std::pair<cont::CellSet, MapFields> Clip(const CutInput& input, bool keepsBelow, bool needsSources)
{
  const Cut cut =
    Prune(input, (IsVolume(input.Cells) ? ClipVolume : ClipCells)(input, keepsBelow, needsSources));
  TurnRightWayOut(input.Cells, input.Coordinates, cut.Cells);
  return { cut.Cells.Over(cut.CountPoints()), { cut.Cells.Sources, {}, cut.Points, input.Cells, cut.Kept } };
}

} // namespace

DataSet ClipWithField::DoExecute(const DataSet& input)
{
  const UnknownArrayHandle& values = RequireField(input, Association::Points, 1).GetData();
  // A clip by a field needs no coordinates, and without them no cell is concave or mirrored.
  const UnknownArrayHandle coordinates = FindCoordinates(input, GetActiveCoordinateSystemIndex());
  const DataSet mesh = coordinates.IsValid() ? WithoutConcave(input, coordinates) : input;
  const auto [cells, maps] = Clip(AtLevel(mesh, coordinates, values, ClipValue, cont::ClassifyCells(mesh)),
                                  InvertClip, NeedsSources(*this, mesh));
  return CreateResult(mesh, cells, maps);
}

DataSet ClipWithImplicitFunction::DoExecute(const DataSet& input)
{
  const DataSet mesh = WithoutConcave(input, GetCoordinates(input));
  CutInput whole{ mesh.GetCellSet(), GetCoordinates(mesh), {}, Offset, cont::ClassifyCells(mesh) };
  if (const std::optional<Box> box = FindLevelBox(ImplicitFunction, Offset))
  {
    const BoxCut cut(whole, *box, InvertClip ? BoxCut::Part::Inside : BoxCut::Part::Outside);
    return CreateResult(mesh, cut.GetCells(), cut);
  }
  whole.Values = Evaluate(ImplicitFunction, whole.Coordinates, Rounding(whole.Coordinates), Offset);
  const auto [cells, maps] = Clip(whole, InvertClip, NeedsSources(*this, mesh));
  whole.Values = {};
  return CreateResult(mesh, cells, maps);
}

} // namespace vtkmlike::filter::contour
