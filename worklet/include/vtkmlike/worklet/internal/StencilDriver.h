// Runs a stencil's steps, knowing nothing of its types.
//
// The grids that change are the *states*, and those that are only read are the *fields*. A step computes new
// values for the first `Outputs` states. Each later state is an older time level, and takes the values that
// the state `Outputs` places before it had. A *pass* is one launch, which takes one or more steps.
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

/// One pass over a box. Each face of a block is one of the grid's, or is too far from the box to be read.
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
  /// Used only by a pass of several steps.
  PassOutcome* Outcome = nullptr;
};

/// What stays the same throughout one call of IterateStencil.
struct StencilScheme
{
  /// The worklet's name, for errors.
  const char* Name;
  /// The extents of the whole grid.
  Id3 Whole;
  std::size_t Outputs;
  Vec<bool, 3> Periodic;
  StencilOptions Options;
  /// The steps that a GPU's kernel takes in one pass, or 1 if there is none.
  Id GpuDepth;
  /// Launches one pass. Two threads may call it at once.
  cont::internal::FunctionRef<const StencilScheme&, const StencilPass&> Run;
};

/// Takes the states in a box through `steps` steps, in as few passes as pays. The earlier steps cover a
/// larger box, which holds all that the later ones read. `now` ends with the blocks that have the result, and
/// `next` with the others.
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

/// Checks and runs a call of IterateStencil, in tiles if it does not fit on the device. The first `states` of
/// `grids` are the states, and the others fields.
VTKMLIKE_EXPORT void RunStencil(StencilScheme scheme,
                                const std::vector<StencilGrid>& grids,
                                std::size_t states,
                                Id steps);

} // namespace vtkmlike::worklet::internal
