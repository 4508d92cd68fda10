#pragma once

#include "../scene/Survey.h"

#include <vtkmlike/rendering/Render.h>

namespace vtkmlike::rendering::internal
{

/// Points that a picture should show.
struct Cloud
{
  UnknownArrayHandle Points;
  Omissions Omitted;
};

/// Chooses a camera that shows all the points of all frames and ranks. Each frame is seen once.
class Framing
{
public:
  /// Throws ErrorBadValue if one of the options for the camera makes no sense.
  Framing(const RenderOptions& options, Peers& peers);

  void Include(const std::vector<Cloud>& clouds);

  const Bounds& GetBox() const { return Box; }
  /// Whether the points lie in one plane.
  bool IsPlanar() const { return Plane.has_value(); }
  /// It fits them, and their box if that is drawn, into the x and y of `room`, in pixels.
  Camera MakeCamera(const Bounds& room) const;

private:
  Extent Survey(const std::vector<Cloud>& clouds, const Frame& frame) const;
  Frame Face(const Vec3f_64& view) const;
  std::optional<Vec3f_64> FindPlane(const std::vector<Cloud>& clouds) const;

  const RenderOptions& Options;
  Peers& Others;
  Bounds Box;
  /// It brings the first frame into a cube of side 2, where products neither overflow nor vanish.
  Frame Scaled;
  std::optional<Vec3f_64> Plane;
  /// The points' extents as they are seen facing the plane, and from the side that is given or the usual one.
  Bounds FaceOn;
  Bounds Sideways;
};

} // namespace vtkmlike::rendering::internal
