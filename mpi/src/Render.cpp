#include <vtkmlike/mpi/Render.h>

#include "Assembly.h"
#include "RankPeers.h"

namespace vtkmlike::mpi::internal
{
namespace
{

/// What a picture sees of the other ranks.
class PicturePeers : public rendering::internal::Peers
{
public:
  PicturePeers(MPI_Comm communicator, RankPeers& others)
    : Communicator(communicator)
    , Others(others)
  {
    Rank = RankIn(communicator);
    Ranks = SizeOf(communicator);
  }

  void Meet() override { Others.Meet(); }

  void KeepLeast(std::span<UInt64> numbers) override
  {
    Meet();
    // Some MPIs compare unsigned numbers as signed ones, so they are sent as such, in the same order.
    const auto flip = [&]
    { std::ranges::for_each(numbers, [](UInt64& number) { number ^= UInt64{ 1 } << 63; }); };
    constexpr Id batch = Id{ 1 } << 21;
    flip();
    for (Id done = 0; done < std::ssize(numbers); done += batch)
    {
      Check(MPI_Allreduce(MPI_IN_PLACE, numbers.data() + done,
                          static_cast<int>(Min(std::ssize(numbers) - done, +batch)), MPI_INT64_T, MPI_MIN,
                          Communicator));
    }
    flip();
  }

  void Trade(std::span<std::byte> bytes) override
  {
    const Id part = std::ssize(bytes) / Ranks;
    if (part > MessageBytes)
    {
      throw cont::ErrorBadValue("The picture is too large to draw a volume in it on so few ranks.");
    }
    Meet();
    Check(
      MPI_Alltoall(MPI_IN_PLACE, 0, MPI_BYTE, bytes.data(), static_cast<int>(part), MPI_BYTE, Communicator));
  }

private:
  std::vector<std::byte> GatherBytes(std::span<const std::byte> own) override
  {
    return Others.Gather(std::vector(own.begin(), own.end()));
  }

  MPI_Comm Communicator;
  RankPeers& Others;
};

/// Each piece gets its duplicate cells, which cover the walls between pieces and smooth the normals along
/// them.
std::vector<rendering::Layer> AddGhosts(const DeviceChoice& device,
                                        MPI_Comm communicator,
                                        const std::vector<Layer>& layers)
{
  UInt64 looks = layers.size();
  for (const Layer& layer : layers)
  {
    const rendering::Look& look = layer.Shown;
    const Id choices[] = { static_cast<Id>(look.As),
                           static_cast<Id>(look.Scale),
                           look.Colors.has_value(),
                           look.Plain.has_value(),
                           look.Values.IsNonEmpty(),
                           std::ssize(look.Opacity),
                           look.Edges };
    looks = cont::internal::HashBytes(looks, choices, sizeof(choices));
  }
  RequireSame(communicator, "the layers of a picture or their looks", { static_cast<Id>(looks) });

  std::vector<rendering::Layer> pieces;
  for (const Layer& layer : layers)
  {
    const Pieces& input = layer.Data.GetPieces();
    pieces.push_back({ input.Ghosted.value_or(input.Own), layer.Shown });
    if (input.Blocks.size() > 1)
    {
      pieces.back().Data = FetchWithLayers(device, input, 1);
    }
  }
  return pieces;
}

} // namespace

void RenderFrames(const DeviceChoice& device,
                  MPI_Comm communicator,
                  Id count,
                  const FrameSource& source,
                  const rendering::FrameSink& sink,
                  const rendering::RenderOptions& options)
{
  const Pieces group{ Duplicate(communicator) };
  MPI_Comm own = *group.Communicator;
  RequireSame(own, "the number of frames, or their size or samples",
              { count, options.Size[0], options.Size[1], options.SamplesPerPixel.value_or(0) });
  RankPeers others(group);
  PicturePeers peers(own, others);
  const auto pieces = [&](Id frame)
  {
    const std::vector<Layer> layers = source(frame);
    peers.Meet();
    return AddGhosts(device, own, layers);
  };
  others.Run([&]
             { rendering::internal::RenderFrames(device.Resolve(), count, pieces, sink, options, peers); });
}

} // namespace vtkmlike::mpi::internal
