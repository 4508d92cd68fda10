// What differs between the source files of one program: the default device, the compiler and REPRODUCIBLE.
//
// The linker keeps one copy of each inline function. Code that depends on any of the three must therefore
// have them in its symbol: it lives in `inline namespace VTKMLIKE_BUILD`, or is marked VTKMLIKE_PER_BUILD if
// it is a member of a type that such files share.
#pragma once

#include <vtkmlike/Macros.h>

// vtkmlike_target_device defines these two.
#ifndef VTKMLIKE_DEFAULT_DEVICE
#if VTKMLIKE_BUILT_TBB
#define VTKMLIKE_DEFAULT_DEVICE TBB
#elif VTKMLIKE_BUILT_OPENMP
#define VTKMLIKE_DEFAULT_DEVICE OpenMP
#else
#define VTKMLIKE_DEFAULT_DEVICE Serial
#endif
#endif

#ifndef VTKMLIKE_REPRODUCIBLE
#define VTKMLIKE_REPRODUCIBLE 0
#endif

#define VTKMLIKE_JOIN_EXPANDED(a, b) a##b
#define VTKMLIKE_JOIN(a, b) VTKMLIKE_JOIN_EXPANDED(a, b)
#define VTKMLIKE_QUOTE_EXPANDED(text) #text
#define VTKMLIKE_QUOTE(text) VTKMLIKE_QUOTE_EXPANDED(text)

// For example "OnTBB10".
#define VTKMLIKE_BUILD                                                                                       \
  VTKMLIKE_JOIN(VTKMLIKE_JOIN(On, VTKMLIKE_DEFAULT_DEVICE),                                                  \
                VTKMLIKE_JOIN(VTKMLIKE_COMPILES_CUDA, VTKMLIKE_REPRODUCIBLE))

#define VTKMLIKE_PER_BUILD __attribute__((abi_tag(VTKMLIKE_QUOTE(VTKMLIKE_BUILD))))

namespace vtkmlike::internal
{
inline namespace VTKMLIKE_BUILD
{

/// Whether this source file's own worklets and functors can run on CUDA.
inline constexpr bool HasCudaKernels = VTKMLIKE_COMPILES_CUDA != 0;

} // namespace VTKMLIKE_BUILD
} // namespace vtkmlike::internal
