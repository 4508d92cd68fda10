// nbody [COUNT] moves bodies under their own gravity, and compares a step with a plain loop bit for bit.
#include "nbody.h"

#include "solver_main.h"

#include <vtkmlike/cont/ArrayHandleRandomUniformReal.h>
#include <vtkmlike/worklet/Lambda.h>

using namespace vtkmlike;
using nbody::Body;

struct Cloud
{
  static constexpr float TimeStep = 1e-3F;

  bool operator()(Id count) const
  {
    const auto random = cont::ArrayHandleRandomUniformReal<float>(3 * count, { 1 }).ReadPortal();
    std::vector<Body> start;
    for (Id index = 0; index < count; ++index)
    {
      start.push_back({ { random.Get(3 * index), random.Get(3 * index + 1), random.Get(3 * index + 2) },
                        1 / static_cast<float>(count) });
    }
    const auto bodies = cont::make_ArrayHandle(start, CopyFlag::On);
    const cont::ArrayHandle<Vec3f_32> velocities;
    velocities.AllocateAndFill(count, Vec3f_32(0));

    Step(bodies, velocities);
    const auto result = velocities.ReadPortal();
    bool isRight = true;
    for (Id index = count - 1; index >= 0; index -= 1 + count / 256)
    {
      Vec3f_32 pull(0);
      for (const Body& other : start)
      {
        pull += nbody::Pull(start.data()[index].Position, other);
      }
      isRight = isRight && result.Get(index) == pull * float{ TimeStep };
    }

    Time(
      [&]
      {
        constexpr Id steps = 4;
        for (Id step = 0; step < steps; ++step)
        {
          Step(bodies, velocities);
        }
        return steps;
      });
    return isRight;
  }

  static void Step(const cont::ArrayHandle<Body>& bodies, const cont::ArrayHandle<Vec3f_32>& velocities)
  {
    nbody::Accelerate(bodies, velocities, TimeStep);
    cont::Invoker{}([] VTKMLIKE_EXEC(Body & body, const Vec3f_32& velocity)
                    { body.Position += velocity * float{ TimeStep }; },
                    worklet::InOut(bodies), worklet::In(velocities));
  }
};

int main(int argc, char* argv[])
{
  return RunSolver(argc, argv, 16384, Id{ 1 } << 24, Cloud{});
}
