// Exits 0 if a worklet runs on the device that the argument names, without being told to.
#include <vtkmlike/cont/Invoker.h>
#include <vtkmlike/worklet/WorkletMapField.h>

struct Square : vtkmlike::worklet::WorkletMapField
{
  using ControlSignature = void(FieldInOut);
  VTKMLIKE_EXEC void operator()(int& value) const { value *= value; }
};

int main(int, char* argv[])
{
  const auto values = vtkmlike::cont::make_ArrayHandle<int>({ 7 });
  const vtkmlike::cont::Invoker invoke;
  invoke(Square{}, values);
  return values.ReadPortal().Get(0) == 49 && invoke.GetDevice().GetName() == argv[1] ? 0 : 1;
}
