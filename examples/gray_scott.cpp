// gray_scott [SIDE [OUT.vti]] advances two coupled, periodic grids, and compares them with plain loops bit
// for bit. The file gets the second chemical.
#include "gray_scott.h"

#include "solver_main.h"

#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/io/WriteDataSet.h>

#include <algorithm>

using namespace vtkmlike;

namespace
{

constexpr Id Steps = 200;

cont::Matrix<float> ToMatrix(const std::vector<float>& values, Id side)
{
  const cont::Matrix<float> matrix{ Id2(side) };
  std::copy(values.begin(), values.end(), matrix.WritePortal().begin());
  return matrix;
}

bool Solve(Id side, const char* path)
{
  // Drops of the second chemical. A trace of it everywhere keeps the numbers from becoming subnormal.
  std::vector<float> u(static_cast<std::size_t>(side * side), 1.0F);
  std::vector<float> v(u.size(), 1e-3F);
  for (Id index = 0; index < side * side; ++index)
  {
    if (index % side % 61 < 9 && index / side % 47 < 7)
    {
      u.data()[index] = 0.5F;
      v.data()[index] = 0.25F;
    }
  }
  const cont::Matrix<float> first = ToMatrix(u, side);
  const cont::Matrix<float> second = ToMatrix(v, side);
  const auto advance = [&]
  {
    worklet::IterateStencil(gray_scott::React{}, worklet::Together(first, second), Steps,
                            worklet::HaloPeriodic{});
    return Steps;
  };
  // The first steps also bring the grids to the device.
  advance();
  Time(advance);
  if (path != nullptr)
  {
    cont::DataSet data = cont::DataSetBuilderUniform::Create(Id2(side));
    data.AddPointField("v", second);
    io::WriteDataSet(data, path);
  }

  gray_scott::ReactByLoops(u, v, side, 2 * Steps);
  return std::equal(u.begin(), u.end(), first.ReadPortal().begin()) &&
    std::equal(v.begin(), v.end(), second.ReadPortal().begin());
}

} // namespace

int main(int argc, char* argv[])
{
  return RunSolver(argc, argv, 1024, 32768, Solve);
}
