// One call of each kind of kernel that the headers hold, as a quick check that a CUDA toolkit compiles them.
#include <vtkmlike/cont/Algorithm.h>
#include <vtkmlike/cont/CellSetStructured.h>
#include <vtkmlike/cont/Invoker.h>
#include <vtkmlike/cont/Scalar.h>
#include <vtkmlike/worklet/IterateStencil.h>
#include <vtkmlike/worklet/WorkletTeam.h>

namespace toolkit
{

using namespace vtkmlike;

struct Twice : worklet::WorkletMapField
{
  using ControlSignature = void(FieldInOut);
  VTKMLIKE_EXEC void operator()(float& value) const { value *= 2; }
};

struct Slope : worklet::WorkletPointNeighborhood
{
  using ControlSignature = void(CellSetIn, FieldInNeighborhood, FieldOut);
  using ExecutionSignature = _3(_2);
  VTKMLIKE_EXEC float operator()(const auto& u) const { return u.Get(1, 0, 0) - u.Get(-1, 0, 0); }
};

struct Square : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, ReduceOut<Sum>);
  VTKMLIKE_EXEC void operator()(float value, float& share) const { share = value * value; }
};

struct Repeat : worklet::WorkletTeam<32>
{
  using ControlSignature = void(FieldInOut);
  using ExecutionSignature = void(Team, _1);
  VTKMLIKE_EXEC void operator()(const TeamType& team, float& value) const
  {
    value = team.Sum(99, [&](Id) { return value; });
  }
};

struct IsSmaller
{
  VTKMLIKE_EXEC bool operator()(float a, float b) const { return a * a < b * b; }
};

float CallEach(const cont::CellSetStructured<3>& grid, const cont::ArrayHandle<float>& values)
{
  const cont::Invoker invoke;
  const cont::ArrayHandle<float> results;
  invoke(Twice{}, values);
  invoke(Slope{}, grid, values, results);
  invoke(Square{}, values, cont::Scalar<float>());
  invoke(Repeat{}, values);
  worklet::IterateStencil(Slope{}, cont::Cube<float>(), 1);
  cont::Algorithm::ScanInclusive(values, results);
  cont::Algorithm::ScanExclusive(values, results);
  cont::Algorithm::CopyIf(values, values, results);
  cont::Algorithm::Sort(results, IsSmaller{});
  return cont::Algorithm::Reduce(results, 0.0F);
}

} // namespace toolkit
