#pragma once

#include <vtkmlike/worklet/internal/StencilDriver.h>

#include <string>

namespace vtkmlike::worklet::internal
{

/// A call of IterateStencil in one process. Its blocks are the whole grid, with any ghosts.
struct StencilJob
{
  StencilScheme Scheme;
  StencilBlocks States;
  StencilBlocks Fields;
  Id Steps;

  /// The axis along which tiles are cut.
  IdComponent GetLastAxis() const { return States.front().Values.GetRank() - 1; }
  bool HasGhosts() const;

  /// The bytes of `copies` of each state and `fieldCopies` of each field, with so many layers.
  Id CountBytes(Id layers, Id copies, Id fieldCopies) const;
};

/// Throws ErrorBadValue.
[[noreturn]] void RefuseStencil(const char* name, const std::string& reason);

/// The device may use `limit` bytes, and a host device computes the last `hostLayers` at the same time.
void RunInTiles(const StencilJob& job, Id limit, Id hostLayers);

} // namespace vtkmlike::worklet::internal
