#pragma once

#include <vtkmlike/filter/ExactNumber.h>
#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::contour
{

/// The surfaces between the regions of a label map: a point or cell field of one component and any type, on a
/// structured volume. Each value is a *voxel*, and two neighbours with different labels share one face. NaN,
/// hidden voxels and all beyond the volume are background, so each label's faces are closed.
///
/// The cell field "BoundaryLabels" has the labels on a face's two sides. The background comes second, and
/// otherwise the higher label does. The face's normal, by its winding, points from the first to the second.
///
/// A face gets the fields of its first side's voxel as cell fields, the label field among them. With point
/// labels, that voxel's cell is the one that starts at it. With cell labels, point fields stay point fields.
class VTKMLIKE_EXPORT SurfaceNets : public Filter
{
public:
  /// The shape of the result's cells.
  enum class MeshType
  {
    /// Triangles if the surface is smoothed, since its quadrilaterals are then not flat.
    Default,
    Triangles,
    Quads
  };

  SurfaceNets() { SetDefaultOutputFieldName("BoundaryLabels"); }

  /// The label that gets no surface of its own. It is 0 by default. If a field of integers cannot hold it, as
  /// bytes cannot hold -1, the result's labels have a wider type.
  void SetBackgroundLabel(const ExactNumber& label) { BackgroundLabel = label; }
  const ExactNumber& GetBackgroundLabel() const { return BackgroundLabel; }

  /// Unless the list is empty, as it is by default, all other labels count as background. A list of one gives
  /// that label's surface alone: closed, manifold and wound outwards, as an STL file needs.
  void SetLabels(const std::vector<ExactNumber>& labels) { Labels = labels; }
  const std::vector<ExactNumber>& GetLabels() const { return Labels; }

  /// Whether the voxels' steps are smoothed, as they are by default. Where three labels meet, points follow
  /// only the line along which they do.
  void SetSmoothing(bool smooths) { Smoothing = smooths; }
  bool GetSmoothing() const { return Smoothing; }

  /// How often each point moves towards the mean of its neighbours, and then back so that nothing shrinks:
  /// from 0 to 10,000, and 8 by default.
  void SetNumberOfIterations(Id count) { NumberOfIterations = count; }
  Id GetNumberOfIterations() const { return NumberOfIterations; }

  /// How far a point may move along each of the grid's axes, in voxels. The default is 0.3. Below a half, no
  /// point reaches a voxel's centre, so the thinnest parts keep some thickness.
  void SetMaximumShift(Float64 voxels) { MaximumShift = voxels; }
  Float64 GetMaximumShift() const { return MaximumShift; }

  /// Whether the faces are quadrilaterals or triangles. By default they are triangles if the surface is
  /// smoothed. A quadrilateral is split along its shorter diagonal.
  void SetOutputMeshType(MeshType type) { OutputMeshType = type; }
  MeshType GetOutputMeshType() const { return OutputMeshType; }

  /// Each round of smoothing reaches one layer further.
  Splitting GetSplitting() const override { return { Splitting::Cells, 3 + CountRounds() }; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;
  Id CountRounds() const { return Smoothing ? 2 * NumberOfIterations : 0; }

  ExactNumber BackgroundLabel = 0;
  std::vector<ExactNumber> Labels;
  bool Smoothing = true;
  Id NumberOfIterations = 8;
  Float64 MaximumShift = 0.3;
  MeshType OutputMeshType = MeshType::Default;
};

} // namespace vtkmlike::filter::contour
