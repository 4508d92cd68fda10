#include "Framing.h"

namespace vtkmlike::rendering::internal
{
namespace
{

/// As a share of the data's size, a length that may be only rounding.
constexpr Float64 Negligible = 1e-4;
constexpr Vec3f_64 UsualView{ 0.5, -0.8, 0.42 };

void RequireDirection(const char* what, const std::optional<Vec3f_64>& direction)
{
  if (direction)
  {
    RequirePositive(what, AreFinite(*direction) ? LengthOf(*direction) : Nan64());
  }
}

/// Some direction across this one.
Vec3f_64 FindAcross(const Vec3f_64& view)
{
  return Normal(Cross(Abs(view[2]) > 0.99 ? Vec3f_64(0, 1, 0) : Vec3f_64(0, 0, 1), view));
}

} // namespace

Framing::Framing(const RenderOptions& options, Peers& peers)
  : Options(options)
  , Others(peers)
{
  RequirePositive("The zoom", options.Zoom);
  RequireDirection("The length of the direction of view", options.View);
  RequireDirection("The length of the direction for up", options.Up);
  const Float64 degrees = options.FieldOfView.value_or(1);
  Require(degrees >= 1 && degrees <= 170, "The field of view", degrees, "from 1 to 170 degrees");
}

Extent Framing::Survey(const std::vector<Cloud>& clouds, const Frame& frame) const
{
  Extent extent;
  for (const Cloud& cloud : clouds)
  {
    extent.Include(SurveyPoints(cloud.Points, cloud.Omitted, frame));
  }
  return Others.Combine(extent);
}

/// Right, up and towards the eye. If the direction for up is that of the view, MakeCamera says so.
Frame Framing::Face(const Vec3f_64& view) const
{
  Frame frame = Scaled;
  frame.Axes[2] = DirectionOf(view);
  const Vec3f_64 right = Options.Up ? Cross(DirectionOf(*Options.Up), frame.Axes[2]) : Vec3f_64(0);
  frame.Axes[0] = Magnitude(right) < Negligible ? FindAcross(frame.Axes[2]) : Normal(right);
  frame.Axes[1] = Cross(frame.Axes[2], frame.Axes[0]);
  return frame;
}

/// The only normal that a plane through the points could have. It points along +x, -y or +z, from where the
/// other two axes run to the right and up.
std::optional<Vec3f_64> Framing::FindPlane(const std::vector<Cloud>& clouds) const
{
  const Vec3f_64 size = (Box.MaxCorner() - Scaled.Origin) / Scaled.Unit * 2.0;
  for (const Vec3f_64& axis : { Vec3f_64(0, 0, 1), Vec3f_64(0, -1, 0), Vec3f_64(1, 0, 0) })
  {
    if (Abs(Dot(axis, size)) < Negligible)
    {
      return axis;
    }
  }
  // A point far out, the farthest from that, and the farthest from the line through both.
  Frame frame = Scaled;
  frame.Origin = Survey(clouds, frame).Farthest;
  const Vec3f_64 first = frame.Map(Survey(clouds, frame).Farthest);
  Frame round = frame;
  round.Axes[0] = FindAcross(Normal(first));
  round.Axes[1] = Cross(Normal(first), round.Axes[0]);
  round.Axes[2] = Vec3f_64(0);
  const Vec3f_64 across = Cross(first, frame.Map(Survey(clouds, round).Farthest));
  if (!(Magnitude(across) >= Negligible))
  {
    return std::nullopt;
  }
  return Normal(Dot(across, Vec3f_64(1, -1.1, 1.2)) < 0 ? -across : across);
}

void Framing::Include(const std::vector<Cloud>& clouds)
{
  const Bounds box = Survey(clouds, {}).Box;
  if (!box.IsNonEmpty())
  {
    return;
  }
  const bool isFirst = !Box.IsNonEmpty();
  Box.Include(box);
  if (isFirst)
  {
    const Float64 largest = FindLargest(box.MaxCorner() - box.Center());
    Scaled.Origin = box.Center();
    Scaled.Unit = largest > 0 ? largest : Max(1.0, 1e-6 * FindLargest(Scaled.Origin));
    Require(Scaled.Unit > 1e-290 && Scaled.Unit < 1e290, "The size of the data", 2 * Scaled.Unit,
            "from 1e-290 to 1e290");
    Plane = FindPlane(clouds);
  }
  if (Plane)
  {
    FaceOn.Include(Survey(clouds, Face(*Plane)).Box);
    const bool isFlat =
      FaceOn.Z.Length() < Negligible * Max(Max(FaceOn.X.Length(), FaceOn.Y.Length()) / 2, 1.0);
    Plane = isFlat ? Plane : std::nullopt;
  }
  Sideways.Include(Survey(clouds, Face(Options.View.value_or(UsualView))).Box);
}

Camera Framing::MakeCamera(const Bounds& room) const
{
  if (Options.Camera)
  {
    return *Options.Camera;
  }
  const bool isFaceOn = Plane && !Options.View;
  const Frame frame = Face(isFaceOn ? *Plane : Options.View.value_or(UsualView));
  if (Options.Up && Magnitude(Cross(DirectionOf(*Options.Up), frame.Axes[2])) < Negligible)
  {
    throw cont::ErrorBadValue(
      "The direction for up is along the line of sight. Give another, or another view.");
  }
  Bounds seen = Box.IsNonEmpty() ? (isFaceOn ? FaceOn : Sideways) : Bounds(-1, 1, -1, 1, -1, 1);
  for (int corner = 0; corner < 8 && (Options.Outline || Options.Ticks) && Box.IsNonEmpty(); ++corner)
  {
    seen.Include(frame.Map(CornerOf(Box, corner)));
  }

  // The pixels to a unit at the front of the data, where they look largest.
  const Float64 scale = Min(room.X.Length() / Max(seen.X.Length(), Negligible),
                            room.Y.Length() / Max(seen.Y.Length(), Negligible));
  const Vec2f_64 half = Vec2f_64(Options.Size) / 2.0;
  const Float64 diagonal = Max(DiagonalOf(seen), 1.0);
  const Float64 distance = Options.FieldOfView
    ? seen.Z.Length() / 2 + half[1] / scale / Tan(*Options.FieldOfView * Pi() / 360)
    : 2 * diagonal;
  const Vec3f_64 middle = seen.Center();
  const Vec3f_64 centre = frame.Origin +
    frame.Unit * (middle[0] * frame.Axes[0] + middle[1] * frame.Axes[1] + middle[2] * frame.Axes[2]);

  Camera camera;
  camera.SetLookAt(centre);
  camera.SetPosition(centre + frame.Axes[2] * (distance * frame.Unit));
  camera.SetViewUp(frame.Axes[1]);
  if (Options.FieldOfView)
  {
    camera.SetFieldOfView(ATan(Tan(*Options.FieldOfView * Pi() / 360) / Options.Zoom) * 360 / Pi());
  }
  else
  {
    camera.SetParallelScale(half[1] / (scale * Options.Zoom) * frame.Unit);
  }
  camera.Pan(Vec2f_64(room.X.Center(), room.Y.Center()) / half - 1.0);
  return camera;
}

} // namespace vtkmlike::rendering::internal
