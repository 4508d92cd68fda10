#include <vtkmlike/cont/Ghosts.h>

#include <vtkmlike/Atomic.h>
#include <vtkmlike/cont/internal/FieldAccess.h>

namespace vtkmlike::cont::internal
{

namespace
{

/// The ghost marks of the points or the cells, on the launch's device. Null if there are none.
const UInt8* ReadMarks(Launch& launch, const DataSet& data, Field::Association association)
{
  const Field* const marks = data.FindField(Field::Role::Ghosts, association);
  if (marks == nullptr)
  {
    return nullptr;
  }
  const UnknownArrayHandle bytes = Convert(launch.GetDevice(), marks->GetData(), ArrayHandle<UInt8>(), true);
  return ToRead(launch, bytes.AsArrayHandle<ArrayHandle<UInt8>>()).GetArray();
}

bool HasMarks(const DataSet& data)
{
  data.CheckSizes();
  return data.FindField(Field::Role::Ghosts) != nullptr;
}

struct ClassifyCell
{
  exec::internal::AnyCells Cells;
  const UInt8* CellMarks;
  const UInt8* PointMarks;
  UInt8* Classes;

  VTKMLIKE_EXEC void operator()(Id cell) const
  {
    const int mark = CellMarks != nullptr ? CellMarks[cell] : 0;
    int hidden = mark & (CellClassification::Hidden | CellClassification::Blanked);
    if (PointMarks != nullptr)
    {
      const auto ids = Cells.GetIndices(cell);
      for (IdComponent i = 0; i < ids.Count; ++i)
      {
        hidden |= PointMarks[ids[i]] & PointClassification::Hidden;
      }
    }
    Classes[cell] =
      static_cast<UInt8>(hidden != 0 ? +CellClassification::Hidden : mark & CellClassification::Ghost);
  }
};

/// Stores `Class` at each point of the cells whose Ghost bit is `Class`.
struct SpreadClass
{
  exec::internal::AnyCells Cells;
  const UInt8* CellMarks;
  Int32 Class;
  Int32* Classes;

  VTKMLIKE_EXEC void operator()(Id cell) const
  {
    const auto ids = Cells.GetIndices(cell);
    for (IdComponent i = 0; i < ids.Count && (CellMarks[cell] & CellClassification::Ghost) == Class; ++i)
    {
      AtomicStore(Classes + ids[i], Class, MemoryOrder::Relaxed);
    }
  }
};

struct ClassifyPoint
{
  const UInt8* Marks;

  VTKMLIKE_EXEC UInt8 operator()(Id point) const
  {
    const int hidden = Marks[point] & PointClassification::Hidden;
    return static_cast<UInt8>(hidden != 0 ? hidden : Marks[point] & PointClassification::Ghost);
  }
};

exec::internal::AnyCells ReadCellsOf(Launch& launch, const DataSet& data)
{
  return data.GetCellSet().PrepareForInput(launch.GetDevice(), TopologyElementTagCell{}, {},
                                           launch.GetToken());
}

} // namespace

ArrayHandle<UInt8> ClassifyCells(DeviceAdapterId device, const DataSet& data)
{
  const ArrayHandle<UInt8> classes;
  if (HasMarks(data))
  {
    Step launch(device, "ClassifyCells");
    ForEach(launch, data.GetNumberOfCells(),
            ClassifyCell{ ReadCellsOf(launch, data), ReadMarks(launch, data, Field::Association::Cells),
                          ReadMarks(launch, data, Field::Association::Points),
                          ToWrite(launch, classes, data.GetNumberOfCells()).GetArray() });
  }
  return classes;
}

ArrayHandle<UInt8> ClassifyPoints(DeviceAdapterId device, const DataSet& data)
{
  if (!HasMarks(data))
  {
    return {};
  }
  Step launch(device, "ClassifyPoints");
  if (const UInt8* const marks = ReadMarks(launch, data, Field::Association::Points))
  {
    return Generate(launch, data.GetNumberOfPoints(), ClassifyPoint{ marks });
  }
  const ArrayHandle<Int32> wide;
  wide.AllocateAndFill(data.GetNumberOfPoints(), PointClassification::Normal);
  const UInt8* const marks = ReadMarks(launch, data, Field::Association::Cells);
  // Normal cells are spread last, so a point is a Ghost only if none of its cells is normal.
  for (const Int32 kind : { Int32{ CellClassification::Ghost }, Int32{ CellClassification::Normal } })
  {
    ForEach(launch, data.GetNumberOfCells(),
            SpreadClass{ ReadCellsOf(launch, data), marks, kind, ToUpdate(launch, wide).GetArray() });
  }
  const ArrayHandle<UInt8> classes;
  Copy(launch, wide, classes);
  return classes;
}

} // namespace vtkmlike::cont::internal
