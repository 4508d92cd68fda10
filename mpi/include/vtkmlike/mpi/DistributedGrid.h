#pragma once

#include <vtkmlike/cont/ArrayHandleGrid.h>
#include <vtkmlike/mpi/internal/GhostedGrid.h>

namespace vtkmlike::mpi
{

/// A grid of which each rank holds its own block, and around that some layers of ghosts: copies of other
/// blocks' points. There are none past a face of the whole grid, unless its axis is periodic. Copies share
/// their values.
template <typename T, IdComponent Rank = 3>
class DistributedGrid
{
public:
  /// A view of values, whose indices start at 0.
  using GridType = cont::ArrayHandleGrid<T, Rank>;

  /// Allocates a grid with unspecified values and `ghosts` layers, which may be wider than the blocks.
  /// Collective. Throws ErrorBadValue if `ghosts` is not from 0 to 2^20 or differs between ranks, or the
  /// decomposition has more than `Rank` dimensions.
  DistributedGrid(const Decomposition& blocks, Id ghosts)
    : Untyped(blocks, ghosts, sizeof(T), Rank, nullptr)
  {
  }

  /// Works in a simulation's own array. That holds the block and `ghosts` layers on both sides of each of the
  /// `Rank` axes, with i fastest. Its layers past a face of the whole grid that is not periodic are left
  /// alone. A rank whose block is empty may give any array. Collective. Also throws ErrorBadValue if the
  /// array has another size, as later calls do if it is resized.
  DistributedGrid(const Decomposition& blocks, Id ghosts, const cont::ArrayHandle<T>& values)
    : Untyped(blocks, ghosts, sizeof(T), Rank, &values.GetStorage().Memory)
  {
  }

  const Decomposition& GetDecomposition() const { return Untyped.Blocks; }
  Id GetGhostWidth() const { return Untyped.Ghosts; }

  /// A view of this rank's block.
  GridType GetOwned() const { return Typed(Untyped.GetOwned()); }

  /// A view of the block and its ghosts.
  GridType GetHeld() const { return Typed(Untyped.GetHeld()); }
  /// Where the view of GetHeld lies in the whole grid. Along a periodic axis it may start below 0.
  Block GetHeldBlock() const { return Untyped.Held; }

  /// Sets all ghosts, edges and corners included, to their owners' values. It works on the default device,
  /// which may be CUDA in any source file. Collective.
  VTKMLIKE_PER_BUILD void ExchangeGhosts() const { Untyped.ExchangeGhosts(internal::ChooseLibraryDevice()); }

  /// For the library's use.
  const internal::GhostedGrid& GetUntyped() const { return Untyped; }

private:
  static GridType Typed(const internal::GridStorage& view)
  {
    return cont::ArrayHandle<T, typename GridType::StorageTag>(typename GridType::StorageType(view));
  }

  internal::GhostedGrid Untyped;
};

} // namespace vtkmlike::mpi
