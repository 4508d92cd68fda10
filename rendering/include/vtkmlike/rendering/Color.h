#pragma once

#include <vtkmlike/Math.h>

namespace vtkmlike::rendering
{

/// Red, green and blue in sRGB, and opacity, each from 0 to 1.
struct Color
{
  /// By default, opaque black.
  Vec4f_32 Components{ 0, 0, 0, 1 };

  constexpr Color() = default;
  constexpr Color(Float32 r, Float32 g, Float32 b, Float32 a = 1)
    : Components(r, g, b, a)
  {
  }
  constexpr Color(const Vec4f_32& components)
    : Components(components)
  {
  }

  /// An opaque colour from 0xRRGGBB.
  static constexpr Color FromHex(UInt32 bits)
  {
    return { static_cast<Float32>(bits >> 16 & 255) / 255, static_cast<Float32>(bits >> 8 & 255) / 255,
             static_cast<Float32>(bits & 255) / 255 };
  }

  /// Sets a component from a number from 0 to 255.
  void SetComponentFromByte(IdComponent index, UInt8 byte)
  {
    Components[index] = static_cast<Float32>(byte) / 255;
  }
  /// A component, rounded to a number from 0 to 255.
  UInt8 GetComponentAsByte(IdComponent index) const
  {
    return static_cast<UInt8>(Round(Clamp(Components[index], 0.0F, 1.0F) * 255));
  }
  void GetRGBA(UInt8& r, UInt8& g, UInt8& b, UInt8& a) const
  {
    r = GetComponentAsByte(0);
    g = GetComponentAsByte(1);
    b = GetComponentAsByte(2);
    a = GetComponentAsByte(3);
  }
  /// The mean of red, green and blue.
  Float64 RawBrightness() const { return (Components[0] + Components[1] + Components[2]) / 3.0; }

  static const Color white, black, red, green, blue, cyan, magenta, yellow;
  static const Color gray10, gray20, gray30, gray40, gray50, gray60, gray70, gray80, gray90;
};

inline constexpr Color Color::white{ 1, 1, 1 }, Color::black{ 0, 0, 0 }, Color::red{ 1, 0, 0 },
  Color::green{ 0, 1, 0 }, Color::blue{ 0, 0, 1 }, Color::cyan{ 0, 1, 1 }, Color::magenta{ 1, 0, 1 },
  Color::yellow{ 1, 1, 0 };
inline constexpr Color Color::gray10{ 0.1F, 0.1F, 0.1F }, Color::gray20{ 0.2F, 0.2F, 0.2F },
  Color::gray30{ 0.3F, 0.3F, 0.3F }, Color::gray40{ 0.4F, 0.4F, 0.4F }, Color::gray50{ 0.5F, 0.5F, 0.5F },
  Color::gray60{ 0.6F, 0.6F, 0.6F }, Color::gray70{ 0.7F, 0.7F, 0.7F }, Color::gray80{ 0.8F, 0.8F, 0.8F },
  Color::gray90{ 0.9F, 0.9F, 0.9F };

} // namespace vtkmlike::rendering
