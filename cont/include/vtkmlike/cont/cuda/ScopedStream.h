#pragma once

#include <vtkmlike/internal/Attributes.h>

// cudaStream_t is a pointer to it.
struct CUstream_st;

namespace vtkmlike::cont::cuda
{

/// Sends the calling thread's CUDA launches and transfers to a stream, until the scope ends. An array that
/// was last used on another stream or thread is ordered after that use by an event. The end of the scope does
/// not wait, and the stream may be destroyed after it.
class VTKMLIKE_EXPORT ScopedStream
{
public:
  /// Throws ErrorBadDevice if there is no GPU.
  explicit ScopedStream(CUstream_st* stream);
  /// With a new stream.
  ScopedStream();
  ScopedStream(const ScopedStream&) = delete;
  ScopedStream& operator=(const ScopedStream&) = delete;
  ~ScopedStream();
};

/// The stream that the calling thread's launches go on. What the caller puts on it is ordered with them, and
/// the thread's next wait covers it.
VTKMLIKE_EXPORT CUstream_st* GetStream();

} // namespace vtkmlike::cont::cuda
