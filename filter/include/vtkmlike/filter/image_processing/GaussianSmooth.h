#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::image_processing
{

/// Blurs a point or cell field of an image, which is a uniform grid, turned or not. The field has any type
/// and number of components, but is not one of labels or ids. The image is mirrored at its faces, so the
/// field's sum is kept, and a constant stays exactly as it is. NaN, infinities and hidden values stay as they
/// are, and are left out of their neighbours' means.
///
/// The new field takes over the input field's roles. It has floats if that has floats or integers of up to 16
/// bits, and otherwise doubles.
class VTKMLIKE_EXPORT GaussianSmooth : public Filter
{
public:
  /// The new field is named "smoothed".
  GaussianSmooth() { SetDefaultOutputFieldName("smoothed"); }

  /// The standard deviations along the image's three axes, in the units of its coordinates. An axis with 0 is
  /// not smoothed. By default each is 1.
  void SetSigma(const Vec3f_64& sigma) { Sigma = sigma; }
  void SetSigma(Float64 sigma) { Sigma = Vec3f_64(sigma); }
  const Vec3f_64& GetSigma() const { return Sigma; }

  /// At how many standard deviations the bell is cut off. The default is 4.
  void SetRadiusFactor(Float64 factor) { RadiusFactor = factor; }
  Float64 GetRadiusFactor() const { return RadiusFactor; }

  /// Whether integers are rounded back to their own type. By default only colours are.
  void SetRoundIntegers(bool rounds) { RoundIntegers = rounds; }
  bool GetRoundIntegers() const { return RoundIntegers; }

  /// On several ranks: how many layers are fetched from the neighbours, 16 by default. If the bell reaches
  /// further, the filter throws ErrorFilterExecution and says how many it needs.
  void SetGhostLayers(Id layers) { GhostLayers = layers; }
  Id GetGhostLayers() const { return GhostLayers; }

  Splitting GetSplitting() const override { return { Splitting::Fields, GhostLayers }; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;

  Vec3f_64 Sigma{ 1, 1, 1 };
  Float64 RadiusFactor = 4;
  bool RoundIntegers = false;
  Id GhostLayers = 16;
};

} // namespace vtkmlike::filter::image_processing
