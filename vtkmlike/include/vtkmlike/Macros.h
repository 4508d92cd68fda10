// Annotations that say on which side a function runs.
#pragma once

#include <vtkmlike/Config.h>

#if defined(__CUDACC__) && VTKMLIKE_BUILT_CUDA
#define VTKMLIKE_COMPILES_CUDA 1
#else
#define VTKMLIKE_COMPILES_CUDA 0
#endif

#ifdef __CUDACC__
/// Defined only in a file that nvcc compiles.
#define VTKMLIKE_CUDA 1
/// Marks a function that both kernels and host code call.
#define VTKMLIKE_EXEC_CONT __host__ __device__
/// Before a template for both sides, which host code may give types that kernels could not use.
#define VTKMLIKE_SUPPRESS_EXEC_WARNINGS _Pragma("nv_exec_check_disable")
#else
#define VTKMLIKE_EXEC_CONT
#define VTKMLIKE_SUPPRESS_EXEC_WARNINGS
#endif

/// Marks a function that kernels call. Host devices run kernels too, so it is compiled for both sides.
#define VTKMLIKE_EXEC VTKMLIKE_EXEC_CONT

/// Marks a function that only host code calls.
#define VTKMLIKE_CONT

/// In place of the name of a parameter that is not used.
#define vtkmlikeNotUsed(name)
