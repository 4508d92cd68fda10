// Timed under nvcc -O3.
#include <vtkmlike/cont/ArrayHandle.h>
#include <vtkmlike/cont/CellSetStructured.h>
#include <vtkmlike/cont/Invoker.h>
#include <vtkmlike/worklet/WorkletMapField.h>
#include <vtkmlike/worklet/WorkletPointNeighborhood.h>

struct Saxpy : vtkmlike::worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldInOut);
  VTKMLIKE_EXEC void operator()(float x, float& y) const { y += 2 * x; }
};

struct Square : vtkmlike::worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldOut);
  VTKMLIKE_EXEC void operator()(float x, float& y) const { y = x * x; }
};

struct Laplacian : vtkmlike::worklet::WorkletPointNeighborhood
{
  using ControlSignature = void(CellSetIn, FieldInNeighborhood, FieldOut);
  using ExecutionSignature = _3(_2);

  template <typename Neighborhood>
  VTKMLIKE_EXEC float operator()(const Neighborhood& u) const
  {
    return u.Get(-1, 0, 0) + u.Get(1, 0, 0) + u.Get(0, -1, 0) + u.Get(0, 1, 0) + u.Get(0, 0, -1) +
      u.Get(0, 0, 1) - 6 * u.Get(0, 0, 0);
  }
};

int main()
{
  const vtkmlike::cont::Invoker invoke;
  const auto x = vtkmlike::cont::make_ArrayHandle<float>({ 1, 2, 3, 4, 5, 6, 7, 8 });
  vtkmlike::cont::ArrayHandle<float> y;
  vtkmlike::cont::ArrayHandle<float> z;
  vtkmlike::cont::CellSetStructured<3> grid;
  grid.SetPointDimensions({ 2, 2, 2 });
  invoke(Square{}, x, y);
  invoke(Saxpy{}, x, y);
  invoke(Laplacian{}, grid, y, z);
  return z.ReadPortal().Get(0) == 49 ? 0 : 1;
}
