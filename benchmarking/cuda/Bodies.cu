// The pull of all bodies as a hand-written kernel with shared memory.
#include "Check.h"
#include "Pointers.h"
#include "SolverProblems.h"

namespace benchmarking
{

namespace
{

using nbody::Body;
using vtkmlike::Vec3f_32;

template <int Threads>
__global__ void __launch_bounds__(Threads)
  PullKernel(const Body* __restrict__ bodies, Vec3f_32* velocities, int count)
{
  __shared__ Body tile[Threads];
  const auto thread = static_cast<int>(threadIdx.x);
  const int own = static_cast<int>(blockIdx.x) * Threads + thread;
  const Vec3f_32 position = bodies[min(own, count - 1)].Position;
  Vec3f_32 pull(0);
  for (int first = 0; first < count; first += Threads)
  {
    tile[thread] = first + thread < count ? bodies[first + thread] : Body{};
    __syncthreads();
#pragma unroll 16
    for (int other = 0; other < Threads; ++other)
    {
      pull += nbody::Pull(position, tile[other]);
    }
    __syncthreads();
  }
  if (own < count)
  {
    velocities[own] += pull;
  }
}

void Accelerate(BodiesProblem& p)
{
  constexpr int threads = 256;
  PullKernel<threads><<<static_cast<unsigned>((p.Count + threads - 1) / threads), threads>>>(
    ForReading(p.Bodies), ForUpdating(p.Velocities), static_cast<int>(p.Count));
  Finish();
}

const bool Added[] = { Add<BodiesProblem>("hand", Accelerate) };

} // namespace

} // namespace benchmarking
