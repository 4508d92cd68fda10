#include "Join.h"

#include <algorithm>

namespace vtkmlike::filter::internal
{

namespace
{

struct ShiftId
{
  Id Shift;

  VTKMLIKE_EXEC Id operator()(Id id) const { return id + Shift; }
};

/// Writes the shapes and offsets of a part's cells.
struct PlaceJoinedCell
{
  AnyCells Cells;
  Id FirstId;
  UInt8* Shapes;
  MutableIdPointer Offsets;

  VTKMLIKE_EXEC void operator()(Id cell) const
  {
    Shapes[cell] = Cells.GetCellShape(cell).Id;
    Offsets.Set(cell, FirstId + (Cells.GetIndices(cell).Stored - Cells.Connectivity));
  }
};

template <typename Word>
void CopyWords(Launch& launch, const Buffer& part, const Buffer& all, Id firstByte)
{
  const ArrayHandle<Word> from(StorageBasic<Word>{ part });
  Copy(launch, from,
       cont::make_ArrayHandleView(ArrayHandle<Word>(StorageBasic<Word>{ all }),
                                  firstByte / Id{ sizeof(Word) }, from.GetNumberOfValues()));
}

} // namespace

UnknownArrayHandle Concatenate(const std::vector<UnknownArrayHandle>& parts)
{
  Id count = 0;
  for (const UnknownArrayHandle& part : parts)
  {
    count += part.GetNumberOfValues();
  }
  FilterLaunch launch("Concatenate");
  const UnknownArrayHandle all = parts[0].NewInstanceBasic();
  WriteValues(launch, all, count);
  const Id bytes = all.GetErased().GetValueBytes();
  const auto copy = bytes % 4 == 0 ? CopyWords<UInt32> : CopyWords<UInt8>;
  Id first = 0;
  for (const UnknownArrayHandle& part : parts)
  {
    const UnknownArrayHandle stored = Convert(launch.GetDevice(), part, all.NewInstanceBasic(), true);
    copy(launch, *stored.GetErased().GetInterleaved(), *all.GetErased().GetInterleaved(), first * bytes);
    first += part.GetNumberOfValues();
  }
  return all;
}

CellData JoinCells(const std::vector<cont::CellSet>& parts, bool sharesPoints)
{
  const auto used =
    std::ranges::find_if(parts, [](const cont::CellSet& part) { return part.GetNumberOfCells() > 0; });
  const CellData& model = (used != parts.end() ? *used : parts[0]).GetData();
  bool isSingleType = model.Layout == CellData::Kind::SingleType;
  Id cells = 0;
  Id ids = 0;
  Id points = 0;
  for (const cont::CellSet& part : parts)
  {
    const CellData& data = part.GetData();
    isSingleType = isSingleType &&
      (data.CellCount == 0 ||
       (data.Layout == model.Layout && data.Shape == model.Shape &&
        data.PointsPerCell == model.PointsPerCell));
    cells += data.CellCount;
    points += data.PointCount;
    ids += data.Connectivity.GetNumberOfValues();
  }

  FilterLaunch launch("JoinCells");
  // Where the parts share points, their ids are not yet known to be below any count.
  CellData all{ .Offsets = IdArray::UpTo(ids),
                .Connectivity = sharesPoints ? IdArray() : IdArray::UpTo(points) };
  Write(launch, all.Connectivity, ids);
  PlaceJoinedCell place{};
  if (isSingleType)
  {
    all = SingleTypeData(0, model.Shape, model.PointsPerCell, all.Connectivity);
  }
  else
  {
    all.CellCount = cells;
    place.Shapes = Write(launch, all.Shapes, cells);
    place.Offsets = Write(launch, all.Offsets, cells + 1);
    all.Offsets.Fill(ids, cells);
  }
  for (const cont::CellSet& part : parts)
  {
    const IdArray& own = part.GetData().Connectivity;
    Map(launch, ShiftId{ sharesPoints ? 0 : all.PointCount },
        cont::make_ArrayHandleView(all.Connectivity, place.FirstId, own.GetNumberOfValues()), own);
    if (!isSingleType)
    {
      place.Cells = ReadCells(launch, part);
      ForEach(launch, part.GetNumberOfCells(), place);
      place.Shapes += part.GetNumberOfCells();
      place.Offsets = place.Offsets + part.GetNumberOfCells();
    }
    place.FirstId += own.GetNumberOfValues();
    all.PointCount = part.GetNumberOfPoints() + (sharesPoints ? 0 : all.PointCount);
  }
  return all;
}

DataSet JoinDataSets(std::vector<DataSet> parts)
{
  const DataSet first = parts[0];
  std::erase_if(parts, [](const DataSet& part) { return part.GetNumberOfPoints() == 0; });
  if (parts.size() <= 1)
  {
    return parts.empty() ? first : parts[0];
  }

  std::vector<cont::CellSet> cells;
  cells.reserve(parts.size());
  for (const DataSet& part : parts)
  {
    cells.push_back(part.GetCellSet());
  }
  DataSet all;
  all.SetCellSet(cont::CellSet(JoinCells(cells, false)));
  for (IdComponent index = 0; index < first.GetNumberOfFields(); ++index)
  {
    cont::Field field = first.GetField(index);
    if (field.IsPointField() || field.IsCellField())
    {
      std::vector<UnknownArrayHandle> arrays;
      arrays.reserve(parts.size());
      for (const DataSet& part : parts)
      {
        arrays.push_back(part.GetField(field.GetName(), field.GetAssociation()).GetData());
      }
      field.SetData(Concatenate(arrays));
    }
    all.AddField(field);
  }
  CopyCoordinateNames(first, all);
  return all;
}

} // namespace vtkmlike::filter::internal
