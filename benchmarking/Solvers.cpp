// Whole solver loops: iterated stencils beside their single steps, halos, conjugate gradients, graphs and
// teams.
#include "../examples/gray_scott.h"
#include "SolverProblems.h"

#include <algorithm>

namespace benchmarking
{

namespace worklet = vtkmlike::worklet;
using vtkmlike::IdComponent;

template <typename T, IdComponent Rank>
struct Diffuse : worklet::WorkletPointNeighborhood
{
  using ControlSignature = void(CellSetIn, FieldInNeighborhood, FieldOut);
  using ExecutionSignature = _3(_2);

  template <typename Field>
  VTKMLIKE_EXEC T operator()(const Field& u) const
  {
    const T inPlane = u.Get(-1, 0, 0) + u.Get(1, 0, 0) + u.Get(0, -1, 0) + u.Get(0, 1, 0);
    return Rank == 3 ? T(0.4) * u.Get(0, 0, 0) + T(0.1) * (inPlane + u.Get(0, 0, -1) + u.Get(0, 0, 1))
                     : T(0.6) * u.Get(0, 0, 0) + T(0.1) * inPlane;
  }
};

/// Too much work for each point to gain from a pass.
struct Heavy : Diffuse<float, 3>
{
  template <typename Field>
  VTKMLIKE_EXEC float operator()(const Field& u) const
  {
    float value = Diffuse::operator()(u);
    for (int round = 0; round < 3; ++round)
    {
      value = value / vtkmlike::Sqrt(1 + 0.01F * value * value);
    }
    return value;
  }
};

struct AddOne : worklet::WorkletMapField
{
  using ControlSignature = void(FieldInOut);

  VTKMLIKE_EXEC void operator()(Id& count) const { ++count; }
};

namespace
{

using worklet::HaloClamp;
using worklet::HaloPeriodic;
constexpr Id Steps = 48;

template <typename T, IdComponent Rank>
cont::ArrayHandleGrid<T, Rank> MakeGrid(const Id3& extents, UInt32 seed)
{
  const cont::ArrayHandleGrid<T, Rank> grid(vtkmlike::exec::internal::FromId3<Rank>(extents));
  cont::Invoker{}(MakeNoiseWorklet{ {}, seed }, cont::ArrayHandleIndex(grid.GetNumberOfValues()), grid);
  return grid;
}

Id3 ChooseExtents(IdComponent rank, Size size)
{
  return rank == 3 ? GridOf(size) : (size == Size::Round ? Id3(16384, 16384, 1) : Id3(16381, 16007, 1));
}

template <typename Grid>
bool AreClose(const Grid& a, const Grid& b)
{
  const auto portal = b.ReadPortal();
  return Matches(
    a, b.GetNumberOfValues(), [&](Id index) { return portal.Get(index); }, 1e-5);
}

/// Registers `iterate(grids, options)` on noisy grids as the library chooses, and in single steps. The first
/// is checked against the second.
template <typename T, IdComponent Rank, typename Iterate>
bool AddStencil(const std::string& name, std::size_t count, Iterate iterate)
{
  using Grids = std::vector<cont::ArrayHandleGrid<T, Rank>>;
  for (const Size size : { Size::Round, Size::Awkward })
  {
    const auto make = [=]
    {
      Grids grids;
      for (UInt32 seed = 0; seed < count; ++seed)
      {
        grids.push_back(MakeGrid<T, Rank>(ChooseExtents(Rank, size), seed));
      }
      return grids;
    };
    const auto add = [&](const char* variant, Id stepsPerPass)
    {
      // On the host, one run of all the steps takes about a second.
      Register(name + (size == Size::Round ? "/round/" : "/awkward/") + variant,
               !vtkmlike::internal::HasCudaKernels,
               [=]
               {
                 const Grids grids = make();
                 const auto isCorrect = [=]
                 {
                   const Grids other = make();
                   iterate(other, { .StepsPerPass = stepsPerPass == 1 ? 2 : 1 });
                   return AreClose(grids.back(), other.back());
                 };
                 const auto run = [=]
                 {
                   iterate(grids, { .StepsPerPass = stepsPerPass });
                   WaitForFramework();
                 };
                 return Job{ run, isCorrect, grids[0].GetNumberOfValues() };
               });
    };
    add("vtkmlike", 0);
    if (size == Size::Round)
    {
      add("single", 1);
    }
  }
  return true;
}

template <typename T, IdComponent Rank, typename Halo, typename Worklet = Diffuse<T, Rank>>
bool AddDiffusion(const std::string& name)
{
  return AddStencil<T, Rank>(name, 1,
                             [](const auto& grids, const worklet::StencilOptions& options)
                             { IterateStencil(Worklet{}, grids[0], Steps, Halo{}, options); });
}

void React(const std::vector<cont::Matrix<float>>& grids, const worklet::StencilOptions& options)
{
  IterateStencil(gray_scott::React{}, worklet::Together(grids[0], grids[1]), Steps, HaloPeriodic{}, options);
}

/// Gray-Scott on one thread.
struct OneThread
{
  static constexpr const char* Name = "gray_scott";
  static constexpr Id Side = 1024;
  static constexpr Id Items = Side * Side;

  std::vector<cont::Matrix<float>> Grids{ MakeGrid<float, 2>({ Side, Side, 1 }, 0),
                                          MakeGrid<float, 2>({ Side, Side, 1 }, 1) };
  std::vector<float> Start[2] = { ToVector(Grids[0]), ToVector(Grids[1]) };
  std::vector<float> Plain[2];

  static std::vector<float> ToVector(const cont::Matrix<float>& grid)
  {
    const auto portal = grid.ReadPortal();
    return { portal.begin(), portal.end() };
  }

