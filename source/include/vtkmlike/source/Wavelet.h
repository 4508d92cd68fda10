#pragma once

#include <vtkmlike/source/Source.h>

namespace vtkmlike::source
{

/// The point field "RTData" on a uniform grid: a Gaussian bell, plus a sine along x and y and a cosine along
/// z. Along each axis they are functions of (centre - index * spacing) / (the extent's width).
class VTKMLIKE_EXPORT Wavelet final : public Source
{
public:
  /// The indices of the first point and the last: by default -10 and 10. Execute throws ErrorBadValue unless
  /// each axis has from 1 to 2^28 points.
  void SetExtent(const Id3& minimum, const Id3& maximum)
  {
    MinimumExtent = minimum;
    MaximumExtent = maximum;
  }
  void SetMinimumExtent(const Id3& value) { MinimumExtent = value; }
  const Id3& GetMinimumExtent() const { return MinimumExtent; }
  void SetMaximumExtent(const Id3& value) { MaximumExtent = value; }
  const Id3& GetMaximumExtent() const { return MaximumExtent; }

  /// The distance between points along each axis. By default, 1.
  void SetSpacing(const Vec3f_64& value) { Spacing = value; }
  const Vec3f_64& GetSpacing() const { return Spacing; }

  /// Where the first point is: by default, at its index times the spacing. It changes no value.
  void SetOrigin(const Vec3f_64& origin) { Origin = origin; }
  Vec3f_64 GetOrigin() const { return Origin.value_or(Vec3f_64(MinimumExtent) * Spacing); }

  /// The centre of the bell. By default, (0, 0, 0).
  void SetCenter(const Vec3f_64& value) { Center = value; }
  const Vec3f_64& GetCenter() const { return Center; }
  /// The height of the bell. By default, 255.
  void SetMaximumValue(Float64 value) { MaximumValue = value; }
  Float64 GetMaximumValue() const { return MaximumValue; }
  /// The width of the bell. By default, 0.5. Execute throws ErrorBadValue if it is 0.
  void SetStandardDeviation(Float64 value) { StandardDeviation = value; }
  Float64 GetStandardDeviation() const { return StandardDeviation; }

  /// The frequency of the wave along each axis. By default, (60, 30, 40).
  void SetFrequency(const Vec3f_64& value) { Frequency = value; }
  const Vec3f_64& GetFrequency() const { return Frequency; }
  /// The amplitude of the wave along each axis. By default, (10, 18, 5).
  void SetMagnitude(const Vec3f_64& value) { Magnitude = value; }
  const Vec3f_64& GetMagnitude() const { return Magnitude; }

private:
  cont::DataSet DoExecute() const override;

  Id3 MinimumExtent{ -10, -10, -10 };
  Id3 MaximumExtent{ 10, 10, 10 };
  Vec3f_64 Spacing{ 1, 1, 1 };
  std::optional<Vec3f_64> Origin;
  Vec3f_64 Center{ 0, 0, 0 };
  Float64 MaximumValue = 255;
  Float64 StandardDeviation = 0.5;
  Vec3f_64 Frequency{ 60, 30, 40 };
  Vec3f_64 Magnitude{ 10, 18, 5 };
};

} // namespace vtkmlike::source
