#pragma once

#include <vtkmlike/Math.h>
#include <vtkmlike/Particle.h>
#include <vtkmlike/filter/flow/FilterFlow.h>

#include <optional>

namespace vtkmlike::filter::flow
{

/// Why a particle's path ends.
enum class Ending : UInt8
{
  /// It has not been traced.
  None,
  /// It has left the mesh, and its last point is on the boundary.
  Left,
  /// The flow is zero, or takes it no further.
  Stalled,
  /// It has gone the greatest length that is allowed.
  Length,
  /// It has taken the most steps that are allowed.
  Steps,
  /// It has come to a hidden cell.
  Hidden,
  /// It has come to a place where the flow is not finite.
  NotFinite,
  /// Its seed is not in the mesh.
  Outside,
  /// It has reached the end of an unsteady flow's time, or its seed is not within that time.
  Time
};

/// Which way particles go from their seeds. Forward is with the flow, unless the step size is negative.
enum class Direction
{
  Forward,
  Backward,
  Both
};

/// The base of the flow filters that take seeds. They carry particles through the flow by fourth-order
/// Runge-Kutta steps. A seed that is in no solid but on or near a flat cell stays on that surface, and
/// follows the tangential part of the flow.
///
/// The results have the coordinates "coordinates", the input's whole-data-set fields, and the cell fields
/// "id" and "ending". The latter holds the Ending forward and the one backward, as two UInt8s.
///
/// A partition gets the particles that end in it, or a line for each run of steps that start in it. Those
/// that get nothing are left out, but for the first if all are empty. All ranks need the same seeds.
class VTKMLIKE_EXPORT FilterParticleAdvection : public FilterFlow
{
public:
  /// Where the particles start; each one's id goes into the field "id". An array is shared. With
  /// CopyFlag::Off so is a vector, which must then last until the filter has run.
  void SetSeeds(const cont::ArrayHandle<Particle>& seeds) { Seeds = seeds; }
  void SetSeeds(const std::vector<Particle>& seeds, CopyFlag copy = CopyFlag::On)
  {
    Seeds = cont::make_ArrayHandle(seeds, copy);
  }

  /// The time that a step takes, which is negative to go upstream. Execute throws ErrorFilterExecution if it
  /// is set to 0 or is not finite. Until it is set it reads as 0, and each step crosses half of its cell, or
  /// less where the path bends.
  void SetStepSize(Float64 value) { StepSize = value; }
  Float64 GetStepSize() const { return StepSize.value_or(0); }

  /// The most steps that a particle takes each way. Execute throws ErrorFilterExecution unless it is set from
  /// 1 to 2^31 - 2. Until it is set it reads as 0, and the paths share 2^27 steps, with at least 10,000 for
  /// each.
  void SetNumberOfSteps(Id value) { NumberOfSteps = value; }
  Id GetNumberOfSteps() const { return NumberOfSteps.value_or(0); }

  /// Chooses fourth-order Runge-Kutta steps. This is the default.
  void SetSolverRK4() { IsEuler = false; }
  /// Chooses Euler's steps, which sample the flow once and not four times, but are only of the first order.
  void SetSolverEuler() { IsEuler = true; }

  /// How far a particle goes each way. Execute throws ErrorFilterExecution unless it is above 0. By default
  /// it is ten times the diagonal of the mesh's bounds, or infinite if the number of steps is set or the flow
  /// is unsteady.
  void SetMaximumLength(Float64 value) { MaximumLength = value; }
  /// The limit on a path's length that the last run used.
  Float64 GetComputedMaximumLength() const { return UsedLength; }

  /// Whether the input's fields to pass become point fields of the result. Off by default. Ids are taken from
  /// the nearest point, and ghost marks are left out.
  void SetSampleFields(bool value) { SampleFields = value; }
  bool GetSampleFields() const { return SampleFields; }

  /// Each seed's Ending forward in the last run, whether or not it moved. It is empty if that direction was
  /// not traced.
  const cont::ArrayHandle<UInt8>& GetForwardEndings() const { return Endings[0]; }
  /// Each seed's Ending backward in the last run. It is empty if that direction was not traced.
  const cont::ArrayHandle<UInt8>& GetBackwardEndings() const { return Endings[1]; }

  Splitting GetSplitting() const override { return { Splitting::Joint }; }

protected:
  /// What Advect makes of the paths. This and the other protected members are for the library's own use.
  enum class Product
  {
    Ends,
    Lines,
    Surface
  };
  /// The later data set of an unsteady flow, with the times of the input and of that data set.
  struct TimeStep
  {
    cont::PartitionedDataSet Data;
    Float64 PreviousTime = Nan64();
    Float64 NextTime = Nan64();
  };
  cont::PartitionedDataSet Advect(const cont::PartitionedDataSet& input,
                                  Product product,
                                  Direction direction,
                                  const TimeStep* later = nullptr);

private:
  cont::ArrayHandle<Particle> Seeds;
  std::optional<Float64> StepSize;
  std::optional<Id> NumberOfSteps;
  std::optional<Float64> MaximumLength;
  bool IsEuler = false;
  bool SampleFields = false;
  Float64 UsedLength = 0;
  cont::ArrayHandle<UInt8> Endings[2];
};

} // namespace vtkmlike::filter::flow
