// The problems that one worklet solves.
#pragma once

#include "Inputs.h"

#include <vtkmlike/cont/CellSetStructured.h>
#include <vtkmlike/worklet/WorkletPointNeighborhood.h>

#include <algorithm>

namespace benchmarking
{

/// z = Apply(x, y).
template <typename Operation>
struct MapProblem : Operation
{
  using T = typename Operation::ValueType;
  Id Items;
  ArrayHandle<T> X = MakeNoise<T>(Items, 1);
  ArrayHandle<T> Y = MakeNoise<T>(Items, 2);
  ArrayHandle<T> Z;

  explicit MapProblem(Size size)
    : Items(CountOf(size, (Id{ 1 } << 30) / Id{ sizeof(T) }))
  {
  }

  bool IsCorrect() const
  {
    return Matches(
      Z, Items, [](Id i) { return Operation{}(Noise<T>(i, 1), Noise<T>(i, 2)); }, 1e-6);
  }
};

struct Saxpy
{
  using ValueType = float;
  static constexpr const char* Name = "saxpy";
  VTKMLIKE_EXEC_CONT float operator()(float x, float y) const { return 2.5F * x + y; }
};

struct Blend
{
  using ValueType = UInt8;
  static constexpr const char* Name = "byte_map";
  VTKMLIKE_EXEC_CONT UInt8 operator()(UInt8 x, UInt8 y) const { return static_cast<UInt8>((3 * x + y) >> 2); }
};

/// Out = Apply(at), where `at(i, j, k)` is the value at an offset, clamped at the faces.
template <typename Operation>
struct StencilProblem : Operation
{
  Id3 Dimensions;
  Id Items = Dimensions[0] * Dimensions[1] * Dimensions[2];
  cont::CellSetStructured<3> Grid;
  ArrayHandle<float> In = MakeNoise<float>(Items, 3);
  ArrayHandle<float> Out;

  explicit StencilProblem(Size size)
    : Dimensions(GridOf(size))
  {
    Grid.SetPointDimensions(Dimensions);
  }

  bool IsCorrect() const
  {
    const Id3 n = Dimensions;
    const auto expected = [n](Id index)
    {
      const Id3 point{ index % n[0], index / n[0] % n[1], index / n[0] / n[1] };
      return Operation::Apply(ClampedNoise{ point, n });
    };
    return Matches(Out, Items, expected, 1e-5);
  }

  struct ClampedNoise
  {
    Id3 Point;
    Id3 Extents;

    VTKMLIKE_EXEC_CONT Id Move(int axis, int offset) const
    {
      return vtkmlike::Min(vtkmlike::Max(Point[axis] + offset, Id{ 0 }), Extents[axis] - 1);
    }
    VTKMLIKE_EXEC_CONT float Get(int i, int j, int k) const
    {
      return Noise<float>(Move(0, i) + Extents[0] * (Move(1, j) + Extents[1] * Move(2, k)), 3);
    }
  };
};

struct Laplacian
{
  static constexpr const char* Name = "stencil7";

  template <typename Neighborhood>
  VTKMLIKE_EXEC_CONT static float Apply(const Neighborhood& u)
  {
    return u.Get(-1, 0, 0) + u.Get(1, 0, 0) + u.Get(0, -1, 0) + u.Get(0, 1, 0) + u.Get(0, 0, -1) +
      u.Get(0, 0, 1) - 6 * u.Get(0, 0, 0);
  }
};

struct BoxMean
{
  static constexpr const char* Name = "stencil27";

  template <typename Neighborhood>
  VTKMLIKE_EXEC_CONT static float Apply(const Neighborhood& u)
  {
    float sum = 0;
    for (int k = -1; k <= 1; ++k)
    {
      for (int j = -1; j <= 1; ++j)
      {
        for (int i = -1; i <= 1; ++i)
        {
          sum += u.Get(i, j, k);
        }
      }
    }
    return sum * (1.0F / 27);
  }
};

template <typename Operation>
struct MapWorklet : vtkmlike::worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldIn, FieldOut);

  template <typename T>
  VTKMLIKE_EXEC void operator()(T x, T y, T& z) const
  {
    z = Operation{}(x, y);
  }
};

template <typename Operation>
struct StencilWorklet : vtkmlike::worklet::WorkletPointNeighborhood
{
  using ControlSignature = void(CellSetIn, FieldInNeighborhood, FieldOut);
  using ExecutionSignature = _3(_2);

  template <typename Neighborhood>
  VTKMLIKE_EXEC float operator()(const Neighborhood& u) const
  {
    return Operation::Apply(u);
  }
};

/// `Items` launches of one item each, which adds 1 to the counter.
struct LaunchProblem
{
  static constexpr const char* Name = "launch";
  static constexpr Id Items = 1000;
  ArrayHandle<float> One = cont::make_ArrayHandle<float>({ 1 });
  ArrayHandle<float> Counter = cont::make_ArrayHandle<float>({ 0 });

  bool IsCorrect() const { return Counter.ReadPortal().Get(0) == Items; }
};

} // namespace benchmarking