  // Each run starts afresh, since the second chemical would fade into subnormal numbers.
  void RunLibrary(Id stepsPerPass) const
  {
    for (std::size_t index = 0; index < 2; ++index)
    {
      std::ranges::copy(Start[index], Grids[index].WritePortal().GetOrigin());
    }
    React(Grids, { .Device = cont::DeviceAdapterTagSerial{}, .StepsPerPass = stepsPerPass });
  }

  void RunLoops()
  {
    std::ranges::copy(Start, Plain);
    gray_scott::ReactByLoops(Plain[0], Plain[1], Side, Steps);
  }

  bool IsCorrect()
  {
    RunLoops();
    RunLibrary(0);
    return Matches(
      Grids[0], Items, [&](Id index) { return Plain[0].data()[index]; }, 1e-5);
  }
};

/// One launch of a stencil with a halo.
template <const char* ProblemName>
struct HaloProblem
{
  static constexpr const char* Name = ProblemName;
  static constexpr Id Side = 512;
  static constexpr Id Items = Side * Side * Side;

  cont::Cube<float> Owner = MakeGrid<float, 3>(Id3(Side + 2), 1);
  cont::Cube<float> In = Owner.GetBox(Id3(1), Id3(Side));
  cont::Cube<float> Out;

  void Run(const auto& in) const
  {
    cont::CellSetStructured<3> grid;
    grid.SetPointDimensions(Id3(Side));
    cont::Invoker{}(Diffuse<float, 3>{}, grid, in, Out);
  }

  /// The tests see to the faces.
  bool IsCorrect() const
  {
    const auto in = In.ReadPortal();
    const float around = in(6, 8, 9) + in(8, 8, 9) + in(7, 7, 9) + in(7, 9, 9) + in(7, 8, 8) + in(7, 8, 10);
    return std::abs(Out.ReadPortal()(7, 8, 9) - (0.4F * in(7, 8, 9) + 0.1F * around)) < 1e-6F;
  }
};

template <const char* Name, typename Halo>
bool AddHalo(const Halo& halo)
{
  return Add<HaloProblem<Name>>("clamped", [](auto& p) { p.Run(p.In); }) &&
    Add<HaloProblem<Name>>("vtkmlike", [=](auto& p) { p.Run(worklet::WithHalo(p.In, halo)); });
}

constexpr char Periodic[] = "halo_periodic";
constexpr char Constant[] = "halo_constant";
constexpr char Mirror[] = "halo_mirror";
constexpr char Ghosts[] = "halo_ghosts";
constexpr char Faces[] = "halo_faces";

template <Id Side>
bool AddCg()
{
  const auto add = [](const char* variant, auto iterate)
  {
    return Add<CgProblem<Side>>(variant,
                                [=](auto& p)
                                {
                                  p.Solver.Start(p.B);
                                  iterate(p);
                                });
  };
  return add("vtkmlike", [](auto& p) { p.Iteration.Run(p.Iterations); }) &&
    add("while", [](auto& p) { p.Iteration.RunWhile(p.Solver.Rr, 0, p.Iterations); }) &&
    add("launched",
        [](auto& p)
        {
          for (Id iteration = 0; iteration < p.Iterations; ++iteration)
          {
            p.Solver.Iterate();
          }
        });
}

struct ReplayProblem
{
  static constexpr const char* Name = "replay";
  static constexpr Id Items = 1000;

  cont::Scalar<Id> Count;
  cont::Graph Launches{ [this]
                        {
                          for (Id launch = 0; launch < 10; ++launch)
                          {
                            cont::Invoker{}(AddOne{}, Count);
                          }
                        } };

  bool IsCorrect() const { return Count.Get() == Items; }
};

const bool Added[] = {
  AddDiffusion<float, 3, HaloPeriodic>("steps3_periodic"),
  AddDiffusion<float, 3, HaloClamp>("steps3_clamped"),
  AddDiffusion<float, 2, HaloPeriodic>("steps2_periodic"),
  AddDiffusion<float, 2, HaloClamp>("steps2_clamped"),
  AddDiffusion<double, 3, HaloClamp>("steps3_double"),
  AddDiffusion<double, 2, HaloClamp>("steps2_double"),
  AddDiffusion<float, 3, HaloClamp, Heavy>("steps3_heavy"),
  AddStencil<float, 2>("steps2_coupled", 2, React),
  Add<OneThread>("vtkmlike", [](auto& p) { p.RunLibrary(0); }),
  Add<OneThread>("single", [](auto& p) { p.RunLibrary(1); }),
  Add<OneThread>("hand", [](auto& p) { p.RunLoops(); }),
  AddHalo<Periodic>(HaloPeriodic{}),
  AddHalo<Constant>(worklet::HaloConstant{ 1.0F }),
  AddHalo<Mirror>(worklet::HaloMirror{}),
  AddHalo<Ghosts>(worklet::HaloGhosts{}),
  AddHalo<Faces>(worklet::HaloFaces<float>{
    HaloPeriodic{}, { worklet::HaloConstant{ 1.0F }, worklet::HaloMirror{} }, worklet::HaloGhosts{} }),
  AddCg<32>(),
  AddCg<64>(),
  AddCg<128>(),
  AddCg<256>(),
  Add<ReplayProblem>("vtkmlike", [](auto& p) { p.Launches.Run(p.Items / 10); }),
  vtkmlike::internal::HasCudaKernels&& Add<BodiesProblem>(
    "vtkmlike", [](auto& p) { nbody::Accelerate(p.Bodies, p.Velocities, 1); })
};

} // namespace

} // namespace benchmarking
