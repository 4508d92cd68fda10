// Compiler attributes that the libraries use.
#pragma once

#include <vtkmlike/Macros.h>

#define VTKMLIKE_EXPORT __attribute__((visibility("default")))

// For the glue between a kernel's loop and a worklet: every tuned path relies on it vanishing.
#define VTKMLIKE_INLINE VTKMLIKE_EXEC_CONT inline __attribute__((always_inline))

// Keeps a batch in registers, where an index that is not a constant would move it to local memory.
#ifdef __CUDA_ARCH__
#define VTKMLIKE_UNROLL _Pragma("unroll")
#else
#define VTKMLIKE_UNROLL
#endif
