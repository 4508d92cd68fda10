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
  /// Red, green and blue, as they are stored.
  RGB,
  /// Hue, saturation and value.
  HSV,
  /// As HSV, but by the shorter way round the hues.
  HSVWrap,
  /// CIELAB, in which equal steps look about equal.
  Lab,
  /// As Lab, but between two different hues it passes through a light grey.
  Diverging
};

namespace cont
{

/// Maps numbers to colours and to opacities, each by its own list of control points.
///
/// Components run from 0 to 1, in sRGB. Copies share their points; MakeDeepCopy gives a separate table. Every
/// function that takes a position that is not finite, or a component outside 0 to 1, throws ErrorBadValue.
class VTKMLIKE_EXPORT ColorTable
{
public:
  /// The built-in tables, each of which spans 0 to 1. Those with VTK-m's names are worked out from rules of
  /// lightness and hue, so they look like their namesakes without having the same numbers.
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

  /// A built-in table.
  ColorTable(Preset preset = Preset::Default);
  /// A built-in table, by one of the names of GetPresets in any letter case and with or without its spaces.
  /// Throws ErrorBadValue for another name.
  explicit ColorTable(const std::string& name);
  /// A table without points.
  explicit ColorTable(ColorSpace space);
  /// A table from one colour to another over `range`. A fourth component is the opacity.
  ColorTable(const Range& range,
             const Vec3f_32& first,
             const Vec3f_32& last,
             ColorSpace space = ColorSpace::Lab);
  ColorTable(const Range& range,
             const Vec4f_32& first,
             const Vec4f_32& last,
             ColorSpace space = ColorSpace::Lab);

  /// The names of the built-in tables.
  static std::set<std::string> GetPresets();
  /// Replaces all points by those of a built-in table. Returns false, and changes nothing, if it is unknown.
  bool LoadPreset(Preset preset);
  bool LoadPreset(const std::string& name);
  /// A copy that shares nothing with this table.
  ColorTable MakeDeepCopy() const;

  const std::string& GetName() const { return Shared->Name; }
  void SetName(const std::string& name) { Shared->Name = name; }
  ColorSpace GetColorSpace() const { return Shared->Space; }
  /// The space in which colours are blended between points. A preset sets it to RGB.
  void SetColorSpace(ColorSpace space) { Shared->Space = space; }

  /// Whether a value beyond the range gets the colour of the nearer end, as it does by default. Otherwise it
  /// gets the colour of SetBelowRangeColor or SetAboveRangeColor.
  void SetClamping(bool value) { Shared->Clamps = value; }
  void SetClampingOn() { SetClamping(true); }
  void SetClampingOff() { SetClamping(false); }
  bool GetClamping() const { return Shared->Clamps; }
  /// The colour of values below the range, without clamping. By default, black.
  void SetBelowRangeColor(const Vec3f_32& color) { Shared->Below = color; }
  /// The colour of values above the range, without clamping. By default, black.
  void SetAboveRangeColor(const Vec3f_32& color) { Shared->Above = color; }
  /// The colour of NaN. By default, grey.
  void SetNaNColor(const Vec3f_32& color) { Shared->Missing = color; }
  const Vec3f_32& GetBelowRangeColor() const { return Shared->Below; }
  const Vec3f_32& GetAboveRangeColor() const { return Shared->Above; }
  const Vec3f_32& GetNaNColor() const { return Shared->Missing; }

  /// The range from the first point of either list to the last.
  Range GetRange() const;
  /// Moves all points in proportion, so that they span `range`.
  void RescaleToRange(const Range& range);

  /// Adds a colour at `x`, in place of any that is there. Returns its index.
  Int32 AddPoint(Float64 x, const Vec3f_32& rgb);
  /// As AddPoint, from a hue, saturation and value.
  Int32 AddPointHSV(Float64 x, const Vec3f_32& hsv);
  /// Adds two colours, and removes all between them. Returns the first one's index.
  Int32 AddSegment(Float64 x1, const Vec3f_32& rgb1, Float64 x2, const Vec3f_32& rgb2);
  /// As AddSegment, from hues, saturations and values.
  Int32 AddSegmentHSV(Float64 x1, const Vec3f_32& hsv1, Float64 x2, const Vec3f_32& hsv2);
  Int32 GetNumberOfPoints() const { return static_cast<Int32>(Shared->Colors.size()); }
  /// Gives a colour point's position, red, green and blue. Returns false if there is no such point.
  bool GetPoint(Int32 index, Vec4f_64& point) const;
  /// Replaces a colour point. Returns its new index, or -1 if there is no such point.
  Int32 UpdatePoint(Int32 index, const Vec4f_64& point);
  /// Removes the colour point at a position, or with an index. Returns whether there was one.
  bool RemovePoint(Float64 x);
  bool RemovePoint(Int32 index);

  /// Adds an opacity at `x`, in place of any that is there, and returns its index. On the way to the next
  /// point, the opacity is half way at the share `midpoint` of the distance. It changes evenly with a
  /// `sharpness` of 0, and in one step with 1.
  Int32 AddPointAlpha(Float64 x, Float32 alpha, Float32 midpoint = 0.5F, Float32 sharpness = 0);
  /// Adds two opacities, and removes all between them. Returns the first one's index.
  Int32 AddSegmentAlpha(Float64 x1, Float32 alpha1, Float64 x2, Float32 alpha2);
  Int32 GetNumberOfPointsAlpha() const { return static_cast<Int32>(Shared->Alphas.size()); }
  /// Gives an opacity point's position, opacity, midpoint and sharpness. Returns false if there is no such
  /// point.
  bool GetPointAlpha(Int32 index, Vec4f_64& point) const;
  /// As UpdatePoint, for an opacity point.
  Int32 UpdatePointAlpha(Int32 index, const Vec4f_64& point);
  /// As RemovePoint, for an opacity point.
  bool RemovePointAlpha(Float64 x);
  bool RemovePointAlpha(Int32 index);
  /// Whether any opacity was given. A volume whose table has none gets opacities that suit its values.
  bool HasOpacity() const { return Shared->HasOpacity; }

  /// Replaces the colour points by the `count / 4` at `numbers`, each in the form of GetPoint. Returns false,
  /// and changes nothing, if there is none.
  bool FillColorTableFromDataPointer(Int32 count, const Float64* numbers);
  /// The same for the opacity points, each in the form of GetPointAlpha.
  bool FillOpacityTableFromDataPointer(Int32 count, const Float64* numbers);

  /// Removes the points of both lists.
  void Clear();
  void ClearColors() { Shared->Colors.clear(); }
  void ClearAlpha();
  /// Mirrors the colours within the range.
  void ReverseColors();
  /// Mirrors the opacities within the range.
  void ReverseAlpha();

  /// A value's red, green, blue and opacity. Without points, the colour is black and the opacity 1.
  Vec4f_32 Map(Float64 value) const;
  /// Gives `count` colours, evenly from one end of the range to the other. Returns false if `count` is below
  /// 2 or the table has no points.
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
