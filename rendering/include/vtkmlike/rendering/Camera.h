#pragma once

#include <vtkmlike/Bounds.h>

#include <optional>

namespace vtkmlike::rendering
{

/// The position, direction and projection with which a picture is taken.
///
/// It starts at (0, 0, 1), looks at the origin with y up, and sees 60 degrees. Angles are in degrees. Drawing
/// throws ErrorBadValue, naming the setting, if the camera cannot see.
class VTKMLIKE_EXPORT Camera
{
public:
  /// Whether the camera has a position in space, or looks down the z axis and stretches a rectangle of x and
  /// y over its viewport.
  enum class Mode
  {
    TwoD,
    ThreeD
  };

  Mode GetMode() const { return Kind; }
  /// By default, three dimensions.
  void SetMode(Mode mode) { Kind = mode; }
  void SetModeTo2D() { Kind = Mode::TwoD; }
  void SetModeTo3D() { Kind = Mode::ThreeD; }

  const Vec3f_64& GetPosition() const { return Position; }
  const Vec3f_64& GetLookAt() const { return LookAt; }
  const Vec3f_64& GetViewUp() const { return ViewUp; }
  /// Where the camera is. Setting this, the point that it looks at or its direction for up chooses three
  /// dimensions.
  void SetPosition(const Vec3f_64& position) { In3D().Position = position; }
  void SetLookAt(const Vec3f_64& point) { In3D().LookAt = point; }
  void SetViewUp(const Vec3f_64& up) { In3D().ViewUp = up; }

  Float32 GetFieldOfView() const { return static_cast<Float32>(FieldOfView); }
  /// Chooses perspective, with this angle from the bottom of the picture to its top.
  void SetFieldOfView(Float64 degrees)
  {
    In3D().FieldOfView = degrees;
    ParallelScale.reset();
  }

  const std::optional<Float64>& GetParallelScale() const { return ParallelScale; }
  /// Chooses a parallel projection, with this as half the picture's height in the data's units.
  void SetParallelScale(Float64 halfHeight) { In3D().ParallelScale = halfHeight; }

  Range GetClippingRange() const;
  /// The distances ahead between which things are drawn. By default they run from a thousandth to a thousand
  /// times the distance to the point that is looked at. They are not used in two dimensions.
  void SetClippingRange(const Range& range) { Clipping = range; }
  void SetClippingRange(Float64 nearest, Float64 farthest) { Clipping = Range(nearest, farthest); }

  const Bounds& GetViewRange2D() const { return ViewRange; }
  /// Chooses two dimensions, with this as the rectangle that is seen. Things are drawn up to a thousand times
  /// its size from the middle of its z range.
  void SetViewRange2D(const Bounds& range)
  {
    ViewRange = range;
    Kind = Mode::TwoD;
  }
  void SetViewRange2D(const Range& x, const Range& y) { SetViewRange2D(Bounds(x, y, Range(0, 0))); }
  void SetViewRange2D(Float64 left, Float64 right, Float64 bottom, Float64 top)
  {
    SetViewRange2D(Range(left, right), Range(bottom, top));
  }

  const Bounds& GetViewport() const { return Viewport; }
  /// The part of the canvas that is drawn on. By default all of it, which runs from -1 to 1 each way.
  void SetViewport(const Bounds& viewport) { Viewport = viewport; }
  void SetViewport(Float64 left, Float64 right, Float64 bottom, Float64 top)
  {
    Viewport = Bounds(left, right, bottom, top, 0, 0);
  }

  /// Shifts the picture, by halves of the viewport before the zoom.
  void Pan(Float64 right, Float64 up) { Shift += Vec2f_64(right, up); }
  void Pan(const Vec2f_64& shift) { Shift += shift; }
  const Vec2f_64& GetPan() const { return Shift; }

  /// Magnifies about the middle, by 4 to the power `amount`. GetZoom is the product of those factors.
  void Zoom(Float64 amount);
  Float32 GetZoom() const { return static_cast<Float32>(Magnification); }

  /// Takes the camera to its right, round the point that it looks at.
  void Azimuth(Float64 degrees);
  /// Takes the camera up, round the point that it looks at.
  void Elevation(Float64 degrees);
  /// Turns the picture anticlockwise.
  void Roll(Float64 degrees);
  /// Divides the camera's distance from the point that it looks at by `factor`. Throws ErrorBadValue unless
  /// that is finite and above 0.
  void Dolly(Float64 factor);
  /// Turns the scene as a drag on a ball that fills the viewport would, whose edges are at -1 and 1.
  void TrackballRotate(Float64 startX, Float64 startY, Float64 endX, Float64 endY);

  /// Keeps the direction and the mode, and moves to where the box is seen whole, with `padding` as a share of
  /// its size on each side. It undoes Pan, Zoom and SetClippingRange. An empty box changes nothing.
  void ResetToBounds(const Bounds& bounds, Float64 padding = 0);

private:
  Camera& In3D()
  {
    Kind = Mode::ThreeD;
    return *this;
  }

  Mode Kind = Mode::ThreeD;
  Vec3f_64 Position{ 0, 0, 1 };
  Vec3f_64 LookAt{ 0, 0, 0 };
  Vec3f_64 ViewUp{ 0, 1, 0 };
  Float64 FieldOfView = 60;
  std::optional<Float64> ParallelScale;
  std::optional<Range> Clipping;
  Bounds ViewRange{ -1, 1, -1, 1, 0, 0 };
  Bounds Viewport{ -1, 1, -1, 1, 0, 0 };
  Vec2f_64 Shift{ 0, 0 };
  Float64 Magnification = 1;
};

} // namespace vtkmlike::rendering
