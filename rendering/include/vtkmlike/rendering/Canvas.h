#pragma once

#include <vtkmlike/Bounds.h>
#include <vtkmlike/cont/ColorTable.h>
#include <vtkmlike/rendering/Color.h>
#include <vtkmlike/rendering/Image.h>
#include <vtkmlike/rendering/internal/Device.h>

namespace vtkmlike::rendering
{

/// The buffers of colours and depths that mappers draw on.
///
/// Copies share the buffers and the settings. Both buffers start with the bottom row, from the left.
/// Positions on a canvas run from -1 to 1 each way.
class VTKMLIKE_EXPORT Canvas
{
public:
  /// Red, green and blue, each times the opacity, and the opacity.
  using ColorBufferType = cont::ArrayHandle<Vec4f_32>;
  /// From 0 at the near end of the camera's clipping range to 1 at the far one, and above 1 where there is
  /// nothing. Only opaque things have a depth.
  using DepthBufferType = cont::ArrayHandle<Float32>;

  /// The most pixels along a side.
  static constexpr Id MaxSide = 16384;

  /// A clear canvas of so many pixels. Throws ErrorBadValue unless each side is from 1 to MaxSide.
  explicit Canvas(Id width = 1024, Id height = 1024) { ResizeBuffers(width, height); }

  Id GetWidth() const { return Shared->Size[0]; }
  Id GetHeight() const { return Shared->Size[1]; }
  /// Changes the size, within the same limits, and clears the canvas.
  void ResizeBuffers(Id width, Id height);
  ColorBufferType& GetColorBuffer() const { return Shared->Colors; }
  DepthBufferType& GetDepthBuffer() const { return Shared->Depths; }

  const Color& GetBackgroundColor() const { return Shared->Background; }
  const Color& GetForegroundColor() const { return Shared->Foreground; }
  /// The colour behind everything. By default, black.
  void SetBackgroundColor(const Color& color) { Shared->Background = color; }
  /// The colour of a View's labels. By default, white.
  void SetForegroundColor(const Color& color) { Shared->Foreground = color; }

  /// The samples in each pixel: 1, as by default, or 4, 9 or 16 for smooth edges. Throws ErrorBadValue for
  /// another number. A sample takes 8 bytes while a mapper draws.
  void SetSamplesPerPixel(IdComponent samples);
  IdComponent GetSamplesPerPixel() const { return Shared->Samples; }

  /// Whether hollows in lit, opaque surfaces are darker. By default they are not.
  void SetAmbientOcclusion(bool value) { Shared->IsOccluded = value; }
  bool GetAmbientOcclusion() const { return Shared->IsOccluded; }

  /// Makes every pixel transparent and empty.
  void Clear() const;
  /// Puts the background colour behind what is there.
  VTKMLIKE_PER_BUILD void BlendBackground() const { BlendBackground(internal::GetCallersDevice()); }

  /// Draws a line over what is there. Its width is in pixels, above 0 and at most 1000.
  VTKMLIKE_PER_BUILD void AddLine(const Vec2f_64& from,
                                  const Vec2f_64& to,
                                  Float32 width,
                                  const Color& color) const
  {
    AddLine(internal::GetCallersDevice(), from, to, width, color);
  }
  /// Fills a rectangle with the table's colours, over what is there.
  VTKMLIKE_PER_BUILD void AddColorBar(const Bounds& place,
                                      const cont::ColorTable& table,
                                      bool isHorizontal) const
  {
    AddColorBar(internal::GetCallersDevice(), place, table, isHorizontal);
  }
  /// Draws a line of UTF-8 text over what is there. It is `scale` high, and turned anticlockwise by `angle`
  /// degrees. `anchor` is the point of it, from -1 to 1 each way, that comes to `position`. The aspect is not
  /// used: letters keep their shape.
  VTKMLIKE_PER_BUILD void AddText(const Vec2f_32& position,
                                  Float32 scale,
                                  Float32 angle,
                                  Float32 /*aspect*/,
                                  const Vec2f_32& anchor,
                                  const Color& color,
                                  const std::string& text) const
  {
    AddText(internal::GetCallersDevice(), position, scale, angle, anchor, color, text);
  }

  /// The colours, rounded to bytes.
  VTKMLIKE_PER_BUILD Image GetImage() const { return GetImage(internal::GetCallersDevice()); }
  /// Writes the picture, as Image::SaveAs does.
  VTKMLIKE_PER_BUILD void SaveAs(const std::string& path) const { GetImage().SaveAs(path); }

private:
  using Device = cont::DeviceAdapterId;

  void BlendBackground(Device device) const;
  void AddLine(
    Device device, const Vec2f_64& from, const Vec2f_64& to, Float32 width, const Color& color) const;
  void AddColorBar(Device device,
                   const Bounds& place,
                   const cont::ColorTable& table,
                   bool isHorizontal) const;
  void AddText(Device device,
               const Vec2f_32& position,
               Float32 scale,
               Float32 angle,
               const Vec2f_32& anchor,
               const Color& color,
               const std::string& text) const;
  Image GetImage(Device device) const;

  struct State
  {
    Id2 Size{ 0, 0 };
    ColorBufferType Colors;
    DepthBufferType Depths;
    Color Background = Color::black;
    Color Foreground = Color::white;
    IdComponent Samples = 1;
    bool IsOccluded = false;
  };

  std::shared_ptr<State> Shared = std::make_shared<State>();
};

} // namespace vtkmlike::rendering
