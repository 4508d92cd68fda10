// How a filter runs on data that are split into pieces, one for each of several ranks.
#pragma once

#include <vtkmlike/cont/DataSet.h>
#include <vtkmlike/cont/internal/FunctionRef.h>

#include <algorithm>
#include <span>

namespace vtkmlike::filter
{

/// What a filter declares about itself, so that mpi::Execute can run it.
struct Splitting
{
  /// What kind of result the filter gives, which decides how the ranks' results fit together.
  enum Result
  {
    /// The filter needs all of its input at once, so it does not run on several ranks.
    Refused,
    /// The input's points and cells, with new fields.
    Fields,
    /// New cells, each of which has the cell fields of the one that it comes from.
    Cells,
    /// One result for all pieces. A Reduction declares this.
    Summary,
    /// New cells anywhere, which the filter makes from all ranks' pieces by the collectives of its Peers.
    Joint
  };

  Result Gives = Refused;
  /// How many layers of cells round a point or a cell decide what it gives. A layer is all the cells that
  /// touch what is inside it.
  Id GhostLayers = 0;
  /// For Cells: the filter reads a grid's layers from Peers::Slabs, which spares a copy of the piece. A mesh
  /// is then not refused for lack of ghosts.
  bool ReadsSlabs = false;
};

/// A filter's link to the other ranks of a run. This base class stands for a run on one rank. Gather,
/// Exchange and AddUp are collective: call them from DoExecutePartitions, which runs on every rank, also on
/// one without partitions.
class VTKMLIKE_EXPORT Peers
{
public:
  /// A thin part of the whole grid, round a face that this rank's piece shares. It reaches out of the piece
  /// by the filter's ghost layers, and twice as far into it.
  struct Slab
  {
    /// The axis that the shared face lies across.
    IdComponent Axis;
    /// The face's index along that axis, in the piece's indices.
    Id Layer;
    /// The slab's first point, in the piece's indices.
    Id3 Start;
    /// The slab's grid and fields. With Splitting::ReadsSlabs, it has only the coordinates, the active field
    /// and the ghost marks.
    cont::DataSet Data{};
  };
  /// One slab for each face that this rank's piece of a grid shares with another.
  std::vector<Slab> Slabs;
  /// How many ranks take part.
  int Ranks = 1;
  /// This rank's number, from 0.
  int Rank = 0;

  virtual ~Peers() = default;

  /// Returns the values of all ranks, in the order of the ranks.
  template <typename T>
    requires std::is_trivially_copyable_v<T>
  std::vector<T> Gather(const std::vector<T>& own)
  {
    return FromBytes<T>(GatherBytes(std::as_bytes(std::span(own))));
  }

  /// Sends each rank its list, of which there are `Ranks`. Returns what the ranks send to this one, in their
  /// order.
  template <typename T>
    requires std::is_trivially_copyable_v<T>
  std::vector<T> Exchange(const std::vector<std::vector<T>>& lists)
  {
    std::vector<std::span<const std::byte>> bytes(lists.size());
    std::ranges::transform(lists, bytes.begin(),
                           [](const auto& list) { return std::as_bytes(std::span(list)); });
    return FromBytes<T>(ExchangeBytes(bytes));
  }

  /// Replaces each count by its sum over all ranks.
  virtual void AddUp(const cont::ArrayHandle<Id>& /*counts*/) {}

  /// Gives `use` the values of a field of a partition, in any number of batches. It leaves out those of
  /// duplicate and hidden points or cells, and those of a grid's shared points that another rank counts.
  virtual void VisitCounted(const cont::DataSet& partition,
                            const cont::Field& field,
                            cont::internal::FunctionRef<const cont::UnknownArrayHandle&> use);

protected:
  virtual std::vector<std::byte> GatherBytes(std::span<const std::byte> own)
  {
    return { own.begin(), own.end() };
  }
  virtual std::vector<std::byte> ExchangeBytes(const std::vector<std::span<const std::byte>>& lists)
  {
    return GatherBytes(lists.at(0));
  }

private:
  template <typename T>
  static std::vector<T> FromBytes(const std::vector<std::byte>& bytes)
  {
    std::vector<T> values(bytes.size() / sizeof(T));
    std::copy(bytes.begin(), bytes.end(), std::as_writable_bytes(std::span(values)).begin());
    return values;
  }
};

} // namespace vtkmlike::filter
