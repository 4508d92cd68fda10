#pragma once

namespace vtkmlike::cont
{

/// The kind of host memory behind a stored array, for ArrayHandle::SetHostMemory. Without a GPU, all kinds
/// are ordinary memory.
enum class HostMemory
{
  /// Pageable memory, which is the default.
  Ordinary,
  /// Page-locked: slow to allocate, and the fastest to transfer.
  Pinned,
  /// Pinned, and used by the GPU where it is, so that there is never a transfer. Each kernel access crosses
  /// the bus.
  Mapped,
  /// Mapped, and not cached by the host: for what the host writes and only the GPU reads.
  MappedWriteCombined
};

} // namespace vtkmlike::cont
