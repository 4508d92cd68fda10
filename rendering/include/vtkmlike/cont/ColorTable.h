#pragma once

#include <vtkmlike/Range.h>
#include <vtkmlike/cont/ArrayHandle.h>

#include <memory>
#include <set>
#include <string>

namespace vtkmlike
{

/// The space in which a colour table blends between its points.
enum class ColorSpace
{
  RGB,
  /// Hue, saturation and value. HSVWrap takes the shorter way round the hues.
  HSV,
  HSVWrap,
  /// CIELAB, in which equal steps look about equal.
  Lab,
  /// As Lab, but between two different hues it passes through a light grey.
  Diverging
};

namespace cont
{

/// Maps numbers to colours and opacities, each by a list of points. Components run from 0 to 1, in sRGB.
/// Copies share their points, but for MakeDeepCopy. Whatever takes a position that is not finite, or a
/// component outside 0 to 1, throws ErrorBadValue.
class VTKMLIKE_EXPORT ColorTable
{
public:
  /// Each spans 0 to 1. Those with VTK-m's names are worked out from rules of lightness and hue, so they look
  /// like their namesakes without having the same numbers.
  enum class Preset
  {
    /// Viridis.
    Default,
    CoolToWarm,
    CoolToWarmExtended,
    Viridis,
    Inferno,
    Plasma,
    BlackBodyRadiation,
    XRay,
    Green,
    BlackBlueWhite,
    BlueToOrange,
    GrayToRed,
    ColdAndHot,
    BlueGreenOrange,
    YellowGrayBlue,
    RainbowUniform,
    Jet,
    RainbowDesaturated,
    Sequential,
    Diverging,
    Heat,
    Gray
  };

  ColorTable(Preset preset = Preset::Default);
  /// By one of GetPresets, in any letter case and with or without its spaces. Throws ErrorBadValue for
  /// another name.
  explicit ColorTable(const std::string& name);
  /// Without points.
  explicit ColorTable(ColorSpace space);
  /// From one colour to another over `range`.
  ColorTable(const Range& range,
             const Vec3f_32& first,
             const Vec3f_32& last,
             ColorSpace space = ColorSpace::Lab);
  ColorTable(const Range& range,
             const Vec4f_32& first,
             const Vec4f_32& last,
             ColorSpace space = ColorSpace::Lab);

  static std::set<std::string> GetPresets();
  /// They replace all points. The second returns false, and changes nothing, for an unknown name.
  bool LoadPreset(Preset preset);
  bool LoadPreset(const std::string& name);
  ColorTable MakeDeepCopy() const;

  const std::string& GetName() const { return Shared->Name; }
  void SetName(const std::string& name) { Shared->Name = name; }
  ColorSpace GetColorSpace() const { return Shared->Space; }
  void SetColorSpace(ColorSpace space) { Shared->Space = space; }

  /// By default a value beyond the range gets the colour of its end. Otherwise it gets one of the two below.
  void SetClamping(bool value) { Shared->Clamps = value; }
  void SetClampingOn() { SetClamping(true); }
  void SetClampingOff() { SetClamping(false); }
  bool GetClamping() const { return Shared->Clamps; }
  void SetBelowRangeColor(const Vec3f_32& color) { Shared->Below = color; }
  void SetAboveRangeColor(const Vec3f_32& color) { Shared->Above = color; }
  void SetNaNColor(const Vec3f_32& color) { Shared->Missing = color; }
  const Vec3f_32& GetBelowRangeColor() const { return Shared->Below; }
  const Vec3f_32& GetAboveRangeColor() const { return Shared->Above; }
  const Vec3f_32& GetNaNColor() const { return Shared->Missing; }

  /// From the first point of either list to the last.
  Range GetRange() const;
  /// Moves all points in proportion.
  void RescaleToRange(const Range& range);

  /// They return the point's index. A point replaces one at the same position, and a segment all within it.
  Int32 AddPoint(Float64 x, const Vec3f_32& rgb);
  Int32 AddPointHSV(Float64 x, const Vec3f_32& hsv);
  Int32 AddSegment(Float64 x1, const Vec3f_32& rgb1, Float64 x2, const Vec3f_32& rgb2);
  Int32 AddSegmentHSV(Float64 x1, const Vec3f_32& hsv1, Float64 x2, const Vec3f_32& hsv2);
  Int32 GetNumberOfPoints() const { return static_cast<Int32>(Shared->Colors.size()); }
  /// A point is its position, red, green and blue. These return false, or -1, if there is no such point.
  bool GetPoint(Int32 index, Vec4f_64& point) const;
  Int32 UpdatePoint(Int32 index, const Vec4f_64& point);
  bool RemovePoint(Float64 x);
  bool RemovePoint(Int32 index);

  /// The same for opacity. On the way to the next point, it is half way at the share `midpoint` of the
  /// distance, and changes evenly with a `sharpness` of 0 or in one step with 1. A point is its position,
  /// opacity, midpoint and sharpness.
  Int32 AddPointAlpha(Float64 x, Float32 alpha, Float32 midpoint = 0.5F, Float32 sharpness = 0);
  Int32 AddSegmentAlpha(Float64 x1, Float32 alpha1, Float64 x2, Float32 alpha2);
  Int32 GetNumberOfPointsAlpha() const { return static_cast<Int32>(Shared->Alphas.size()); }
  bool GetPointAlpha(Int32 index, Vec4f_64& point) const;
  Int32 UpdatePointAlpha(Int32 index, const Vec4f_64& point);
  bool RemovePointAlpha(Float64 x);
  bool RemovePointAlpha(Int32 index);
  /// Whether any opacity was given. A volume whose table has none gets opacities that suit its values.
  bool HasOpacity() const { return Shared->HasOpacity; }

  /// They replace a list by the `count / 4` points, or `count / 4` opacity points, at `numbers`.
  bool FillColorTableFromDataPointer(Int32 count, const Float64* numbers);
  bool FillOpacityTableFromDataPointer(Int32 count, const Float64* numbers);

  void Clear();
  void ClearColors() { Shared->Colors.clear(); }
  void ClearAlpha();
  /// They mirror a list within the range.
  void ReverseColors();
  void ReverseAlpha();

  /// Red, green, blue and opacity. Without points, they are black and 1.
  Vec4f_32 Map(Float64 value) const;
  /// `count` colours, evenly from one end of the range to the other. They return false for fewer than two.
  bool Sample(Int32 count, ArrayHandle<Vec4ui_8>& colors) const;
  bool Sample(Int32 count, ArrayHandle<Vec3ui_8>& colors) const;

private:
  struct State
  {
    std::string Name;
    ColorSpace Space = ColorSpace::Lab;
    bool Clamps = true;
    bool HasOpacity = false;
    Vec3f_32 Below{ 0, 0, 0 };
    Vec3f_32 Above{ 0, 0, 0 };
    Vec3f_32 Missing = Vec3f_32(150.0F / 255);
    std::vector<Vec4f_64> Colors;
    std::vector<Vec4f_64> Alphas;
  };

  std::shared_ptr<State> Shared = std::make_shared<State>();
};

} // namespace cont
} // namespace vtkmlike
