#include "Assembly.h"

#include <vtkmlike/cont/internal/DataSetBuilder.h>

#include <algorithm>

namespace vtkmlike::mpi::internal
{

Assembly::Assembly(MPI_Comm communicator,
                   const Id3& whole,
                   std::vector<FieldKind> fields,
                   std::vector<Request> requests,
                   const DeviceChoice& device)
  : Communicator(communicator)
  , Whole(whole)
  , Fields(std::move(fields))
  , Requests(std::move(requests))
{
  const auto allocate = [&]
  {
    Device = device.Resolve();
    std::erase_if(Requests, [](const Request& request) { return request.Points.IsEmpty(); });
    const int rank = RankIn(communicator);
    for (const Request& request : Requests)
    {
      if (request.Rank == rank)
      {
        Own.push_back(request.Points);
      }
    }
    for (const FieldKind& field : Fields)
    {
      std::vector<Patch>& patches = Arrays.emplace_back();
      for (const Block& points : Own)
      {
        const Block items = field.Of.IsComputed ? Block{} : ItemsOf(field, points);
        Place(patches.emplace_back(Patch::Dense({}, items.Extents)).Memory,
              cont::internal::CountBytes(CountOf(items), ToSize(GetValueBytes(field.MakeArray()))), Device);
      }
    }
  };
  RunTogether(communicator, allocate);
}

Block Assembly::ItemsOf(const FieldKind& field, const Block& points) const
{
  return field.Of.Owner == Association::Cells ? CellsOf(points, Whole) : points;
}

void Assembly::Take(const std::vector<Block>& boxes, const cont::DataSet& piece, const Block& all) const
{
  for (std::size_t index = 0; index < Fields.size(); ++index)
  {
    const FieldKind& field = Fields[index];
    std::optional<Exchange> exchange;
    Patch source;
    const auto plan = [&]
    {
      std::vector<Block> sources(boxes.size());
      std::transform(boxes.begin(), boxes.end(), sources.begin(),
                     [&](const Block& box) { return ItemsOf(field, box); });
      if (const Block& own = sources[ToSize(RankIn(Communicator))]; !own.IsEmpty())
      {
        source = AsPatch(piece.GetField(field.Name, field.Of.Owner).GetData(), ItemsOf(field, all), Device)
                   .Cut(own.Start - all.Start, own.Extents);
      }
      std::vector<Wish> wishes;
      wishes.reserve(Requests.size());
      std::vector<std::size_t> counts(boxes.size());
      for (const auto& [rank, points] : Requests)
      {
        wishes.push_back({ rank, ItemsOf(field, points), counts[ToSize(rank)]++, Id3(0) });
      }
      exchange.emplace(Communicator, sources, wishes, GetValueBytes(field.MakeArray()), Device);
    };
    if (!field.Of.IsComputed)
    {
      RunTogether(Communicator, plan);
      exchange->Run(source, Arrays[index]);
    }
  }
}

std::vector<cont::DataSet> Assembly::Build(const Geometry& geometry, bool isExact) const
{
  std::vector<cont::DataSet> results;
  for (const Block& points : Own)
  {
    cont::DataSet data;
    data.SetCellSet(
      cont::internal::MakeGrid(points.Extents, "", cont::ArrayHandleUniformPointCoordinates(points.Extents))
        .GetCellSet());
    for (std::size_t index = 0; index < Fields.size(); ++index)
    {
      const FieldKind& field = Fields[index];
      if (field.Of.IsComputed)
      {
        data.AddPointField(
          field.Name, isExact ? geometry.MakeExactPoints(Whole, points) : geometry.MakePoints(Whole, points));
      }
      else
      {
        data.AddField(
          field.MakeField({ Arrays[index][results.size()].Memory, field.Of.Scalar, field.Of.Components }));
      }
    }
    NameCoordinates(Fields, data);
    results.push_back(data);
  }
  return results;
}

} // namespace vtkmlike::mpi::internal
