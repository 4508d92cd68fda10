// Annotations that say on which side a function runs.
#pragma once

#include <vtkmlike/Config.h>

#if defined(__CUDACC__) && VTKMLIKE_ENABLE_CUDA
#define VTKMLIKE_COMPILES_CUDA 1
#else
#define VTKMLIKE_COMPILES_CUDA 0
#endif

#ifdef __CUDACC__
/// Marks a function that both kernels and host code call.
#define VTKMLIKE_EXEC_CONT __host__ __device__
#else
#define VTKMLIKE_EXEC_CONT
#endif

/// Marks a function that kernels call. Host devices run kernels too, so it is compiled for both sides.
#define VTKMLIKE_EXEC VTKMLIKE_EXEC_CONT

/// Marks a function that only host code calls.
#define VTKMLIKE_CONT
