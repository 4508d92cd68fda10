#include "Join.h"
#include "FieldMaps.h"
#include <vtkmlike/cont/ArrayHandleConstant.h>
#include <vtkmlike/cont/ArrayHandleCounting.h>

#include <algorithm>

namespace vtkmlike::filter::internal
{

namespace
{

template <typename Word>
void AppendWords(const UnknownArrayHandle& part, const UnknownArrayHandle& all, Id firstByte)
{
  Invoke(Append{ {}, firstByte / Id{ sizeof(Word) } },
         ArrayHandle<Word>({ *part.GetErased().GetInterleaved() }),
         ArrayHandle<Word>({ *all.GetErased().GetInterleaved() }));
}

} // namespace

UnknownArrayHandle Concatenate(const std::vector<UnknownArrayHandle>& parts)
{
  Id count = 0;
  for (const UnknownArrayHandle& part : parts)
  {
    count += part.GetNumberOfValues();
  }
  const UnknownArrayHandle all = parts[0].NewInstanceBasic();
  all.Allocate(count);
  const Id bytes = all.GetErased().GetValueBytes();
  const auto append = bytes % 4 == 0 ? AppendWords<UInt32> : AppendWords<UInt8>;
  for (Id first = 0; const UnknownArrayHandle& part : parts)
  {
    append(cont::internal::Convert(Invoke.GetDevice(), part, all.NewInstanceBasic(), true), all,
           first * bytes);
    first += part.GetNumberOfValues();
  }
  return all;
}

CellData JoinCells(const std::vector<cont::CellSet>& parts, bool sharesPoints, bool allowsSingleType)
{
  const auto used =
    std::ranges::find_if(parts, [](const cont::CellSet& part) { return part.GetNumberOfCells() > 0; });
  const CellData& model = (used != parts.end() ? *used : parts[0]).GetData();
  bool isSingleType = allowsSingleType && model.Layout == CellData::Kind::SingleType;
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
    points = data.PointCount + (sharesPoints ? 0 : points);
    ids += data.Connectivity.GetNumberOfValues();
  }

  CellData all{ .PointCount = points,
                .CellCount = cells,
                .Offsets = IdArray::UpTo(ids),
                .Connectivity = IdArray::UpTo(points) };
  all.Connectivity.Allocate(ids);
  if (isSingleType)
  {
    all = cont::internal::SingleTypeData(points, model.Shape, model.PointsPerCell, all.Connectivity);
  }
  else
  {
    all.Shapes.Allocate(cells);
    all.Offsets.Allocate(cells + 1);
  }
  Id firstCell = 0;
  Id firstId = 0;
  for (Id firstPoint = 0; const cont::CellSet& part : parts)
  {
    const CellData& own = part.GetData();
    Invoke(Append{ {}, firstId, firstPoint }, own.Connectivity, all.Connectivity);
    if (!isSingleType && own.Layout == CellData::Kind::Explicit)
    {
      Invoke(Append{ {}, firstCell }, own.Shapes, all.Shapes);
      Invoke(Append{ {}, firstCell, firstId }, own.Offsets, all.Offsets);
    }
    else if (!isSingleType)
    {
      Invoke(Append{ {}, firstCell }, cont::ArrayHandleConstant<UInt8>(own.Shape, own.CellCount), all.Shapes);
      Invoke(Append{ {}, firstCell },
             cont::ArrayHandleCounting<Id>(firstId, own.PointsPerCell, own.CellCount), all.Offsets);
    }
    firstCell += own.CellCount;
    firstId += own.Connectivity.GetNumberOfValues();
    firstPoint += sharesPoints ? 0 : part.GetNumberOfPoints();
  }
  if (!isSingleType)
  {
    // Not before, or it would put the array on the host.
    all.Offsets.Fill(ids, cells);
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
