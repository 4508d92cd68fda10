// Each MISTAKE must fail to compile with the sentence that CMakeLists.txt gives for it. With none, the file
// compiles.
#if defined(MISTAKE_integer_sum) || defined(MISTAKE_integer_scan)
#include <vtkmlike/cont/Algorithm.h>
#endif
#if defined(MISTAKE_halo_on_field)
#include <vtkmlike/worklet/Halo.h>
#endif
#include <vtkmlike/cont/ArrayHandleIndex.h>
#include <vtkmlike/cont/Invoker.h>
#include <vtkmlike/cont/UnknownArrayHandle.h>
#include <vtkmlike/worklet/WorkletMapField.h>

struct Worklet : vtkmlike::worklet::WorkletMapField
{
#if defined(MISTAKE_not_a_scalar)
  using ControlSignature = void(FieldIn, ScalarOut);
#else
  using ControlSignature = void(FieldIn, FieldOut);
#endif
#if defined(MISTAKE_placeholder)
  using ExecutionSignature = void(_1, _3);
#endif

#if defined(MISTAKE_not_const)
  VTKMLIKE_EXEC void operator()(float in, float& out)
#elif defined(MISTAKE_mutable_input)
  VTKMLIKE_EXEC void operator()(float& in, float& out) const
#elif defined(MISTAKE_output_by_value)
  VTKMLIKE_EXEC void operator()(float in, float out) const
#elif defined(MISTAKE_template_output_by_value)
  template <typename T>
  VTKMLIKE_EXEC void operator()(float in, T out) const
#elif defined(MISTAKE_parameter_types)
  VTKMLIKE_EXEC void operator()(double* in, double*& out) const
#elif defined(MISTAKE_parameter_count)
  VTKMLIKE_EXEC void operator()(float in, float& out, int) const
#else
  VTKMLIKE_EXEC void operator()(float in, float& out) const
#endif
  {
    out = in;
  }
};

void Run(const vtkmlike::cont::ArrayHandle<float>& array)
{
#if defined(MISTAKE_argument_count)
  vtkmlike::cont::Invoker{}(Worklet{}, array);
#elif defined(MISTAKE_not_an_array)
  vtkmlike::cont::Invoker{}(Worklet{}, std::vector<float>(3), array);
#elif defined(MISTAKE_computed_output)
  vtkmlike::cont::Invoker{}(Worklet{}, array, vtkmlike::cont::ArrayHandleIndex(3));
#elif defined(MISTAKE_copy_to_bool)
  ArrayCopy(vtkmlike::cont::UnknownArrayHandle(array), vtkmlike::cont::ArrayHandle<bool>());
#elif defined(MISTAKE_integer_sum)
  vtkmlike::cont::Algorithm::Reduce(array, 0);
#elif defined(MISTAKE_integer_scan)
  vtkmlike::cont::Algorithm::ScanInclusive(array, vtkmlike::cont::ArrayHandle<int>());
#elif defined(MISTAKE_halo_on_field)
  vtkmlike::cont::Invoker{}(Worklet{}, vtkmlike::worklet::WithHalo(array, vtkmlike::worklet::HaloMirror{}),
                            array);
#elif defined(MISTAKE_not_a_worklet)
  vtkmlike::cont::Invoker{}(array, array);
#else
  vtkmlike::cont::Invoker{}(Worklet{}, array, array);
#endif
}
