// Carries and diffuses three periodic fields by a spectral method. They are slices of one array, which cuFFT
// transforms in place on our stream, with worklets and a reduction between.
#include <vtkmlike/Complex.h>
#include <vtkmlike/cont/Algorithm.h>
#include <vtkmlike/cont/ArrayHandleTransform.h>
#include <vtkmlike/cont/Initialize.h>
#include <vtkmlike/cont/Invoker.h>
#include <vtkmlike/cont/MemoryUsage.h>
#include <vtkmlike/cont/cuda/DevicePointer.h>
#include <vtkmlike/worklet/WorkletMapField.h>

#include <cuda_runtime_api.h>
#include <cufft.h>

#include <cstdio>
#include <stdexcept>

namespace cont = vtkmlike::cont;
using vtkmlike::Id;
using vtkmlike::Id3;
using vtkmlike::Vec3f_64;
using Complex = vtkmlike::Complex<double>;

constexpr int Extent = 64;
constexpr Id Points = Extent * Extent * Extent;
constexpr int Fields = 3;
constexpr int Steps = 50;
constexpr double TimeStep = 0.01;

/// du/dt + Velocity . grad u = Diffusivity * laplacian u, on [0, 2 pi)^3.
struct Physics
{
  Vec3f_64 Velocity;
  double Diffusivity;

  /// What the wave exp(i k . x) is multiplied by over a time.
  VTKMLIKE_EXEC Complex Growth(const Vec3f_64& k, double time) const
  {
    return vtkmlike::Exp(time * Complex(-Diffusivity * vtkmlike::Dot(k, k), -vtkmlike::Dot(Velocity, k)));
  }
};

VTKMLIKE_EXEC Id3 PointOf(Id index)
{
  return { index % Extent, index / Extent % Extent, index / Extent / Extent };
}

/// The solution that starts as two waves.
struct Exact
{
  Physics Laws;
  double Time;

  VTKMLIKE_EXEC Complex operator()(Id index) const
  {
    const Vec3f_64 x = Vec3f_64(PointOf(index)) * (vtkmlike::TwoPi() / Extent);
    const auto wave = [&](const Vec3f_64& k)
    { return Laws.Growth(k, Time) * vtkmlike::Exp(Complex(0, vtkmlike::Dot(k, x))); };
    return wave({ 1, 2, 0 }) + 0.5 * wave({ -3, 1, 4 });
  }
};

struct Advance : vtkmlike::worklet::WorkletMapField
{
  using ControlSignature = void(FieldInOut);
  using ExecutionSignature = void(_1, WorkIndex);
  Physics Laws;

  VTKMLIKE_EXEC void operator()(Complex& amplitude, Id index) const
  {
    const Id3 p = PointOf(index);
    // The upper half of the indices stands for negative wavenumbers. cuFFT leaves the division by the number
    // of points to us.
    amplitude *= Laws.Growth(p - p / (Extent / 2) * Id{ Extent }, TimeStep) / Points;
  }
};

struct Size
{
  VTKMLIKE_EXEC double operator()(const Complex& z) const { return vtkmlike::Abs(z); }
};

namespace
{

void Check(bool isFine, const char* call)
{
  if (!isFine)
  {
    throw std::runtime_error(std::string(call) + " failed.");
  }
}

double LargestSize(const cont::ArrayHandle<Complex>& values)
{
  return cont::Algorithm::Reduce(cont::make_ArrayHandleTransform(values, Size{}), 0.0, vtkmlike::Maximum{});
}

void Transform(cufftHandle plan, const cont::ArrayHandle<Complex>& all, int direction)
{
  cont::Token token;
  auto* const data = reinterpret_cast<cufftDoubleComplex*>(cont::cuda::GetWritePointer(all, token));
  Check(cufftExecZ2Z(plan, data, data, direction) == CUFFT_SUCCESS, "cufftExecZ2Z");
}

bool Run(cudaStream_t stream, cufftHandle plan)
{
  const cont::cuda::ScopedStream scope(stream);
  const Physics laws[Fields] = { { { 1, 0, 0 }, 0.01 }, { { 0, -2, 1 }, 0.1 }, { { 0, 0, 0 }, 0.3 } };
  const cont::ArrayHandle<Complex> all;
  all.Allocate(Fields * Points);
  const auto slice = [&](int field) { return cont::make_ArrayHandleView(all, field * Points, Points); };
  const auto exact = [&](int field, double time) {
    return cont::make_ArrayHandleImplicit(Exact{ laws[field], time }, Points);
  };
  for (int field = 0; field < Fields; ++field)
  {
    cont::Algorithm::Copy(exact(field, 0), slice(field));
  }

  const cont::MemoryUsage before = cont::GetMemoryUsage(cont::DeviceAdapterTagCuda{});
  double peak = 0;
  for (int step = 0; step < Steps; ++step)
  {
    Transform(plan, all, CUFFT_FORWARD);
    for (int field = 0; field < Fields; ++field)
    {
      cont::Invoker{}(Advance{ {}, laws[field] }, slice(field));
    }
    Transform(plan, all, CUFFT_INVERSE);
    peak = LargestSize(all);
  }
  const cont::MemoryUsage after = cont::GetMemoryUsage(cont::DeviceAdapterTagCuda{});
  const Id moved =
    after.BytesUploaded + after.BytesDownloaded - before.BytesUploaded - before.BytesDownloaded;

  for (int field = 0; field < Fields; ++field)
  {
    cont::Algorithm::Transform(slice(field), exact(field, Steps * TimeStep), slice(field),
                               vtkmlike::Subtract{});
  }
  const double error = LargestSize(all);
  std::printf("peak %.4f  error %.1e  bytes moved in the loop %lld\n", peak, error, moved);
  return peak > 1 && error < 1e-11 && moved == 0;
}

} // namespace

int main(int argc, char* argv[])
try
{
  cont::Initialize(argc, argv, cont::InitializeOptions::Strict);
  // This names the reason if there is no GPU.
  cont::cuda::GetStream();

  cudaStream_t stream = nullptr;
  cufftHandle plan = 0;
  int extents[] = { Extent, Extent, Extent };
  Check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking) == cudaSuccess, "cudaStreamCreate");
  Check(cufftPlanMany(&plan, 3, extents, nullptr, 1, 0, nullptr, 1, 0, CUFFT_Z2Z, Fields) == CUFFT_SUCCESS,
        "cufftPlanMany");
  Check(cufftSetStream(plan, stream) == CUFFT_SUCCESS, "cufftSetStream");
  const bool isRight = Run(stream, plan);
  cufftDestroy(plan);
  cudaStreamDestroy(stream);
  std::puts(isRight ? "matches the analytic solution" : "WRONG");
  return isRight ? 0 : 1;
}
catch (const std::exception& error)
{
  std::fprintf(stderr, "spectral: %s\n", error.what());
  return 1;
}
