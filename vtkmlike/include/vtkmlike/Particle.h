#pragma once

#include <vtkmlike/Types.h>

namespace vtkmlike
{

/// A seed for the flow filters.
class Particle
{
public:
  /// At the origin, with the id -1.
  Particle() = default;
  VTKMLIKE_EXEC_CONT Particle(const Vec3f_64& position, Id id)
    : Position(position)
    , Number(id)
  {
  }

  VTKMLIKE_EXEC_CONT const Vec3f_64& GetPosition() const { return Position; }
  VTKMLIKE_EXEC_CONT Id GetID() const { return Number; }

private:
  Vec3f_64 Position{ 0, 0, 0 };
  Id Number = -1;
};

} // namespace vtkmlike
