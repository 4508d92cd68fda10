// Compiler attributes that the libraries use.
#pragma once

#include <vtkmlike/Macros.h>

#define VTKMLIKE_EXPORT __attribute__((visibility("default")))

// For the glue between a kernel's loop and a worklet: every tuned path relies on it vanishing.
#if defined(__CUDA_ARCH__) || defined(__clang__)
#define VTKMLIKE_INLINE VTKMLIKE_EXEC_CONT inline __attribute__((always_inline))
#else
// GCC flattens the host loops instead, which also inlines the worklet's helpers. It stops at always_inline.
#define VTKMLIKE_INLINE VTKMLIKE_EXEC_CONT inline
#endif

// Inlines all that a function calls. With a check at each access that takes four times as long to compile.
#if VTKMLIKE_CHECKED
#define VTKMLIKE_FLATTEN
#else
#define VTKMLIKE_FLATTEN __attribute__((flatten))
#endif

// In its pass for the host, nvcc puts a class that is not trivially copyable in the place of a kernel's
// lambda. Checks for that property are then left to its pass for the GPU, which sees the lambda itself.
#if defined(__CUDACC__) && !defined(__CUDA_ARCH__)
#define VTKMLIKE_WRAPS_LAMBDAS true
#else
#define VTKMLIKE_WRAPS_LAMBDAS false
#endif

// Keeps a batch in registers, where an index that is not a constant would move it to local memory.
#ifdef __CUDA_ARCH__
#define VTKMLIKE_UNROLL _Pragma("unroll")
#else
#define VTKMLIKE_UNROLL
#endif

// Says that the next loop's iterations may run in any order. Clang checks that at run time by itself.
#if defined(__CUDA_ARCH__) || defined(__clang__)
#define VTKMLIKE_INDEPENDENT
#else
#define VTKMLIKE_INDEPENDENT _Pragma("GCC ivdep")
#endif
