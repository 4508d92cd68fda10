// Runs a stencil's steps, knowing nothing of its types.
//
// The grids that change are the states. A step computes new values for the first `Outputs` of them. Each
// later one is an older time level, and takes the values that the state `Outputs` before it had.
#pragma once

#include <vtkmlike/cont/internal/FunctionRef.h>
#include <vtkmlike/worklet/Halo.h>
#include <vtkmlike/worklet/StencilOptions.h>

#include <vector>

namespace vtkmlike::worklet::internal
{

using cont::internal::GridStorage;

/// The values of a box of the whole grid. It reaches outside that if it has ghosts, or copies of a periodic
/// grid's other side.
struct VTKMLIKE_EXPORT StencilBlock
{
  GridStorage Values;
  Id3 Start;

  /// A box of it, in the whole grid's indices.
  StencilBlock Cut(const Id3& first, const Id3& extents) const;
};

using StencilBlocks = std::vector<StencilBlock>;

/// A GPU's pass declines, and does nothing, if it cannot cover the box, or would be slow and is not forced.
struct PassOutcome
{
  bool IsForced;
  bool IsDeclined = false;
};

/// Steps over a box. Each block's faces are the grid's, or else out of the steps' reach.
struct StencilPass
{
  cont::DeviceAdapterId Device;
  const StencilBlocks& Now;
  /// A single step writes only the outputs here, and a longer pass all states.
  const StencilBlocks& Next;
  const StencilBlocks& Fields;
  Id3 First;
  Id3 Extents;
  Id Steps = 1;
  /// For a longer pass.
  PassOutcome* Outcome = nullptr;
};

struct StencilScheme
{
  const char* Name;
  Id3 Whole;
  std::size_t Outputs;
  Vec<bool, 3> Periodic;
  StencilOptions Options;
  /// The steps that a GPU's kernel takes in one pass, or 1 if there is none.
  Id GpuDepth;
  /// Two threads may call it at once.
  cont::internal::FunctionRef<const StencilScheme&, const StencilPass&> Run;
};

/// Takes the states in a box through `steps` steps, in as few passes as pays. The steps before the last cover
/// as much more as the later ones read. `now` ends with the blocks that have the result, and `next` with the
/// others.
VTKMLIKE_EXPORT void Advance(const StencilScheme& scheme,
                             cont::DeviceAdapterId device,
                             StencilBlocks& now,
                             StencilBlocks& next,
                             const StencilBlocks& fields,
                             const Id3& first,
                             const Id3& extents,
                             Id steps);

/// What follows a single step: the outputs become the newest states, and the oldest become spare.
VTKMLIKE_EXPORT void Rotate(std::size_t outputs, StencilBlocks& now, StencilBlocks& next);

/// Brings the states from `now` into the caller's `own` blocks, which may be anywhere in `now` and `next`.
/// `copy(from, to)` is called where memory cannot just change hands.
VTKMLIKE_EXPORT void HandBack(std::size_t outputs,
                              const StencilBlocks& own,
                              StencilBlocks& now,
                              StencilBlocks& next,
                              cont::internal::FunctionRef<const StencilBlock&, const StencilBlock&> copy);

/// A state or a field as the caller gave it.
struct StencilGrid
{
  /// With its ghosts.
  GridStorage Values;
  GhostLayers Ghosts;
  /// Whether it is read at other points than the item's, and so has these halos.
  bool HasHalo;
  exec::internal::HaloKind Kinds[3][2];
};

/// Throws ErrorBadValue, naming the worklet, unless these suit each other. Returns the periodic axes.
VTKMLIKE_EXPORT Vec<bool, 3> CheckStencil(const char* name,
                                          const std::vector<StencilGrid>& grids,
                                          const Id3& whole,
                                          Id steps,
                                          const StencilOptions& options);

/// In core or in tiles. The first `states` of `grids` are the states, and the others fields.
VTKMLIKE_EXPORT void RunStencil(StencilScheme scheme,
                                const std::vector<StencilGrid>& grids,
                                std::size_t states,
                                Id steps);

} // namespace vtkmlike::worklet::internal
