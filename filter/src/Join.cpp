#include "Join.h"
#include "Reals.h"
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

/// The field of `data` that is merged with `model`, or null. Ghost marks go together whatever their names.
const cont::Field* FindCounterpart(const DataSet& data, const cont::Field& model)
{
  if (model.HasRole(cont::Field::Role::Ghosts))
  {
    return data.FindField(cont::Field::Role::Ghosts, model.GetAssociation());
  }
  return data.HasField(model.GetName(), model.GetAssociation())
    ? &data.GetField(model.GetName(), model.GetAssociation())
    : nullptr;
}

cont::CellSet ListForMerging(const DataSet& part)
{
  const CellData& cells = part.GetCellSet().GetData();
  if (!part.GetCellSet().IsValid())
  {
    return cont::CellSet(
      cont::internal::SingleTypeData(part.GetNumberOfPoints(), CELL_SHAPE_VERTEX, 1, IdArray()));
  }
  return cont::CellSet(
    cells.Rank > 0 || cells.IsSelected ? ListCells(part.GetCellSet(), FindCoordinates(part, 0)) : cells);
}

UnknownArrayHandle MergeField(const std::vector<DataSet>& parts, const cont::Field& model, Float64 invalid)
{
  ScalarType type = model.GetData().GetErased().Scalar;
  const IdComponent components = model.GetData().GetNumberOfComponentsFlat();
  for (const DataSet& part : parts)
  {
    const cont::Field* const field = FindCounterpart(part, model);
    const UnknownArrayHandle& own = (field != nullptr ? *field : model).GetData();
    if (own.GetNumberOfComponentsFlat() != components)
    {
      throw cont::ErrorBadValue("The partitions cannot be merged: the field \"" + model.GetName() +
                                "\" holds " + model.GetData().GetValueTypeName() + " in one and " +
                                own.GetValueTypeName() + " in another.");
    }
    type = own.GetErased().Scalar == type ? type : ScalarType::Float64;
  }
  std::vector<UnknownArrayHandle> arrays;
  arrays.reserve(parts.size());
  for (const DataSet& part : parts)
  {
    const cont::Field* const field = FindCounterpart(part, model);
    const Id count = model.IsPointField() ? part.GetNumberOfPoints() : part.GetNumberOfCells();
    const UnknownArrayHandle none(cont::internal::Buffer(), type, components);
    arrays.push_back(field != nullptr ? StoreAs(type, field->GetData())
                                      : Gather(none, CountUp(count),
                                               model.HasRole(cont::Field::Role::Ghosts) ? 0 : invalid));
  }
  return arrays.size() > 1 ? Concatenate(arrays) : arrays[0];
}

void RequireSameCoordinates(const DataSet& a, const DataSet& b)
{
  for (IdComponent index = 0; index < a.GetNumberOfCoordinateSystems(); ++index)
  {
    if (!b.HasCoordinateSystem(a.GetCoordinateSystemName(index)))
    {
      throw cont::ErrorBadValue("The partitions cannot be merged: only some have the coordinates \"" +
                                a.GetCoordinateSystemName(index) + "\".");
    }
  }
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

DataSet JoinDataSets(std::vector<DataSet> parts, Float64 invalid)
{
  const DataSet first = parts.empty() ? DataSet() : parts[0];
  std::erase_if(parts, [](const DataSet& part) { return part.GetNumberOfPoints() == 0; });
  if (parts.empty())
  {
    return first;
  }
  std::vector<cont::CellSet> cells;
  cells.reserve(parts.size());
  for (const DataSet& part : parts)
  {
    part.CheckSizes();
    RequireSameCoordinates(part, parts[0]);
    RequireSameCoordinates(parts[0], part);
    cells.push_back(ListForMerging(part));
  }
  DataSet all;
  all.SetCellSet(cells.size() > 1 ? cont::CellSet(JoinCells(cells, false)) : cells[0]);
  for (const DataSet& part : parts)
  {
    for (IdComponent index = 0; index < part.GetNumberOfFields(); ++index)
    {
      cont::Field field = part.GetField(index);
      if (FindCounterpart(all, field) == nullptr)
      {
        field.SetData(field.IsPointField() || field.IsCellField() ? MergeField(parts, field, invalid)
                                                                  : field.GetData());
        all.AddField(field);
      }
    }
  }
  CopyCoordinateNames(parts[0], all);
  return all;
}

} // namespace vtkmlike::filter::internal
