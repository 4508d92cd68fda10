// Plain OpenMP loops for the worklet problems, and the copy that gives the rate behind every "copy" ratio.
#include "Pointers.h"
#include "portable/WorkletProblems.h"

namespace benchmarking
{

namespace
{

template <typename Operation>
void Map(MapProblem<Operation>& problem)
{
  const Id count = problem.Items;
  const auto* const x = ForReading(problem.X);
  const auto* const y = ForReading(problem.Y);
  auto* const z = ForWriting(problem.Z, count);
#pragma omp parallel for simd
  for (Id i = 0; i < count; ++i)
  {
    z[i] = Operation{}(x[i], y[i]);
  }
}

/// The nine rows around one, and the three columns to take from them.
struct Window
{
  const float* const (&Rows)[3][3];
  Id Left;
  Id Middle;
  Id Right;

  float Get(int i, int j, int k) const { return Rows[k + 1][j + 1][i < 0 ? Left : (i > 0 ? Right : Middle)]; }
};

template <typename Operation>
void Stencil(StencilProblem<Operation>& problem)
{
  const Id3 n = problem.Dimensions;
  const float* const in = ForReading(problem.In);
  float* const out = ForWriting(problem.Out, problem.Items);
#pragma omp parallel for collapse(2)
  for (Id k = 0; k < n[2]; ++k)
  {
    for (Id j = 0; j < n[1]; ++j)
    {
      const float* rows[3][3];
      for (Id row = 0; row < 9; ++row)
      {
        rows[row / 3][row % 3] = in +
          n[0] *
            (std::clamp(j + row % 3 - 1, Id{ 0 }, n[1] - 1) +
             n[1] * std::clamp(k + row / 3 - 1, Id{ 0 }, n[2] - 1));
      }
      float* const to = out + n[0] * (j + n[1] * k);
      const Id last = n[0] - 1;
      to[0] = Operation::Apply(Window{ rows, 0, 0, 1 });
      VTKMLIKE_INDEPENDENT
      for (Id i = 1; i < last; ++i)
      {
        to[i] = Operation::Apply(Window{ rows, i - 1, i, i + 1 });
      }
      to[last] = Operation::Apply(Window{ rows, last - 1, last, last });
    }
  }
}

struct CopyProblem
{
  static constexpr const char* Name = "copy";
  static constexpr Id Items = Id{ 1 } << 28;
  ArrayHandle<float> Source = MakeNoise<float>(Items, 1);
  ArrayHandle<float> Target;

  bool IsCorrect() const
  {
    return Matches(Target, Items, [](Id i) { return Noise<float>(i, 1); });
  }
};

void Copy(CopyProblem& problem)
{
  const float* const from = ForReading(problem.Source);
  float* const to = ForWriting(problem.Target, CopyProblem::Items);
#pragma omp parallel for simd
  for (Id i = 0; i < CopyProblem::Items; ++i)
  {
    to[i] = from[i];
  }
}

const bool Added[] = { Add<CopyProblem>("hand", Copy), Add<MapProblem<Saxpy>>("hand", Map<Saxpy>),
                       Add<MapProblem<Blend>>("hand", Map<Blend>),
                       Add<StencilProblem<Laplacian>>("hand", Stencil<Laplacian>),
                       Add<StencilProblem<BoxMean>>("hand", Stencil<BoxMean>) };

} // namespace

} // namespace benchmarking
