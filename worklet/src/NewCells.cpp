#include <vtkmlike/cont/internal/algorithm/Offsets.h>
#include <vtkmlike/internal/CellShapeTable.h>
#include <vtkmlike/worklet/CellsOut.h>

namespace vtkmlike::worklet
{

using namespace cont::internal;
using vtkmlike::internal::PointsOf;

CellData internal::AllocateCells(Launch& launch, Id points, Id cells, Id ids, UInt8 shape)
{
  const CellData data{ .PointCount = points,
                       .CellCount = cells,
                       .Offsets = cont::IdArray::UpTo(ids),
                       .Connectivity = cont::IdArray::UpTo(points) };
  ToWrite(launch, data.Connectivity, ids);
  if (shape != CELL_SHAPE_EMPTY)
  {
    return SingleTypeData(points, shape, PointsOf(shape), data.Connectivity);
  }
  ToWrite(launch, data.Shapes, cells);
  ToWrite(launch, data.Offsets, cells + 1);
  data.Offsets.Fill(ids, cells);
  return data;
}

NewCells::NewCells(Id points, UInt8 shape)
  : Shape(shape)
  , Data{ .PointCount = points }
{
  if (points < 0)
  {
    ThrowBadValue("NewCells: the number of points is {}; it cannot be negative.", { points });
  }
  if (shape != CELL_SHAPE_EMPTY &&
      (!vtkmlike::internal::IsShape(shape) || vtkmlike::internal::HasAnySize(shape)))
  {
    ThrowBadValue("NewCells: the shape {} has no fixed number of points, so leave it out.", { shape });
  }
  Data.Offsets.AllocateAndFill(1, 0);
}

cont::UnknownCellSet NewCells::GetCellSet() const
{
  return CheckCells(Data);
}

internal::FetchCells NewCells::Prepare(const ArgumentContext& context)
{
  Launch& launch = context.Owner;
  const bool isExplicit = Shape == CELL_SHAPE_EMPTY;
  const auto prepare = [&](const cont::ArrayHandle<Id>& tally)
  {
    if (!IsCounting)
    {
      return ToUpdate(launch, tally).GetArray();
    }
    if (!context.IsMasked)
    {
      return ToWrite(launch, tally, context.OutputCount).GetArray();
    }
    tally.AllocateAndFill(context.OutputCount, 0);
    return ToUpdate(launch, tally).GetArray();
  };
  internal::FetchCells fetch{ .Start = {},
                              .IsCounting = IsCounting,
                              .Cells = prepare(CellTallies),
                              .Ids = isExplicit ? prepare(IdTallies) : nullptr,
                              .Size = PointsOf(Shape),
                              .Errors = launch.GetErrorBuffer() };
  if (!IsCounting)
  {
    fetch.Start.Ids = ToUpdate(launch, Data.Connectivity).GetPointer();
    fetch.Start.Sources = ToUpdate(launch, Sources).GetArray();
    fetch.Start.Shapes = isExplicit ? ToUpdate(launch, Data.Shapes).GetArray() : nullptr;
    fetch.Start.Offsets = isExplicit ? ToUpdate(launch, Data.Offsets).GetPointer() : nullptr;
    // The launch now holds them for as long as they are needed.
    CellTallies = {};
    IdTallies = {};
  }
  return fetch;
}

bool NewCells::FinishCounting(cont::DeviceAdapterId device)
{
  Step launch(device, "CellsOut");
  const auto total = [&](cont::ArrayHandle<Id>& tally)
  {
    const cont::ArrayHandle<Id> counts = std::exchange(tally, {});
    Step summing(device, "CellsOut");
    return ToOffsets(summing, counts, tally);
  };
  const Id cells = total(CellTallies);
  const Id ids = Shape == CELL_SHAPE_EMPTY ? total(IdTallies) : cells * PointsOf(Shape);
  Data = internal::AllocateCells(launch, Data.PointCount, cells, ids, Shape);
  Sources = {};
  ToWrite(launch, Sources, cells);
  IsCounting = false;
  return cells > 0;
}

} // namespace vtkmlike::worklet
