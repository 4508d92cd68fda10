#pragma once

#include <vtkmlike/Math.h>
#include <vtkmlike/filter/flow/FilterFlow.h>

#include <optional>

namespace vtkmlike::filter::flow
{

/// The finite-time Lyapunov exponent at each point of any mesh: the logarithm of the most that a steady flow
/// stretches its neighbourhood, divided by the time. The stretch is the gradient of the *flow map*, which is
/// where each point ends up; one that leaves the mesh stays on its boundary. A point with no shown cell, or
/// whose neighbours all end in one place, gets 0. The results are doubles if the velocity is.
class VTKMLIKE_EXPORT LagrangianStructures : public FilterFlow
{
public:
  /// The result is the point field "FTLE".
  LagrangianStructures() { SetDefaultOutputFieldName("FTLE"); }

  /// The time that a step takes. By default, 1. Negative steps go upstream, and show where the flow attracts.
  /// Execute throws ErrorFilterExecution if it is 0 or not finite.
  void SetStepSize(Float64 value) { StepSize = value; }
  Float64 GetStepSize() const { return StepSize; }

  /// How many steps each point takes. It has no default: Execute throws ErrorFilterExecution unless it is
  /// from 1 to 2^31 - 2, or a flow map is given.
  void SetNumberOfSteps(Id value) { NumberOfSteps = value; }
  Id GetNumberOfSteps() const { return NumberOfSteps; }

  /// What the logarithm is divided by; it does not change how far the points go. By default it is the time
  /// that the steps take. Execute throws ErrorFilterExecution if it is 0 or not finite.
  void SetAdvectionTime(Float64 value) { AdvectionTime = value; }
  Float64 GetAdvectionTime() const
  {
    return AdvectionTime.value_or(Abs(StepSize) * static_cast<Float64>(NumberOfSteps));
  }

  /// Whether the result is a uniform grid over the input's bounds, or over each partition's, in place of the
  /// input's mesh. Off by default. It has only the input's whole-data-set fields.
  void SetUseAuxiliaryGrid(bool value) { UseAuxiliaryGrid = value; }
  bool GetUseAuxiliaryGrid() const { return UseAuxiliaryGrid; }

  /// The auxiliary grid's number of points along each axis, from 1 to 2^20. It has no default. The grid has
  /// just one point along an axis where the input is flat.
  void SetAuxiliaryGridDimensions(const Id3& value) { AuxiliaryDimensions = value; }
  Id3 GetAuxiliaryGridDimensions() const { return AuxiliaryDimensions; }

  /// Whether the flow map is the one that is set, so that nothing is traced and no field is needed. Off by
  /// default. It then does not run on several ranks.
  void SetUseFlowMapOutput(bool value) { UseFlowMapOutput = value; }
  bool GetUseFlowMapOutput() const { return UseFlowMapOutput; }

  /// A flow map that was computed elsewhere: the final place of each of the result's points, partition after
  /// partition. The array is shared, not copied.
  void SetFlowMapOutput(const cont::ArrayHandle<Vec3f>& value) { FlowMapOutput = value; }
  cont::ArrayHandle<Vec3f> GetFlowMapOutput() const { return FlowMapOutput; }

  Splitting GetSplitting() const override
  {
    if (UseFlowMapOutput)
    {
      return {};
    }
    return UseAuxiliaryGrid ? Splitting{ Splitting::Joint } : Splitting{ Splitting::Fields, 1 };
  }

private:
  cont::PartitionedDataSet DoExecutePartitions(const cont::PartitionedDataSet& input) override;

  Float64 StepSize = 1;
  Id NumberOfSteps = 0;
  std::optional<Float64> AdvectionTime;
  bool UseAuxiliaryGrid = false;
  Id3 AuxiliaryDimensions{ 0, 0, 0 };
  bool UseFlowMapOutput = false;
  cont::ArrayHandle<Vec3f> FlowMapOutput;
};

} // namespace vtkmlike::filter::flow
