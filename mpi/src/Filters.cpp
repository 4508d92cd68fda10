// A filter runs on the piece as it is. What it finds from one side alone on a face that the piece shares
// is then replaced, from a slab of a few layers around that face, so the piece is never copied.
#include <vtkmlike/mpi/Filters.h>

#include "Assembly.h"

#include <vtkmlike/cont/RuntimeDeviceTracker.h>
#include <vtkmlike/cont/internal/algorithm/Map.h>
#include <vtkmlike/filter/internal/Blocks.h>

#include <algorithm>

namespace vtkmlike::mpi::internal
{

namespace
{

using filter::internal::Seam;

/// The faces that this rank's piece shares, with the filter's active field, the coordinates and any ghost
/// marks. Their slabs reach one layer out of the piece and `depth` layers into it. Collective.
std::vector<Seam> FetchSeams(const DeviceChoice& device,
                             const filter::Filter& filter,
                             const Pieces& input,
                             Id depth)
{
  std::vector<Request> requests;
  std::vector<Seam> seams;
  for (int rank = 0; rank < std::ssize(input.Blocks); ++rank)
  {
    const Block& block = input.Blocks[ToSize(rank)];
    const Block around = Intersect(Grow(block, Id3(1)), { Id3(0), input.Extents });
    for (int face = 0; face < 6 && !block.IsEmpty(); ++face)
    {
      const IdComponent axis = face / 2;
      const bool isLow = face % 2 == 0;
      const Id layer = isLow ? block.Start[axis] : EndOf(block)[axis] - 1;
      if (layer == 0 || layer == input.Extents[axis] - 1)
      {
        continue;
      }
      const Block slab = Restrict(around, axis, layer - (isLow ? 1 : depth), layer + (isLow ? depth : 1) + 1);
      requests.push_back({ rank, slab });
      if (rank == input.Rank)
      {
        seams.push_back({ axis, layer - block.Start[axis], {}, slab.Start - block.Start });
      }
    }
  }
  if (requests.empty())
  {
    return {};
  }

  std::vector<FieldKind> fields = input.Fields;
  const std::string& active = filter.GetActiveFieldName();
  RequireSame(*input.Communicator, "the active field of a filter",
              { static_cast<Id>(cont::internal::HashBytes(0, active.data(), active.size())) });
  std::erase_if(fields,
                [&](const FieldKind& field)
                {
                  return field.Of.Coordinates < 0 && field.Name != active &&
                    !field.MakeField(field.MakeArray()).HasRole(cont::Field::Role::Ghosts);
                });
  const Assembly slabs(*input.Communicator, input.Extents, fields, requests, device);
  slabs.Take(input.Blocks, input.Own, input.GetBlock());
  RunTogether(*input.Communicator,
              [&]
              {
                auto seam = seams.begin();
                for (const cont::DataSet& slab : slabs.Build(input.Points, true))
                {
                  seam++->Slab = slab;
                }
              });
  return seams;
}

/// `make` is given the piece with exact coordinates, and runs on the chosen device. Collective.
cont::DataSet FilterPiece(const DeviceChoice& device,
                          const Pieces& input,
                          const std::function<cont::DataSet(const cont::DataSet&)>& make)
{
  cont::DataSet result;
  RunTogether(*input.Communicator,
              [&]
              {
                const cont::ScopedRuntimeDeviceTracker scope(device.Resolve());
                result = input.IsActive() ? make(input.GetExactPiece()) : cont::DataSet{};
              });
  return result;
}

/// Overwrites the new point fields on a seam's face with those that the filter finds in its slab.
void MendFace(filter::Filter& filter,
              const Seam& seam,
              const Pieces& input,
              const cont::DataSet& result,
              cont::DeviceAdapterId device)
{
  // With all of the piece's names taken, the filter names its new fields as it did there.
  cont::DataSet named = seam.Slab;
  const cont::ArrayHandle<UInt8> unused;
  unused.AllocateAndFill(named.GetNumberOfPoints(), 0);
  for (const FieldKind& field : input.Fields)
  {
    if (field.Of.Owner == Association::Points && !named.HasPointField(field.Name))
    {
      named.AddPointField(field.Name, unused);
    }
  }
  const cont::DataSet better = filter.Execute(named);

  const Block block = input.GetBlock();
  const Id layer = block.Start[seam.Axis] + seam.Layer;
  const Block face = Restrict(block, seam.Axis, layer, layer + 1);
  const Block slab = Intersect(Grow(face, Id3(1)), { Id3(0), input.Extents });
  cont::internal::Step launch(device, "Mending a seam");
  for (IdComponent index = 0; index < better.GetNumberOfFields(); ++index)
  {
    const cont::Field& field = better.GetField(index);
    const bool isPassed = named.HasPointField(field.GetName()) &&
      &named.GetPointField(field.GetName()).GetData().GetErased() == &field.GetData().GetErased();
    if (!field.IsPointField() || isPassed)
    {
      continue;
    }
    const Patch all = AsPatch(result.GetPointField(field.GetName()).GetData(), block, device);
    CopyPatch(launch, AsPatch(field.GetData(), slab, device).Cut(face.Start - slab.Start, face.Extents),
              all.Cut(face.Start - block.Start, face.Extents), GetValueBytes(field.GetData()));
  }
}

/// Runs a filter that keeps the cells, and whose values at a point come from the cells around it. Collective.
DistributedDataSet AddFields(const DeviceChoice& device, auto& filter, const Pieces& input, bool isAtPoints)
{
  if (isAtPoints && !input.IsGrid() &&
      FindFirst(*input.Communicator, input.IsActive() && input.Rank != input.Leader) >= 0)
  {
    throw cont::ErrorFilterExecution("The pieces of a mesh do not know which points they share, so gradients "
                                     "and averages cannot be found at its points.");
  }
  const std::vector<Seam> seams = isAtPoints ? FetchSeams(device, filter, input, 1) : std::vector<Seam>();
  const auto make = [&](const cont::DataSet& piece)
  {
    cont::DataSet result = filter.Execute(piece);
    for (const Seam& seam : seams)
    {
      MendFace(filter, seam, input, result, device.Resolve());
    }
    if (input.Points.Place && result.GetNumberOfCoordinateSystems() > 0)
    {
      result.AddField(input.Own.GetCoordinateSystem());
    }
    return result;
  };
  Pieces output = input;
  output.Own = FilterPiece(device, input, make);
  return DistributedDataSet(std::move(output));
}

/// A face that two pieces share, and that lies in the slice, must come from only one of them. Collective.
DistributedDataSet RunSlice(const DeviceChoice& device,
                            const filter::contour::Slice& slice,
                            const Pieces& pieces)
{
  std::vector<Id> own;
  FilterPiece(device, pieces,
              [&](const cont::DataSet& piece)
              {
                const cont::ArrayHandle<Id> keys = slice.FindOwnFacets(piece);
                const Id* const first = keys.ReadPortal().GetArray();
                own.assign(first, first + keys.GetNumberOfValues());
                return piece;
              });
  std::vector<Id> foreign;
  const std::vector<Id> counts = GatherAll(*pieces.Communicator, Id{ std::ssize(own) });
  for (int rank = 0; rank < std::ssize(counts); ++rank)
  {
    if (counts[ToSize(rank)] > 0)
    {
      std::vector<Id> keys = rank == pieces.Rank ? own : std::vector<Id>();
      Broadcast(*pieces.Communicator, rank, keys);
      if (!own.empty() && rank != pieces.Rank)
      {
        foreign.insert(foreign.end(), keys.begin(), keys.end());
      }
    }
  }
  filter::contour::Slice knowing = slice;
  knowing.SetForeignFacets(cont::make_ArrayHandleMove(std::move(foreign)));
  return DistributedDataSet(Pieces{
    pieces.Communicator,
    FilterPiece(device, pieces, [&](const cont::DataSet& piece) { return knowing.Execute(piece); }) });
}

} // namespace

DistributedDataSet Run(const DeviceChoice& device,
                       filter::contour::AbstractContour& contour,
                       const DistributedDataSet& input)
{
  const Pieces& pieces = input.GetPieces();
  if (const auto* const slice = dynamic_cast<const filter::contour::Slice*>(&contour))
  {
    return RunSlice(device, *slice, pieces);
  }
  const bool hasNormals = contour.GetGenerateNormals() && Min(pieces.Extents, Id3(2)) == Id3(2);
  RequireSame(*pieces.Communicator, "whether a contour has normals", { hasNormals });
  // An edge with one end on a face has its other one layer in.
  const std::vector<Seam> seams = hasNormals ? FetchSeams(device, contour, pieces, 2) : std::vector<Seam>();
  const filter::internal::ScopedSeams scope(seams);
  return DistributedDataSet(Pieces{
    pieces.Communicator,
    FilterPiece(device, pieces, [&](const cont::DataSet& piece) { return contour.Execute(piece); }) });
}

DistributedDataSet Run(const DeviceChoice& device,
                       filter::entity_extraction::Threshold& threshold,
                       const DistributedDataSet& input)
{
  const Pieces& pieces = input.GetPieces();
  return DistributedDataSet(Pieces{
    pieces.Communicator,
    FilterPiece(device, pieces, [&](const cont::DataSet& piece) { return threshold.Execute(piece); }) });
}

DistributedDataSet Run(const DeviceChoice& device,
                       filter::vector_analysis::Gradient& gradient,
                       const DistributedDataSet& input)
{
  RequireSame(input.GetCommunicator(), "whether a gradient is at the points",
              { gradient.GetComputePointGradient() });
  return AddFields(device, gradient, input.GetPieces(), gradient.GetComputePointGradient());
}

DistributedDataSet Run(const DeviceChoice& device,
                       filter::field_conversion::PointAverage& average,
                       const DistributedDataSet& input)
{
  return AddFields(device, average, input.GetPieces(), true);
}

} // namespace vtkmlike::mpi::internal
