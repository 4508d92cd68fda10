#include "DataSets.h"

#include <vtkmlike/cont/internal/DataSetBuilder.h>

#include <algorithm>
#include <cmath>

namespace testing
{

namespace
{

cont::UnknownArrayHandle MakePoints(GridKind kind, const mpi::Block& block)
{
  const auto ticks = [&](IdComponent axis)
  {
    return ToArray(Tabulate(block.Extents[axis],
                            [&](Id index)
                            { return std::sqrt(static_cast<Float32>(block.Start[axis] + index + axis)); }));
  };
  const auto warp = [&](Id index)
  {
    const Vec3f_64 at = PointIn(block, index);
    return at + 0.01 * Vec3f_64(at[1] * at[2], at[0] * at[0], at[0] * at[1]);
  };
  switch (kind)
  {
    case GridKind::Exact:
      return cont::ArrayHandleUniformPointCoordinates(block.Extents, -1.0F + 0.25F * Vec3f(block.Start),
                                                      0.25F);
    case GridKind::Rounded:
      return cont::ArrayHandleUniformPointCoordinatesOf<Float64>(
        block.Extents, 0.7 + Vec3f_64(0.1, -0.3, 0.17) * Vec3f_64(block.Start), Vec3f_64(0.1, -0.3, 0.17));
    case GridKind::Rectilinear:
      return cont::make_ArrayHandleCartesianProduct(ticks(0), ticks(1), ticks(2));
    default:
      return ToArray(Tabulate(ReduceProduct(block.Extents), warp));
  }
}

/// One row of numbers for each cell, side by side.
std::vector<double> ListCells(const cont::DataSet& data, const cont::DataSet& model, bool hasPositions)
{
  std::vector<std::pair<bool, List<double>>> columns;
  for (Id index = 0; index < model.GetNumberOfFields() && data.GetNumberOfCells() > 0; ++index)
  {
    const cont::Field& field =
      data.GetField(model.GetField(index).GetName(), model.GetField(index).GetAssociation());
    if (!field.IsWholeDataSetField() && (hasPositions || !model.HasCoordinateSystem(field.GetName())))
    {
      const IdComponent components = field.GetData().GetNumberOfComponentsFlat();
      const ArrayHandle<Float64> flat;
      cont::UnknownArrayHandle doubles(flat, components);
      cont::ArrayCopy(field.GetData(), doubles);
      columns.emplace_back(field.IsPointField(), ToList(flat));
    }
  }
  std::vector<double> rows;
  for (Id cell = 0; cell < data.GetNumberOfCells(); ++cell)
  {
    std::vector<Id> ids(static_cast<std::size_t>(data.GetCellSet().GetNumberOfPointsInCell(cell)));
    data.GetCellSet().GetCellPointIds(cell, ids.data());
    // Cells of all shapes need rows of one width.
    ids.resize(Max(ids.size(), std::size_t{ 8 }), Id{ ids[0] });
    for (const auto& [isOfPoints, values] : columns)
    {
      const Id components = values.Size() / (isOfPoints ? data.GetNumberOfPoints() : data.GetNumberOfCells());
      for (const Id item : isOfPoints ? ids : std::vector{ cell })
      {
        rows.insert(rows.end(), &values[item * components], &values[item * components] + components);
      }
    }
  }
  return rows;
}

std::vector<std::vector<double>> SortRows(const std::vector<double>& numbers, Id count)
{
  std::vector<std::vector<double>> rows;
  const Id width = std::ssize(numbers) / count;
  for (Id row = 0; row < count; ++row)
  {
    rows.emplace_back(numbers.begin() + row * width, numbers.begin() + (row + 1) * width);
  }
  std::sort(rows.begin(), rows.end());
  return rows;
}

} // namespace

cont::DataSet MakeBlock(GridKind kind, const Id3& whole, const mpi::Block& block)
{
  cont::DataSet data = cont::internal::MakeGrid(block.Extents, "coordinates", MakePoints(kind, block));
  data.AddPointField("f", Crop(RandomValues<Float32>(ReduceProduct(whole)), whole, block));
  data.AddPointField("v", Crop(RandomValues<Vec3f_64>(ReduceProduct(whole), 2), whole, block));
  const mpi::Block cells{ block.Start, Max(block.Extents - 1, Id3(1)) };
  data.AddCellField(
    "id", Tabulate(data.GetNumberOfCells(), [&](Id cell) { return IndexIn(whole, PointIn(cells, cell)); }));
  return data;
}

mpi::DistributedDataSet MakePieces(const Team& team, GridKind kind, const Id3& whole)
{
  const IdComponent3 counts(team.Size % 2 == 0 ? 2 : 1, team.Size == 8 && whole[1] > 1 ? 2 : 0, 0);
  const mpi::Block block =
    mpi::DistributedDataSet(mpi::Decomposition(team.Ranks, whole, { .Blocks = counts })).GetBlock();
  return { team.Ranks, block.IsEmpty() ? cont::DataSet{} : MakeBlock(kind, whole, block), block.Start };
}

std::string CompareCells(const Team& team,
                         const cont::DataSet& piece,
                         const cont::DataSet& expected,
                         bool hasPositions)
{
  const Id count = team.Sum(piece.GetNumberOfCells());
  const std::vector<double> all = team.Join(ListCells(piece, expected, hasPositions));
  if (count != expected.GetNumberOfCells() || count == 0)
  {
    return std::to_string(count) + " cells, and " + std::to_string(expected.GetNumberOfCells()) + " expected";
  }
  // One rank's verdict is enough, and the ranks share few cores.
  const bool isSame =
    team.Rank > 0 || SortRows(all, count) == SortRows(ListCells(expected, expected, hasPositions), count);
  return isSame ? "none" : "the cells' values";
}

} // namespace testing
