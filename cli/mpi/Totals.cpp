#include "Totals.h"

#include "../Facts.h"

#include <vtkmlike/filter/MapFieldPermutation.h>
#include <vtkmlike/mpi/Filters.h>
#include <vtkmlike/mpi/RunTogether.h>

#include <algorithm>
#include <numeric>
#include <sstream>

namespace vtkmlike::cli
{
namespace
{

template <typename T>
void Combine(T& value, MPI_Op op)
{
  MPI_Allreduce(MPI_IN_PLACE, &value, 1, std::is_same_v<T, Id> ? MPI_INT64_T : MPI_DOUBLE, op,
                MPI_COMM_WORLD);
}

/// All ranks' texts, in order.
std::vector<std::string> Gather(const std::vector<std::string>& own)
{
  std::string bytes;
  for (const std::string& text : own)
  {
    bytes.append(text.c_str()).push_back('\0');
  }
  int ranks = 0;
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  const int size = static_cast<int>(bytes.size());
  std::vector<int> sizes(static_cast<std::size_t>(ranks));
  MPI_Gather(&size, 1, MPI_INT, sizes.data(), 1, MPI_INT, 0, MPI_COMM_WORLD);
  std::vector<int> starts(sizes.size() + 1);
  std::partial_sum(sizes.begin(), sizes.end(), starts.begin() + 1);
  std::string all(static_cast<std::size_t>(starts.back()), '\0');
  MPI_Gatherv(bytes.data(), size, MPI_CHAR, all.data(), sizes.data(), starts.data(), MPI_CHAR, 0,
              MPI_COMM_WORLD);

  std::vector<std::string> texts;
  std::istringstream stream(all);
  for (std::string text; std::getline(stream, text, '\0');)
  {
    texts.push_back(text);
  }
  return texts;
}

/// The points of a grid's piece that the next piece along some axis has too.
cont::ArrayHandle<Id> ListSharedPoints(const mpi::DistributedDataSet& data)
{
  const auto [start, size] = data.GetBlock();
  const Id3 own = size - Min(data.GetExtents() - start - size, Id3(1));
  std::vector<Id> points;
  for (Id row = 0; row < size[1] * size[2]; ++row)
  {
    for (Id i = row % size[1] < own[1] && row / size[1] < own[2] ? own[0] : 0; i < size[0]; ++i)
    {
      points.push_back(row * size[0] + i);
    }
  }
  return cont::make_ArrayHandleMove(std::move(points));
}

MeshFacts DescribeOwnPart(const mpi::DistributedDataSet& data)
{
  MeshFacts facts = Describe(data.GetPiece());
  const cont::ArrayHandle<Id> shared = ListSharedPoints(data);
  facts.Points -= shared.GetNumberOfValues();
  for (FieldFacts& field : facts.Fields)
  {
    if (field.Association == "point")
    {
      cont::Field values;
      filter::MapFieldPermutation(data.GetPiece().GetPointField(field.Name), shared, values);
      const FieldFacts repeated = Describe(values);
      field.Sum -= repeated.Sum;
      field.NonFinite -= repeated.NonFinite;
    }
  }
  return facts;
}

} // namespace

MeshFacts Describe(const mpi::DistributedDataSet& data)
{
  MeshFacts facts;
  mpi::RunTogether(MPI_COMM_WORLD, [&] { facts = DescribeOwnPart(data); });
  Combine(facts.Points, MPI_SUM);
  Combine(facts.Cells, MPI_SUM);
  Combine(facts.Area, MPI_SUM);
  Combine(facts.Length, MPI_SUM);
  facts.Extent = mpi::ComputeBounds(data);

  const Id3 extents = data.GetExtents();
  facts.Dimensions = { extents[0], extents[1], extents[2] };
  std::erase_if(facts.Dimensions, [](Id points) { return points <= 1; });

  std::vector<std::string> shapes;
  for (const auto& [name, count] : std::exchange(facts.Shapes, {}))
  {
    shapes.push_back(std::to_string(count) + " " + name);
  }
  for (const std::string& shape : Gather(shapes))
  {
    facts.Shapes[shape.substr(shape.find(' ') + 1)] += std::stoll(shape);
  }

  for (FieldFacts& field : facts.Fields)
  {
    if (field.Association != "whole")
    {
      Combine(field.Values.Min, MPI_MIN);
      Combine(field.Values.Max, MPI_MAX);
      Combine(field.Sum, MPI_SUM);
      Combine(field.NonFinite, MPI_SUM);
    }
  }
  return facts;
}

std::vector<std::string> JoinWarnings(const std::vector<std::string>& own)
{
  std::vector<std::string> warnings;
  for (const std::string& warning : Gather(own))
  {
    if (std::find(warnings.begin(), warnings.end(), warning) == warnings.end())
    {
      warnings.push_back(warning);
    }
  }
  return warnings;
}

} // namespace vtkmlike::cli
