#pragma once

#include <vtkmlike/Bounds.h>

#include <optional>

namespace vtkmlike::rendering
{

/// Where a picture is taken from. It starts at (0, 0, 1), looks at the origin with y up, and sees 60 degrees.
/// Angles are in degrees. Drawing throws ErrorBadValue, naming the setting, if the camera cannot see.
class VTKMLIKE_EXPORT Camera
{
public:
  /// In two dimensions it looks down the z axis, and stretches a rectangle of x and y over its viewport.
  enum class Mode
  {
    TwoD,
    ThreeD
  };

  Mode GetMode() const { return Kind; }
  void SetMode(Mode mode) { Kind = mode; }
  void SetModeTo2D() { Kind = Mode::TwoD; }
  void SetModeTo3D() { Kind = Mode::ThreeD; }

  /// Each of these setters also chooses three dimensions.
  const Vec3f_64& GetPosition() const { return Position; }
  const Vec3f_64& GetLookAt() const { return LookAt; }
  const Vec3f_64& GetViewUp() const { return ViewUp; }
  void SetPosition(const Vec3f_64& position) { In3D().Position = position; }
  void SetLookAt(const Vec3f_64& point) { In3D().LookAt = point; }
  void SetViewUp(const Vec3f_64& up) { In3D().ViewUp = up; }

  /// From the bottom of the picture to its top. Setting it chooses perspective.
  Float32 GetFieldOfView() const { return static_cast<Float32>(FieldOfView); }
  void SetFieldOfView(Float64 degrees)
  {
    In3D().FieldOfView = degrees;
    ParallelScale.reset();
  }

  /// Half the picture's height, in the data's units. Setting it chooses a parallel projection.
  const std::optional<Float64>& GetParallelScale() const { return ParallelScale; }
  void SetParallelScale(Float64 halfHeight) { In3D().ParallelScale = halfHeight; }

  /// The distances ahead between which things are drawn. Unless it is set, it runs from a thousandth to a
  /// thousand times the distance to the point that is looked at. It is not used in two dimensions.
  Range GetClippingRange() const;
  void SetClippingRange(const Range& range) { Clipping = range; }
  void SetClippingRange(Float64 nearest, Float64 farthest) { Clipping = Range(nearest, farthest); }

  /// What is seen in two dimensions. Setting it chooses those. Things are drawn up to a thousand times its
  /// size from the middle of its z.
  const Bounds& GetViewRange2D() const { return ViewRange; }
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

  /// The part of the canvas that is drawn on, where all of it runs from -1 to 1.
  const Bounds& GetViewport() const { return Viewport; }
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

  /// The first two take the camera round the point that it looks at: to its right, and up. Roll turns the
  /// picture anticlockwise.
  void Azimuth(Float64 degrees);
  void Elevation(Float64 degrees);
  void Roll(Float64 degrees);
  /// Divides its distance from that point by `factor`.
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
