// Purpose-written kernels and Thrust calls for the worklet problems.
#include "Check.h"
#include "Pointers.h"
#include "portable/WorkletProblems.h"

#include <thrust/execution_policy.h>
#include <thrust/transform.h>

namespace benchmarking
{

namespace
{

UInt32 BlocksFor(Id threads, Id blockSize)
{
  return static_cast<UInt32>((threads + blockSize - 1) / blockSize);
}

/// 16 bytes a thread.
template <typename Operation, typename T>
__global__ void MapKernel(const T* __restrict__ x, const T* __restrict__ y, T* __restrict__ z, Id count)
{
  constexpr int width = 16 / sizeof(T);
  struct alignas(16) Chunk
  {
    T Values[width];
  };
  const Id first = (Id{ blockIdx.x } * blockDim.x + threadIdx.x) * width;
  if (first + width > count)
  {
    for (Id i = first; i < count; ++i)
    {
      z[i] = Operation{}(x[i], y[i]);
    }
    return;
  }
  const Chunk a = *reinterpret_cast<const Chunk*>(x + first);
  Chunk b = *reinterpret_cast<const Chunk*>(y + first);
#pragma unroll
  for (int i = 0; i < width; ++i)
  {
    b.Values[i] = Operation{}(a.Values[i], b.Values[i]);
  }
  *reinterpret_cast<Chunk*>(z + first) = b;
}

template <typename Operation>
void Map(MapProblem<Operation>& p)
{
  MapKernel<Operation><<<BlocksFor(p.Items, 256 * 16 / sizeof(typename Operation::ValueType)), 256>>>(
    ForReading(p.X), ForReading(p.Y), ForWriting(p.Z, p.Items), p.Items);
  Finish();
}

template <typename Operation>
void Transform(MapProblem<Operation>& p)
{
  const auto* const x = ForReading(p.X);
  thrust::transform(thrust::cuda::par_nosync, x, x + p.Items, ForReading(p.Y), ForWriting(p.Z, p.Items),
                    Operation{});
  Finish();
}

constexpr int Planes = 8;

/// Clamped 32-bit offsets of the columns, rows and planes around a run of points along k.
struct Window
{
  const float* __restrict__ Values;
  const int* Columns;
  const int* Rows;
  const int* Layers;

  __host__ __device__ float Get(int i, int j, int k) const
  {
    return Values[Columns[i + 1] + Rows[j + 1] + Layers[k + 1]];
  }
};

template <typename Operation>
__global__ void StencilKernel(const float* __restrict__ in, float* __restrict__ out, int nx, int ny, int nz)
{
  const int i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  const int j = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
  const int first = static_cast<int>(blockIdx.z) * Planes;
  if (i >= nx || j >= ny)
  {
    return;
  }
  const int columns[] = { max(i - 1, 0), i, min(i + 1, nx - 1) };
  const int rows[] = { max(j - 1, 0) * nx, j * nx, min(j + 1, ny - 1) * nx };
  int layers[Planes + 2];
  float results[Planes];
#pragma unroll
  for (int k = 0; k < Planes + 2; ++k)
  {
    layers[k] = min(max(first + k - 1, 0), nz - 1) * nx * ny;
  }
#pragma unroll
  for (int k = 0; k < Planes; ++k)
  {
    results[k] = Operation::Apply(Window{ in, columns, rows, layers + k });
  }
#pragma unroll
  for (int k = 0; k < Planes; ++k)
  {
    if (first + k < nz)
    {
      out[i + rows[1] + layers[k + 1]] = results[k];
    }
  }
}

template <typename Operation>
void Stencil(StencilProblem<Operation>& p)
{
  const vtkmlike::Vec3i_32 n = p.Dimensions;
  const dim3 blocks(BlocksFor(n[0], 64), BlocksFor(n[1], 4), BlocksFor(n[2], Planes));
  StencilKernel<Operation>
    <<<blocks, dim3(64, 4)>>>(ForReading(p.In), ForWriting(p.Out, p.Items), n[0], n[1], n[2]);
  Finish();
}

__global__ void AccumulateKernel(const float* x, float* sum)
{
  *sum += *x;
}

void Launch(LaunchProblem& p)
{
  const float* const one = ForReading(p.One);
  float* const counter = ForUpdating(p.Counter);
  for (Id i = 0; i < LaunchProblem::Items; ++i)
  {
    AccumulateKernel<<<1, 1>>>(one, counter);
  }
  Finish();
}

const bool Added[] = { Add<MapProblem<Saxpy>>("hand", Map<Saxpy>),
                       Add<MapProblem<Saxpy>>("thrust", Transform<Saxpy>),
                       Add<MapProblem<Blend>>("hand", Map<Blend>),
                       Add<MapProblem<Blend>>("thrust", Transform<Blend>),
                       Add<StencilProblem<Laplacian>>("hand", Stencil<Laplacian>),
                       Add<StencilProblem<BoxMean>>("hand", Stencil<BoxMean>),
                       Add<LaunchProblem>("hand", Launch) };

} // namespace

} // namespace benchmarking
