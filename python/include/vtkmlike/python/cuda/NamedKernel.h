// Lets the host's compiler build the library's CUDA launches, with no toolkit. It must be included first.
//
// The kernels' templates are read but never instantiated. Where a launch would take a kernel's address, it
// takes a NamedKernel, which joins a list when the module is loaded. Python has NVRTC compile those names,
// and fills in their handles.
#pragma once

#include <vtkmlike/Macros.h>

// So that text which was written for CUDA compiles for the host.
#define __host__
#define __device__
#define __forceinline__ inline

#if VTKMLIKE_BUILT_CUDA

#undef VTKMLIKE_COMPILES_CUDA
#define VTKMLIKE_COMPILES_CUDA 1

#include <vtkmlike/cont/cuda/internal/StartKernel.h>

#include <cstring>
#include <dlfcn.h>

#define __global__
#define __grid_constant__
#define __launch_bounds__(...)
#define __shared__

struct dim3
{
  dim3(unsigned alongX = 1, unsigned alongY = 1, unsigned alongZ = 1)
    : x(alongX)
    , y(alongY)
    , z(alongZ)
  {
  }

  unsigned x;
  unsigned y;
  unsigned z;
};

struct uint4
{
  unsigned Words[4];
};

// What the kernels mention. None of it is defined.
extern const dim3 threadIdx;
extern const dim3 blockIdx;
extern const dim3 blockDim;
extern const dim3 gridDim;
void __syncthreads();
void __threadfence();
int __all_sync(unsigned lanes, int holds);
int __any_sync(unsigned lanes, int holds);
unsigned __shfl_down_sync(unsigned lanes, unsigned word, unsigned delta);
unsigned atomicInc(unsigned* count, unsigned limit);

/// The kernel `name<...>`, for StartKernel and MeasureKernel.
#define VTKMLIKE_KERNEL(name, ...)                                                                           \
  ::vtkmlike::cont::cuda::internal::KernelNamed<                                                             \
    #name, decltype(::vtkmlike::cont::cuda::internal::ListArguments<__VA_ARGS__>()),                         \
    decltype(name<__VA_ARGS__>)>

namespace vtkmlike::cont::cuda::internal
{

/// _worklets/module.py has the same structure.
struct KernelEntry
{
  const char* Name;
  /// Results of Spell: the template's arguments, and the bytes of each parameter.
  const char* Arguments;
  const char* Sizes;
  KernelEntry* Next;
  /// A CUkernel.
  void* Handle;
};

} // namespace vtkmlike::cont::cuda::internal

extern "C"
{
  /// The first of this module's kernels. A module has one source file.
  VTKMLIKE_EXPORT vtkmlike::cont::cuda::internal::KernelEntry* vtkmlike_kernels = nullptr;
}

namespace vtkmlike::cont::cuda::internal
{

template <typename...>
struct TypeArguments;
template <auto, typename...>
struct ValueAndTypeArguments;
template <std::size_t...>
struct SizeArguments;

template <typename... Types>
TypeArguments<Types...>* ListArguments();
template <auto Value, typename... Types>
ValueAndTypeArguments<Value, Types...>* ListArguments();

/// Text that has the arguments of `List` between its first and its last angle bracket.
template <typename List>
const char* Spell()
{
  return __PRETTY_FUNCTION__;
}

template <std::size_t Size>
struct KernelName
{
  constexpr KernelName(const char (&text)[Size])
  {
    for (std::size_t index = 0; index < Size; ++index)
    {
      Text[index] = text[index];
    }
  }

  char Text[Size]{};
};

template <typename Signature>
struct NamedKernel;

template <typename... Parameters>
struct NamedKernel<void(Parameters...)> : KernelEntry
{
  NamedKernel(const char* name, const char* arguments)
    : KernelEntry{ name, arguments, Spell<SizeArguments<sizeof(Parameters)...>>(), vtkmlike_kernels, nullptr }
  {
    vtkmlike_kernels = this;
  }
};

template <KernelName Name, typename Arguments, typename Signature>
inline NamedKernel<Signature> KernelNamed{ Name.Text, Spell<Arguments>() };

/// Calls the function of that name in CUDA's driver. Its errors have the numbers of the runtime's.
template <KernelName Name, typename... Arguments>
void CallDriver(Launch& launch, Arguments... arguments)
{
  constexpr int notFound = 500;
  static const auto function =
    reinterpret_cast<int (*)(Arguments...)>(dlsym(dlopen("libcuda.so.1", RTLD_NOW), Name.Text));
  if (const int status = function != nullptr ? function(arguments...) : notFound; status != 0)
  {
    launch.CheckCuda(status);
  }
}

template <typename... Parameters>
void StartKernel(Launch& launch,
                 const NamedKernel<void(Parameters...)>& kernel,
                 dim3 blocks,
                 dim3 threads,
                 const std::type_identity_t<Parameters>&... arguments)
{
  const void* addresses[] = { &arguments... };
  CallDriver<"cuLaunchKernel">(launch, kernel.Handle, blocks.x, blocks.y, blocks.z, threads.x, threads.y,
                               threads.z, 0U, launch.GetCudaStream(), +addresses,
                               static_cast<void*>(nullptr));
}

inline KernelTraits MeasureKernel(Launch& launch, const KernelEntry& kernel, int threads)
{
  // CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES and CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT.
  constexpr int localSize = 3;
  constexpr int processorCount = 16;
  void* function = nullptr;
  int localBytes = 0;
  int device = 0;
  int processors = 0;
  int blocks = 0;
  CallDriver<"cuKernelGetFunction">(launch, &function, kernel.Handle);
  CallDriver<"cuFuncGetAttribute">(launch, &localBytes, localSize, function);
  CallDriver<"cuCtxGetDevice">(launch, &device);
  CallDriver<"cuDeviceGetAttribute">(launch, &processors, processorCount, device);
  CallDriver<"cuOccupancyMaxActiveBlocksPerMultiprocessor">(launch, &blocks, function, threads,
                                                            std::size_t{ 0 });
  return { Id{ processors } * (blocks > 0 ? blocks : 1), static_cast<std::size_t>(localBytes) };
}

} // namespace vtkmlike::cont::cuda::internal

#endif
