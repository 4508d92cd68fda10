// The pull of all bodies on each other. Each member of a team sums the pull on one body. The team loads all
// the bodies into its scratch memory, a tile at a time, so that its members share each load.
#pragma once

#include <vtkmlike/VectorAnalysis.h>
#include <vtkmlike/cont/ArrayHandleIndex.h>
#include <vtkmlike/cont/Invoker.h>
#include <vtkmlike/worklet/WorkletTeam.h>

namespace nbody
{

using namespace vtkmlike;

struct alignas(16) Body
{
  Vec3f_32 Position;
  float Mass;
};

/// The acceleration towards `other`. A small term in the distance makes a body's pull on itself 0, and not
/// NaN.
VTKMLIKE_EXEC inline Vec3f_32 Pull(const Vec3f_32& position, const Body& other)
{
  const Vec3f_32 apart = other.Position - position;
  const float square = Dot(apart, apart) + 1e-4F;
  return apart * (other.Mass / (square * Sqrt(square)));
}

constexpr IdComponent TileSize = 128;

struct Tile
{
  Body Bodies[TileSize];
};

struct Attract : worklet::WorkletTeam<TileSize, Tile>
{
  using ControlSignature = void(FieldIn, WholeArrayIn, WholeArrayInOut);
  using ExecutionSignature = void(Team, _1, _2, _3);
  float TimeStep = 0;

  template <typename Bodies, typename Velocities>
  VTKMLIKE_EXEC void operator()(const TeamType& team,
                                Id group,
                                const Bodies& bodies,
                                const Velocities& velocities) const
  {
    const Id count = bodies.GetNumberOfValues();
    const auto getBody = [&](Id index) { return index < count ? bodies.Get(index) : Body{}; };
    Tile& tile = team.GetScratch();
    TeamType::Private<Vec3f_32> position;
    TeamType::Private<Vec3f_32> pull;
    team.ForEachMember([&](IdComponent member)
                       { position[member] = getBody(group * TileSize + member).Position; });
    for (Id first = 0; first < count; first += TileSize)
    {
      team.ForEachMember([&](IdComponent member) { tile.Bodies[member] = getBody(first + member); });
      team.ForEachMember(
        [&](IdComponent member)
        {
          for (const Body& other : tile.Bodies)
          {
            pull[member] += Pull(position[member], other);
          }
        });
    }
    team.ForEachMember(
      [&](IdComponent member)
      {
        if (const Id index = group * TileSize + member; index < count)
        {
          velocities.Set(index, velocities.Get(index) + pull[member] * TimeStep);
        }
      });
  }
};

inline void Accelerate(const cont::ArrayHandle<Body>& bodies,
                       const cont::ArrayHandle<Vec3f_32>& velocities,
                       float timeStep)
{
  const cont::ArrayHandleIndex groups((bodies.GetNumberOfValues() + TileSize - 1) / TileSize);
  cont::Invoker{}(Attract{ {}, timeStep }, groups, bodies, velocities);
}

} // namespace nbody
