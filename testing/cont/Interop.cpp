// Complex values, and sharing memory and streams with other CUDA code.
#include "Worklets.h"

#include <vtkmlike/Complex.h>
#include <vtkmlike/cont/Algorithm.h>
#include <vtkmlike/cont/ArrayHandleGrid.h>
#include <vtkmlike/cont/ArrayHandleView.h>
#include <vtkmlike/cont/cuda/DevicePointer.h>
#include <vtkmlike/cont/cuda/ThrustIterators.h>

#ifdef __CUDACC__
#include <cuda/std/complex>
#include <thrust/execution_policy.h>
#include <thrust/reverse.h>
#endif

#include <complex>
#include <thread>

namespace testing
{

namespace
{

struct Arithmetic : worklet::WorkletMapField
{
  using ControlSignature = void(FieldInOut);

  template <typename Z>
  VTKMLIKE_EXEC void operator()(Z& z) const
  {
    z = (z * z - 1.0) / Z(0, 2) + 0.5 * z;
  }
};

template <typename Z>
void CheckComplex()
{
  const auto array = ToArray(Tabulate(1000, [](Id i) { return Z(static_cast<double>(i), 3); }));
  cont::Invoker{}(Arithmetic{}, array);
  std::complex<double> expected = 0;
  for (Id i = 0; i < 1000; ++i)
  {
    const std::complex<double> z(static_cast<double>(i), 3);
    expected += (z * z - 1.0) / std::complex<double>(0, 2) + 0.5 * z;
  }
  const Z sum = cont::Algorithm::Reduce(array, Z(0));
  CHECK(std::complex<double>(sum.real(), sum.imag()) == expected);
}

} // namespace

TEST_CASE("Complex values work in arrays, worklets and sums")
{
  CheckComplex<Complex<double>>();
  const Complex<float> z = std::complex<float>(3e30F, -4e30F);
  CHECK(FloatDistance(Abs(z), 5e30F) <= 1);
  CHECK(z / z == 1);
  CHECK(static_cast<std::complex<float>>(Conjugate(z)) == std::complex<float>(3e30F, 4e30F));
  CHECK(Abs(Exp(Complex<double>(0, Pi())) + 1) < 1e-15);
}

#ifdef __CUDACC__

namespace
{

/// Adds one, after some milliseconds.
struct SlowIncrement : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, WholeArrayInOut);

  template <typename Portal>
  VTKMLIKE_EXEC void operator()(Id index, const Portal& values) const
  {
    auto state = static_cast<UInt64>(values.Get(index));
    for (int i = 0; i < 500000; ++i)
    {
      state = (state ^ state >> 7) * 6364136223846793005ULL + 1;
    }
    values.Set(index, values.Get(index) + (state != 0 ? 1 : 0));
  }
};

} // namespace

TEST_CASE("CUDA's own complex type works too", "[.][gpu]")
{
  CheckComplex<::cuda::std::complex<double>>();
}

TEST_CASE("A caller's device memory is used in place, and its deleter is called once", "[.][gpu]")
{
  Id* memory = nullptr;
  REQUIRE(cudaMalloc(&memory, 800) == cudaSuccess);
  REQUIRE(cudaMemcpy(memory, Iota(100).data(), 800, cudaMemcpyHostToDevice) == cudaSuccess);
  const Traffic traffic;
  const auto borrowed = cont::cuda::WrapDevicePointer(memory, 100);
  cont::Invoker{}(Increment{}, borrowed);
  cont::Algorithm::Sort(borrowed, SortGreater{});
  CHECK_ERROR(ErrorBadAllocation, "cannot grow", borrowed.Allocate(101));
  CHECK_ERROR(ErrorBadValue, "overlaps",
              cont::Invoker{}(Assign{}, cont::cuda::WrapDevicePointer(memory + 1, 9),
                              cont::cuda::WrapDevicePointer(memory, 9)));
  CHECK(traffic.Uploaded() + traffic.Downloaded() == 0);
  borrowed.ReleaseResourcesExecution();
  borrowed.Fill(-5, 99);

  int deletions = 0;
  {
    const auto owned = cont::cuda::WrapDevicePointer(
      memory, 100, [&](Id* address) { deletions += cudaFree(address) == cudaSuccess ? 1 : 0; });
    CHECK_VALUES(owned, Tabulate(100, [](Id i) { return i < 99 ? 100 - i : -5; }));
  }
  CHECK(deletions == 1);
  CHECK_ERROR(ErrorBadValue, "not to memory of GPU", cont::cuda::WrapDevicePointer(Iota(3).data(), 3));
}

TEST_CASE("Arrays and views give out device pointers and Thrust iterators", "[.][gpu]")
{
  const auto array = ToDevice(Iota(6));
  const cont::Matrix<Id> matrix(Id2(2, 3));
  cont::Invoker{}(Assign{}, array, matrix);
  const auto policy = thrust::cuda::par_nosync.on(cont::cuda::GetStream());
  cont::Token token;
  CHECK(cont::cuda::GetReadPointer(cont::make_ArrayHandleView(array, 2, 1), token) ==
        cont::cuda::GetWritePointer(array, token) + 2);
  CHECK(cont::cuda::GetReadPointer(matrix.GetLine(0, { 0, 2 }), token) ==
        cont::cuda::GetReadPointer(matrix, token) + 2 * matrix.GetStrides()[1]);

  const auto column = cont::cuda::GetWriteIterator(matrix.GetLine(1, { 1, 0 }), token);
  const auto values = cont::cuda::GetReadIterator(array, token);
  thrust::reverse_copy(policy, values, values + 3, column);
  CHECK_VALUES(matrix, { 0, 2, 2, 1, 4, 0 });
}

TEST_CASE("An array that crosses streams and threads is ordered", "[.][gpu]")
{
  const auto array = ToDevice(Iota(64));
  const auto step = [&] { cont::Invoker{}(SlowIncrement{}, cont::ArrayHandleIndex(64), array); };
  const auto onNewStream = [](const auto& action)
  {
    cudaStream_t stream = nullptr;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    {
      const cont::cuda::ScopedStream scope(stream);
      action(stream);
    }
    cudaStreamDestroy(stream);
  };

  step();
  ArrayHandle<Id> snapshot;
  onNewStream(
    [&](cudaStream_t stream)
    {
      CHECK(cont::cuda::GetStream() == stream);
      step();
      onNewStream([&](cudaStream_t) { snapshot = SeenByDevice(array); });
      step();
      std::thread([&] { onNewStream([&](cudaStream_t) { step(); }); }).join();
      step();
    });
  CHECK_VALUES(SeenByDevice(array), Iota(64, 5));
  CHECK_VALUES(snapshot, Iota(64, 2));
}

TEST_CASE("An error on a caller's stream arrives at the next wait, after the scope too", "[.][gpu]")
{
  const ArrayHandle<Id> out;
  CHECK_ERROR(ErrorExecution, "negative", const cont::cuda::ScopedStream scope;
              const auto values = ToDevice<Id>({ -9 });
              cont::Invoker{}(SlowIncrement{}, cont::ArrayHandleIndex(1), values);
              cont::Invoker{}(RejectNegative{}, values, out));
  CHECK_VALUES(SeenByDevice(cont::ArrayHandleIndex(2)), { 0, 1 });
}

#endif

} // namespace testing
