#include "../Images.h"
#include "../Reals.h"
#include <vtkmlike/filter/mesh_info/GhostCellClassify.h>

namespace vtkmlike::filter::mesh_info
{

using namespace filter::internal;

namespace
{

/// Marks the first and the last cell of each row along one axis.
struct MarkEndsOfRow : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, WholeArrayInOut);
  /// The cells in a row, and the step in id from one to the next.
  Id Length;
  Id Step;

  VTKMLIKE_EXEC void operator()(Id row, const auto& marks) const
  {
    const Id first = row / Step * Step * Length + row % Step;
    const Id ends[] = { first, first + Step * (Length - 1) };
    for (const Id cell : ends)
    {
      marks.Set(cell, static_cast<UInt8>(marks.Get(cell) | CellClassification::Ghost));
    }
  }
};

} // namespace

DataSet GhostCellClassify::DoExecute(const DataSet& input)
{
  RequireGrid(input);
  const CellData& grid = input.GetCellSet().GetData();
  const Id count = input.GetNumberOfCells();
  const ArrayHandle<UInt8> marks;
  if (input.HasGhostCellField())
  {
    cont::internal::Convert(Invoke.GetDevice(), input.GetGhostCellField().GetData(), marks, false);
  }
  else
  {
    marks.AllocateAndFill(count, 0);
  }
  const Id3 cells = grid.GetCellDimensions();
  for (IdComponent axis = 0; axis < grid.Rank && count > 0; ++axis)
  {
    Invoke(MarkEndsOfRow{ {}, cells[axis], DenseStrides(cells)[axis] }, ArrayHandleIndex(count / cells[axis]),
           marks);
  }
  DataSet result = CreateResult(input);
  result.SetGhostCellField(GhostCellName, marks);
  return result;
}

} // namespace vtkmlike::filter::mesh_info
