#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::vector_analysis
{

/// The gradient of a point field of one or three components, at the cells' centres or at the points. For a
/// vector it is three Vec3s: the derivatives along x, y and z. The results are doubles if the field is.
class VTKMLIKE_EXPORT Gradient : public Filter
{
public:
  Gradient() { SetOutputFieldName("Gradients"); }

  /// Column-major gives each component's gradient in turn instead.
  void SetColumnMajorOrdering() { IsRowMajor = false; }
  void SetRowMajorOrdering() { IsRowMajor = true; }

  void SetComputePointGradient(bool value) { ComputePointGradient = value; }
  bool GetComputePointGradient() const { return ComputePointGradient; }

  void SetComputeGradient(bool value) { ComputeGradient = value; }
  bool GetComputeGradient() const { return ComputeGradient; }

  /// These three need a vector field.
  void SetComputeDivergence(bool value) { ComputeDivergence = value; }
  bool GetComputeDivergence() const { return ComputeDivergence; }

  void SetComputeVorticity(bool value) { ComputeVorticity = value; }
  bool GetComputeVorticity() const { return ComputeVorticity; }

  void SetComputeQCriterion(bool value) { ComputeQCriterion = value; }
  bool GetComputeQCriterion() const { return ComputeQCriterion; }

  void SetDivergenceName(const std::string& value) { DivergenceName = value; }
  const std::string& GetDivergenceName() const { return DivergenceName; }

  void SetVorticityName(const std::string& value) { VorticityName = value; }
  const std::string& GetVorticityName() const { return VorticityName; }

  void SetQCriterionName(const std::string& value) { QCriterionName = value; }
  const std::string& GetQCriterionName() const { return QCriterionName; }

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
