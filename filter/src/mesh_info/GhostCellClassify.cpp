#include "../Images.h"
#include "../Reals.h"
#include <vtkmlike/filter/mesh_info/GhostCellClassify.h>

namespace vtkmlike::filter::mesh_info
{

using namespace filter::internal;

namespace
{

struct MarkOuterLayer : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, WholeArrayIn earlier, FieldOut);
  Id3 Cells;
  IdComponent Rank;

  VTKMLIKE_EXEC void operator()(Id cell, const Classes& earlier, UInt8& mark) const
  {
    const Id3 place = Unflatten(cell, Cells[0], Cells[1]);
    const Id3 room = Min(place, Cells - 1 - place);
    const bool isOuter = room[0] == 0 || (Rank > 1 && room[1] == 0) || (Rank > 2 && room[2] == 0);
    mark = static_cast<UInt8>((earlier.GetNumberOfValues() > 0 ? earlier.Get(cell) : 0) |
                              (isOuter ? int{ CellClassification::Ghost } : 0));
  }
};

} // namespace

DataSet GhostCellClassify::DoExecute(const DataSet& input)
{
  RequireGrid(input);
  const CellData& grid = input.GetCellSet().GetData();
  ArrayHandle<UInt8> earlier;
  if (input.HasGhostCellField())
  {
    earlier = ViewAs<UInt8>(StoreAs(ScalarType::UInt8, input.GetGhostCellField().GetData()));
  }
  const MarkOuterLayer mark{ {}, grid.GetCellDimensions(), grid.Rank };
  DataSet result = CreateResult(input);
  result.SetGhostCellField(GhostCellName,
                           Compute<UInt8>(mark, ArrayHandleIndex(input.GetNumberOfCells()), earlier));
  return result;
}

} // namespace vtkmlike::filter::mesh_info
