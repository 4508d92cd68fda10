// A warp runs a program for a tile of its own, four items to a thread, so that an instruction is decoded once
// for 128 items. The latest value stays in the threads' registers. The program's registers are indexed at run
// time, and so are in shared memory, of which a worklet cannot ask for an amount that depends on the program.
#pragma once

#include "../Program.h"

namespace vtkmlike::filter::internal::calculator
{

#if VTKMLIKE_COMPILES_CUDA
inline constexpr int ThreadItems = 4;
inline constexpr int WarpTile = 32 * ThreadItems;
/// The numbers from one register to the next. The gap puts a vector's components in different banks.
inline constexpr int RegisterPitch = WarpTile + 6;
inline constexpr int MaxWarps = 4;

using ThreadValues = Float64[ThreadItems];

/// A thread's part of a tile. Its items are 32 apart, and those past the end of the data repeat the last.
struct ThreadTile
{
  Id First;
  int Count;
  int Lane;
  Float64* Registers;

  __device__ int GetItem(int i) const { return Min(Lane + 32 * i, Count - 1); }
  __device__ Float64& At(int number, int i) const
  {
    return Registers[number * RegisterPitch + Lane + 32 * i];
  }
};

template <typename Get>
__device__ __forceinline__ void SetEach(ThreadValues& values, const Get& get)
{
  VTKMLIKE_UNROLL
  for (int i = 0; i < ThreadItems; ++i)
  {
    values[i] = get(i);
  }
}

__device__ __forceinline__ void GetOperand(const ThreadTile& tile,
                                           Int16 from,
                                           const Float64& immediate,
                                           const ThreadValues& latest,
                                           ThreadValues& operand)
{
  if (from >= 0)
  {
    SetEach(operand, [&](int i) { return tile.At(from, i); });
  }
  else if (from == slot::Immediate)
  {
    const Float64 number = __ldg(&immediate);
    SetEach(operand, [&](int) { return number; });
  }
  else
  {
    SetEach(operand, [&](int i) { return latest[i]; });
  }
}

__device__ __forceinline__ void LoadItems(const ThreadTile& tile,
                                          const AnyScalars& source,
                                          ThreadValues& values)
{
  const char* const data = source.Data + tile.First * source.Stride;
  const Id stride = source.Stride;
  const auto load = [&](auto zero)
  {
    using T = decltype(zero);
    SetEach(values,
            [&](int i)
            {
              const auto* const address = reinterpret_cast<const T*>(data + tile.GetItem(i) * stride);
              return static_cast<Float64>(vtkmlike::internal::intrinsic::LoadReadOnly(address));
            });
  };
  VTKMLIKE_SWITCH_ON_SCALAR(source.Type, load)
}

/// Leaves the last instruction's values in `latest`.
__device__ __forceinline__ void Interpret(const Job& job, const ThreadTile& tile, ThreadValues& latest)
{
  for (IdComponent step = 0; step < job.Length; ++step)
  {
    const Instruction& instruction = job.Instructions[step];
    const auto code = __builtin_bit_cast(Code, __ldg(reinterpret_cast<const uint4*>(&instruction.Head)));
    if (code.Does == Operation::Load)
    {
      LoadItems(tile, instruction.Source, latest);
    }
    else if (code.Does == Operation::Index)
    {
      SetEach(latest, [&](int i) { return static_cast<Float64>(tile.First + tile.GetItem(i)); });
    }
    else
    {
      ThreadValues a;
      ThreadValues b;
      GetOperand(tile, code.Operands[0], instruction.Immediates[0], latest, a);
      GetOperand(tile, code.Operands[1], instruction.Immediates[1], latest, b);
      if (IsLong(code.Does))
      {
        SetEach(latest, [&](int i) { return EvaluateLong(code.Does, a[i], b[i]); });
      }
      else if (code.Does == Operation::Gather)
      {
        SetEach(latest, [&](int i) { return instruction.Source.Get(static_cast<Id>(a[i])); });
      }
      else
      {
        // The third operand takes the place of the latest value, which nothing needs after it.
        GetOperand(tile, code.Operands[2], instruction.Immediates[2], latest, latest);
        WithShortOperation(code.Does,
                           [&](const auto& function)
                           { SetEach(latest, [&](int i) { return function(a[i], b[i], latest[i]); }); });
      }
    }
    if (code.Target >= 0)
    {
      VTKMLIKE_UNROLL
      for (int i = 0; i < ThreadItems; ++i)
      {
        tile.At(code.Target, i) = latest[i];
      }
    }
  }
}

/// Neighbouring threads write neighbouring numbers, so for a vector they read each other's registers.
template <typename Real>
__device__ __forceinline__ void StoreItems(const Job& job, const ThreadTile& tile, const ThreadValues& latest)
{
  Real* const result = static_cast<Real*>(job.Result.Data) + tile.First * job.Components;
  if (job.Components == 1)
  {
    VTKMLIKE_UNROLL
    for (int i = 0; i < ThreadItems; ++i)
    {
      if (tile.Lane + 32 * i < tile.Count)
      {
        result[tile.Lane + 32 * i] = static_cast<Real>(latest[i]);
      }
    }
    return;
  }
  // Multiplying by it and dropping 32 bits divides any place in a tile exactly.
  const UInt32 reciprocal = ~0U / static_cast<UInt32>(job.Components) + 1;
  __syncwarp();
  for (int place = tile.Lane; place < tile.Count * job.Components; place += 32)
  {
    const auto item = static_cast<int>(__umulhi(static_cast<UInt32>(place), reciprocal));
    result[place] = static_cast<Real>(tile.Registers[(place - item * job.Components) * RegisterPitch + item]);
  }
  __syncwarp();
}

/// A program waits for each of its loads in turn. So a warp brings the inputs of the tile that is `ahead`
/// items later into the level 2 cache. `spill` holds the registers, unless they are in shared memory.
template <bool IsShared>
__global__ void __launch_bounds__(32 * MaxWarps, 7)
  InterpreterKernel(const __grid_constant__ Job job, Id ahead, Float64* spill)
{
  extern __shared__ Float64 sharedRegisters[];
  const int warps = static_cast<int>(blockDim.x / 32);
  const int inBlock = static_cast<int>(threadIdx.x / 32);
  const Id warp = Id{ blockIdx.x } * warps + inBlock;
  ThreadTile tile;
  tile.Lane = static_cast<int>(threadIdx.x % 32);
  tile.Registers = IsShared ? sharedRegisters + inBlock * job.Registers * RegisterPitch
                            : spill + warp * job.Registers * RegisterPitch;
  for (tile.First = warp * WarpTile; tile.First < job.Count; tile.First += Id{ gridDim.x } * warps * WarpTile)
  {
    tile.Count = static_cast<int>(Min(job.Count - tile.First, Id{ WarpTile }));
    for (int i = 0; i < job.StreamCount && tile.First + ahead + WarpTile < job.Count; ++i)
    {
      const Stream& stream = job.Streams[i];
      for (int byte = 64 * tile.Lane; byte < WarpTile * static_cast<int>(stream.Stride); byte += 64 * 32)
      {
        vtkmlike::internal::intrinsic::PrefetchOnGpu(stream.Data + (tile.First + ahead) * stream.Stride +
                                                     byte);
      }
    }
    ThreadValues latest = {};
    Interpret(job, tile, latest);
    if (job.Result.IsDouble)
    {
      StoreItems<Float64>(job, tile, latest);
    }
    else
    {
      StoreItems<Float32>(job, tile, latest);
    }
  }
}

inline void RunOnGpu(cont::internal::Launch& launch, const Job& job)
{
  constexpr Id sharedBytes = 48 << 10;
  constexpr Id spilledBytes = 128 << 20;
  constexpr Id prefetchedBytes = 4 << 20;
  const Id warpBytes = Max(job.Registers, 1) * RegisterPitch * Id{ sizeof(Float64) };
  const bool isShared = warpBytes <= sharedBytes;
  const Id warps = isShared ? Min(sharedBytes / warpBytes, Id{ MaxWarps }) : MaxWarps;
  const Id blocks = Min(cont::internal::DivideUp(job.Count, warps * WarpTile),
                        isShared ? Id{ 1 } << 30 : spilledBytes / (warps * warpBytes));
  auto* const spill = isShared ? nullptr : static_cast<Float64*>(launch.Allocate(blocks * warps * warpBytes));
  Id itemBytes = 0;
  for (int i = 0; i < job.StreamCount; ++i)
  {
    itemBytes += job.Streams[i].Stride;
  }
  const Id ahead = prefetchedBytes / (Max(itemBytes, Id{ 1 }) * WarpTile) * WarpTile;

  const void* arguments[] = { &job, &ahead, &spill };
  cont::cuda::internal::CheckStart(
    launch,
    cudaLaunchKernel(isShared ? InterpreterKernel<true> : InterpreterKernel<false>,
                     static_cast<UInt32>(blocks), static_cast<UInt32>(32 * warps),
                     const_cast<void**>(arguments),
                     static_cast<std::size_t>(isShared ? warps * warpBytes : 0),
                     static_cast<cudaStream_t>(launch.GetCudaStream())));
}
#else
inline void RunOnGpu(cont::internal::Launch& /*launch*/, const Job& /*job*/) {}
#endif

} // namespace vtkmlike::filter::internal::calculator
