// Prints and writes results that a fused multiply-add would change. It adds the device's name to the output
// that DIFFER_IN names.
#include <vtkmlike/cont/ArrayHandleCounting.h>
#include <vtkmlike/cont/Invoker.h>
#include <vtkmlike/worklet/WorkletMapField.h>

#include <cstdlib>
#include <fstream>
#include <iostream>

struct Parabola : vtkmlike::worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldOut);
  VTKMLIKE_EXEC void operator()(float x, float& y) const { y = x * x - 0.3F; }
};

int main(int argc, char* argv[])
{
  if (argc != 3 || argv[1] != std::string("two words"))
  {
    return 1;
  }
  const vtkmlike::cont::Invoker invoke;
  const vtkmlike::cont::ArrayHandle<float> values;
  invoke(Parabola{}, vtkmlike::cont::ArrayHandleCounting<float>(0, 0.001F, std::stoi(argv[2])), values);

  const char* const differing = std::getenv("DIFFER_IN");
  const auto report = [&](std::ostream&& stream, const std::string& place)
  {
    for (vtkmlike::Id i = 0; i < values.GetNumberOfValues(); ++i)
    {
      stream << std::hexfloat << values.ReadPortal().Get(i) << '\n';
    }
    stream << (differing != nullptr && differing == place ? invoke.GetDevice().GetName() : "");
  };
  report(std::ostream(std::cout.rdbuf()), "standard-output");
  report(std::ofstream("result.txt"), "result.txt");
}
