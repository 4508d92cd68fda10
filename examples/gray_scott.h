// The Gray-Scott reaction of two chemicals that diffuse in a plane.
#pragma once

#include <vtkmlike/worklet/IterateStencil.h>

#include <vector>

namespace gray_scott
{

using namespace vtkmlike;

/// One step of both concentrations: u is fed, v is removed, and the reaction turns u into v.
struct React : worklet::WorkletPointNeighborhood
{
  using ControlSignature = void(CellSetIn, FieldInNeighborhood, FieldInNeighborhood, FieldOut, FieldOut);
  using ExecutionSignature = void(_2, _3, _4, _5);
  float Feed = 0.037F;
  float Kill = 0.06F;

  template <typename U, typename V>
  VTKMLIKE_EXEC void operator()(const U& u, const V& v, float& nextU, float& nextV) const
  {
    const float hereU = u.Get(0, 0, 0);
    const float hereV = v.Get(0, 0, 0);
    const float reaction = hereU * hereV * hereV;
    nextU = hereU + 0.2F * Laplace(u) - reaction + Feed * (1 - hereU);
    nextV = hereV + 0.1F * Laplace(v) + reaction - (Feed + Kill) * hereV;
  }

  template <typename Field>
  VTKMLIKE_EXEC static float Laplace(const Field& f)
  {
    return (f.Get(-1, 0, 0) + f.Get(1, 0, 0)) + (f.Get(0, -1, 0) + f.Get(0, 1, 0)) - 4 * f.Get(0, 0, 0);
  }
};

/// Stands in for a neighbourhood in the plain loops: the rows and columns before, at and after a point.
struct Rows
{
  const float* Values[3];
  Id Columns[3];

  VTKMLIKE_EXEC float Get(int i, int j, int) const { return Values[j + 1][Columns[i + 1]]; }
};

/// The same steps on a periodic square as plain loops, to compare with.
inline void ReactByLoops(std::vector<float>& u, std::vector<float>& v, Id side, Id steps)
{
  std::vector<float> nextU(u.size());
  std::vector<float> nextV(v.size());
  for (Id step = 0; step < steps; ++step, u.swap(nextU), v.swap(nextV))
  {
    for (Id j = 0; j < side; ++j)
    {
      const Id rows[] = { (j + side - 1) % side * side, j * side, (j + 1) % side * side };
      const auto react = [&](Id left, Id i, Id right)
      {
        const auto around = [&](const float* f) {
          return Rows{ { f + rows[0], f + rows[1], f + rows[2] }, { left, i, right } };
        };
        React{}(around(u.data()), around(v.data()), nextU.data()[rows[1] + i], nextV.data()[rows[1] + i]);
      };
      react(side - 1, 0, 1);
      VTKMLIKE_INDEPENDENT
      for (Id i = 1; i < side - 1; ++i)
      {
        react(i - 1, i, i + 1);
      }
      react(side - 2, side - 1, 0);
    }
  }
}

} // namespace gray_scott
