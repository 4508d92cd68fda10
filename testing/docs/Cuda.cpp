#include <vtkmlike/Complex.h>
#include <vtkmlike/cont/Invoker.h>
#include <vtkmlike/cont/cuda/DevicePointer.h>
#include <vtkmlike/cont/cuda/ScopedStream.h>
#include <vtkmlike/worklet/WorkletMapField.h>

#include <cufft.h>

using namespace vtkmlike;

struct Damp : worklet::WorkletMapField
{
  using ControlSignature = void(FieldInOut);
  VTKMLIKE_EXEC void operator()(Complex<float>& mode) const { mode *= 0.5F; }
};

void Transform(cudaStream_t stream, cufftHandle plan, const cont::ArrayHandle<Complex<float>>& field)
{
  const cont::Invoker invoke;
#include <cuda.1.cpp>
}

void Record(cudaStream_t stream,
            cudaGraph_t& graph,
            cudaGraphExec_t& replay,
            const cont::ArrayHandle<Complex<float>>& field)
{
  const cont::Invoker invoke;
#include <cuda.2.cpp>
}
