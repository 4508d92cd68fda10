// Arrays that are made before main, and read and destroyed after it.
#include <vtkmlike/cont/ArrayHandleIndex.h>
#include <vtkmlike/cont/Initialize.h>
#include <vtkmlike/cont/Invoker.h>
#include <vtkmlike/worklet/WorkletMapField.h>

#include <cstdio>
#include <cstdlib>

namespace cont = vtkmlike::cont;
using vtkmlike::Id;

namespace
{

struct Twice : vtkmlike::worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldOut);
  VTKMLIKE_EXEC void operator()(Id in, Id& out) const { out = 2 * in; }
};

struct Survivor
{
  cont::ArrayHandle<Id> Read = cont::make_ArrayHandle<Id>({ 42 });
  cont::ArrayHandle<Id> LeftOnDevice;

  ~Survivor()
  {
    if (Read.ReadPortal().Get(Read.GetNumberOfValues() > 21 ? 21 : 0) != 42)
    {
      std::abort();
    }
  }
};

const Survivor Arrays;

} // namespace

int main(int argc, char* argv[])
try
{
  cont::Initialize(argc, argv);
  cont::Invoker{}(Twice{}, cont::ArrayHandleIndex(1000000), Arrays.Read);
  Arrays.Read.SyncControlArray();
  cont::Invoker{}(Twice{}, Arrays.Read, Arrays.LeftOnDevice);
}
catch (const std::exception& error)
{
  std::puts(error.what());
  return 1;
}
