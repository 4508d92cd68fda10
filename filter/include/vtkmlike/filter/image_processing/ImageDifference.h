#pragma once

#include <vtkmlike/filter/BinaryFilter.h>

namespace vtkmlike::filter::image_processing
{

/// Compares two point fields of four components on a structured grid. It adds their absolute difference, as
/// "image-diff", and that vector's length. Hidden points get 0, and lend nothing to others. It does not run
/// on several ranks.
class VTKMLIKE_EXPORT ImageDifference : public BinaryFilter
{
public:
  ImageDifference() { SetDefaultOutputFieldName("image-diff"); }

  /// Each image is first averaged over this many pixels to each side. By default 0, and at most 100.
  void SetAverageRadius(IdComponent value) { AverageRadius = value; }
  IdComponent GetAverageRadius() const { return AverageRadius; }

  /// A secondary pixel is compared with the primary ones up to this far away, and takes the first that is
  /// under the threshold, or else the closest. By default 0, and at most 100.
  void SetPixelShiftRadius(IdComponent value) { PixelShiftRadius = value; }
  IdComponent GetPixelShiftRadius() const { return PixelShiftRadius; }

  /// A pixel is wrong if its difference is longer than this, or NaN. By default, 0.05.
  void SetPixelDiffThreshold(Float64 value) { PixelDiffThreshold = value; }
  Float64 GetPixelDiffThreshold() const { return PixelDiffThreshold; }

  /// The share of the pixels that may be wrong, without duplicates and hidden ones. By default, 0.00025.
  void SetAllowedPixelErrorRatio(Float64 value) { AllowedPixelErrorRatio = value; }
  Float64 GetAllowedPixelErrorRatio() const { return AllowedPixelErrorRatio; }

  /// Whether, in the last run, no partition had more wrong pixels than are allowed.
  bool GetImageDiffWithinThreshold() const { return IsWithinThreshold; }

  /// The name of the field that holds the length of each difference. By default, "threshold-output".
  void SetThresholdFieldName(const std::string& value) { ThresholdFieldName = value; }
  const std::string& GetThresholdFieldName() const { return ThresholdFieldName; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;
  cont::PartitionedDataSet DoExecutePartitions(const cont::PartitionedDataSet& input) override;

  IdComponent AverageRadius = 0;
  IdComponent PixelShiftRadius = 0;
  Float64 PixelDiffThreshold = 0.05;
  Float64 AllowedPixelErrorRatio = 0.00025;
  std::string ThresholdFieldName = "threshold-output";
  bool IsWithinThreshold = true;
  /// How many data sets have had too many wrong pixels, in all runs.
  Id Failures = 0;
};

} // namespace vtkmlike::filter::image_processing
