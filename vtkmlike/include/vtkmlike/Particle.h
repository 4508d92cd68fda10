#pragma once

#include <vtkmlike/Types.h>

#include <iosfwd>

namespace vtkmlike
{

/// VTK-m's flags for a particle, for a program that moves particles itself. The flow filters neither read nor
/// set them, and give a filter::flow::Ending instead. At first only Ok is set.
class ParticleStatus
{
public:
  VTKMLIKE_EXEC_CONT void SetOk() { Clear(Failed); }
  VTKMLIKE_EXEC_CONT bool CheckOk() const { return !Has(Failed); }
  VTKMLIKE_EXEC_CONT void SetFail() { Set(Failed); }
  VTKMLIKE_EXEC_CONT bool CheckFail() const { return Has(Failed); }

  VTKMLIKE_EXEC_CONT void SetTerminate() { Set(Terminated); }
  VTKMLIKE_EXEC_CONT void ClearTerminate() { Clear(Terminated); }
  VTKMLIKE_EXEC_CONT bool CheckTerminate() const { return Has(Terminated); }

  VTKMLIKE_EXEC_CONT void SetSpatialBounds() { Set(OutOfSpace); }
  VTKMLIKE_EXEC_CONT void ClearSpatialBounds() { Clear(OutOfSpace); }
  VTKMLIKE_EXEC_CONT bool CheckSpatialBounds() const { return Has(OutOfSpace); }

  VTKMLIKE_EXEC_CONT void SetTemporalBounds() { Set(OutOfTime); }
  VTKMLIKE_EXEC_CONT void ClearTemporalBounds() { Clear(OutOfTime); }
  VTKMLIKE_EXEC_CONT bool CheckTemporalBounds() const { return Has(OutOfTime); }

  VTKMLIKE_EXEC_CONT void SetTookAnySteps() { Set(Moved); }
  VTKMLIKE_EXEC_CONT void ClearTookAnySteps() { Clear(Moved); }
  VTKMLIKE_EXEC_CONT bool CheckTookAnySteps() const { return Has(Moved); }

  VTKMLIKE_EXEC_CONT void SetInGhostCell() { Set(InGhost); }
  VTKMLIKE_EXEC_CONT void ClearInGhostCell() { Clear(InGhost); }
  VTKMLIKE_EXEC_CONT bool CheckInGhostCell() const { return Has(InGhost); }

  VTKMLIKE_EXEC_CONT void SetZeroVelocity() { Set(AtRest); }
  VTKMLIKE_EXEC_CONT void ClearZeroVelocity() { Clear(AtRest); }
  VTKMLIKE_EXEC_CONT bool CheckZeroVelocity() const { return Has(AtRest); }

  /// Whether it is Ok, and has no other flag but TookAnySteps.
  VTKMLIKE_EXEC_CONT bool CanContinue() const { return !Has(~Moved); }

  VTKMLIKE_EXEC_CONT bool operator==(const ParticleStatus& other) const { return Flags == other.Flags; }

  template <typename Letter>
  friend std::basic_ostream<Letter>& operator<<(std::basic_ostream<Letter>& out, const ParticleStatus& status)
  {
    return out << "[ok= " << status.CheckOk() << " term= " << status.CheckTerminate()
               << " spat= " << status.CheckSpatialBounds() << " temp= " << status.CheckTemporalBounds()
               << " ghst= " << status.CheckInGhostCell() << " zvel= " << status.CheckZeroVelocity() << "]";
  }

private:
  enum Flag : int
  {
    Failed = 1,
    Terminated = 2,
    OutOfSpace = 4,
    OutOfTime = 8,
    Moved = 16,
    InGhost = 32,
    AtRest = 64
  };

  VTKMLIKE_EXEC_CONT void Set(int flags) { Flags = static_cast<UInt8>(Flags | flags); }
  VTKMLIKE_EXEC_CONT void Clear(int flags) { Flags = static_cast<UInt8>(Flags & ~flags); }
  VTKMLIKE_EXEC_CONT bool Has(int flags) const { return (Flags & flags) != 0; }

  UInt8 Flags = 0;
};

/// A seed for the flow filters: a position, an id, and the steps and time that it starts with.
class Particle
{
public:
  /// At the origin, with the id -1.
  Particle() = default;
  VTKMLIKE_EXEC_CONT Particle(
    const Vec3f_64& position, Id id, Id steps = 0, const ParticleStatus& status = {}, Float64 time = 0)
    : Position(position)
    , Number(id)
    , Steps(steps)
    , Time(time)
    , Status(status)
  {
  }

  VTKMLIKE_EXEC_CONT const Vec3f_64& GetPosition() const { return Position; }
  VTKMLIKE_EXEC_CONT void SetPosition(const Vec3f_64& position) { Position = position; }

  VTKMLIKE_EXEC_CONT Id GetID() const { return Number; }
  VTKMLIKE_EXEC_CONT void SetID(Id id) { Number = id; }

  /// The steps that it has taken already. They count towards a filter's number of steps.
  VTKMLIKE_EXEC_CONT Id GetNumberOfSteps() const { return Steps; }
  VTKMLIKE_EXEC_CONT void SetNumberOfSteps(Id steps) { Steps = steps; }

  VTKMLIKE_EXEC_CONT ParticleStatus GetStatus() const { return Status; }
  VTKMLIKE_EXEC_CONT ParticleStatus& GetStatus() { return Status; }
  VTKMLIKE_EXEC_CONT void SetStatus(ParticleStatus status) { Status = status; }

  /// When it sets out in an unsteady flow.
  VTKMLIKE_EXEC_CONT Float64 GetTime() const { return Time; }
  VTKMLIKE_EXEC_CONT void SetTime(Float64 time) { Time = time; }

  /// The velocity for the fields' `vectors` at its position. A particle has no mass, so that is the first of
  /// them.
  template <typename Vectors>
  VTKMLIKE_EXEC_CONT auto Velocity(const Vectors& vectors, Float64 /*stepSize*/) const
  {
    return vectors[0];
  }
  /// Where the fields are sampled, which is its position.
  VTKMLIKE_EXEC_CONT Vec3f_64 GetEvaluationPosition(Float64 /*stepSize*/) const { return Position; }

  template <typename Letter>
  friend std::basic_ostream<Letter>& operator<<(std::basic_ostream<Letter>& out, const Particle& particle)
  {
    return out << "v(" << particle.Time << ") = " << particle.Position << ", ID: " << particle.Number
               << ", NumSteps: " << particle.Steps << ", Status: " << particle.Status;
  }

private:
  Vec3f_64 Position{ 0, 0, 0 };
  Id Number = -1;
  Id Steps = 0;
  Float64 Time = 0;
  ParticleStatus Status;
};

} // namespace vtkmlike
