// Timed under g++ -O2.
#include <vtkmlike/cont/ArrayHandle.h>
#include <vtkmlike/cont/Invoker.h>
#include <vtkmlike/worklet/WorkletMapField.h>

struct Saxpy : vtkmlike::worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldInOut);
  VTKMLIKE_EXEC void operator()(float x, float& y) const { y += 2 * x; }
};

int main()
{
  const auto x = vtkmlike::cont::make_ArrayHandle<float>({ 1, 2, 3 });
  auto y = vtkmlike::cont::make_ArrayHandle<float>({ 4, 5, 6 });
  vtkmlike::cont::Invoker{}(Saxpy{}, x, y);
  return y.ReadPortal().Get(2) == 12 ? 0 : 1;
}
