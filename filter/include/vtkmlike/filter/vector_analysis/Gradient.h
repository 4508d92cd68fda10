#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::vector_analysis
{

/// The gradient of a point field of one to three components, at the cells' centres or at the points. For a
/// vector it is three vectors: the derivatives along x, y and z. The results are doubles if the field is.
/// Hidden cells get 0, and lend nothing to their points.
class VTKMLIKE_EXPORT Gradient : public Filter
{
public:
  /// The result is the field "Gradients".
  Gradient() { SetDefaultOutputFieldName("Gradients"); }

  /// Stores a vector's gradient as each component's gradient in turn.
  void SetColumnMajorOrdering() { IsRowMajor = false; }
  /// Stores a vector's gradient as its derivatives along x, then y, then z. This is the default.
  void SetRowMajorOrdering() { IsRowMajor = true; }

  /// Whether the results are at the points. By default they are at the cells' centres. A structured grid
  /// uses differences, and other meshes the mean of the derivatives that a point's cells have there.
  void SetComputePointGradient(bool value) { ComputePointGradient = value; }
  bool GetComputePointGradient() const { return ComputePointGradient; }

  /// Whether the gradient itself is among the results. By default it is.
  void SetComputeGradient(bool value) { ComputeGradient = value; }
  bool GetComputeGradient() const { return ComputeGradient; }

  /// Whether the divergence is among the results. Off by default. For this, the vorticity and the
  /// Q-criterion, Execute throws ErrorFilterExecution unless the field has two or three components. A missing
  /// third is taken as 0.
  void SetComputeDivergence(bool value) { ComputeDivergence = value; }
  bool GetComputeDivergence() const { return ComputeDivergence; }
  /// Whether the vorticity is among the results. Off by default.
  void SetComputeVorticity(bool value) { ComputeVorticity = value; }
  bool GetComputeVorticity() const { return ComputeVorticity; }
  /// Whether the Q-criterion is among the results. Off by default.
  void SetComputeQCriterion(bool value) { ComputeQCriterion = value; }
  bool GetComputeQCriterion() const { return ComputeQCriterion; }

  /// The name of the divergence. By default, "Divergence".
  void SetDivergenceName(const std::string& value) { DivergenceName = value; }
  const std::string& GetDivergenceName() const { return DivergenceName; }
  /// The name of the vorticity. By default, "Vorticity".
  void SetVorticityName(const std::string& value) { VorticityName = value; }
  const std::string& GetVorticityName() const { return VorticityName; }
  /// The name of the Q-criterion. By default, "QCriterion".
  void SetQCriterionName(const std::string& value) { QCriterionName = value; }
  const std::string& GetQCriterionName() const { return QCriterionName; }

  Splitting GetSplitting() const override { return { Splitting::Fields, ComputePointGradient ? 1 : 0 }; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;

  bool IsRowMajor = true;
  bool ComputePointGradient = false;
  bool ComputeGradient = true;
  bool ComputeDivergence = false;
  bool ComputeVorticity = false;
  bool ComputeQCriterion = false;
  std::string DivergenceName = "Divergence";
  std::string VorticityName = "Vorticity";
  std::string QCriterionName = "QCriterion";
};

} // namespace vtkmlike::filter::vector_analysis
