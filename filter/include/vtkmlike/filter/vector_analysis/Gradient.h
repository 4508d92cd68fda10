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

  /// Column-major gives each component's gradient in turn instead. The default is row-major.
  void SetColumnMajorOrdering() { IsRowMajor = false; }
  void SetRowMajorOrdering() { IsRowMajor = true; }

  /// Whether the results are at the points. By default they are at the cells' centres. A structured grid
  /// uses differences, and other meshes the mean of the derivatives that a point's cells have there.
  void SetComputePointGradient(bool value) { ComputePointGradient = value; }
  bool GetComputePointGradient() const { return ComputePointGradient; }

  /// Whether the gradient itself is among the results. By default it is.
  void SetComputeGradient(bool value) { ComputeGradient = value; }
  bool GetComputeGradient() const { return ComputeGradient; }

  /// Further results, all off by default. With any of them, Execute throws ErrorFilterExecution unless the
  /// field has two or three components. A missing third is taken as 0.
  void SetComputeDivergence(bool value) { ComputeDivergence = value; }
  bool GetComputeDivergence() const { return ComputeDivergence; }
  void SetComputeVorticity(bool value) { ComputeVorticity = value; }
  bool GetComputeVorticity() const { return ComputeVorticity; }
  void SetComputeQCriterion(bool value) { ComputeQCriterion = value; }
  bool GetComputeQCriterion() const { return ComputeQCriterion; }

  /// By default, "Divergence", "Vorticity" and "QCriterion".
  void SetDivergenceName(const std::string& value) { DivergenceName = value; }
  const std::string& GetDivergenceName() const { return DivergenceName; }
  void SetVorticityName(const std::string& value) { VorticityName = value; }
  const std::string& GetVorticityName() const { return VorticityName; }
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
