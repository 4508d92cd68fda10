#pragma once

#include <vtkmlike/internal/Attributes.h>

// cudaStream_t is a pointer to it.
struct CUstream_st;

namespace vtkmlike::cont::cuda
{

/// Sends the calling thread's CUDA launches and transfers to a stream, until the scope ends. An array that
/// was last used on another stream or thread is ordered after that use by an event. The end of the scope does
/// not wait, and the stream may be destroyed after it. If the stream is being captured, launches are recorded
/// in its graph, which keeps their memory alive.
class VTKMLIKE_EXPORT ScopedStream
{
public:
  /// Uses the caller's stream. Throws ErrorBadDevice if there is no GPU, and ErrorBadValue if the stream does
  /// not belong to the library's GPU.
  explicit ScopedStream(CUstream_st* stream);
  /// Uses a new stream, which ends with the scope.
  ScopedStream();
  ScopedStream(const ScopedStream&) = delete;
  ScopedStream& operator=(const ScopedStream&) = delete;
  ~ScopedStream();
};

/// The stream that the calling thread's launches go on. What the caller puts on it is ordered with them, and
/// the thread's next wait covers it. A thread that has no current GPU yet is given the stream's.
VTKMLIKE_EXPORT CUstream_st* GetStream();

/// The GPU that the library uses, as cudaSetDevice numbers them. From this call on, that does not change.
VTKMLIKE_EXPORT int GetDeviceInstance();

} // namespace vtkmlike::cont::cuda
