// Each header gives what VTK-m's programs count on it for. The checks stand between the includes, so that a
// later header cannot stand in for an earlier one.
#include <vtkmlike/worklet/WorkletMapField.h>
static_assert(std::is_class_v<vtkmlike::cont::Invoker>);

#include <vtkmlike/worklet/AverageByKey.h>
static_assert(std::is_class_v<vtkmlike::worklet::WorkletReduceByKey>);

#include <vtkmlike/cont/ArrayHandleRandomUniformReal.h>
static_assert(std::is_class_v<decltype(vtkmlike::cont::make_ArrayHandleTransform(
                vtkmlike::cont::ArrayHandle<float>(), std::declval<float (*)(float)>()))>);

#include <vtkmlike/cont/serial/DeviceAdapterSerial.h>
static_assert(std::is_base_of_v<decltype(std::cout), std::ofstream>);
static_assert(std::is_class_v<std::function<decltype(strcmp("", ""))()>>);
