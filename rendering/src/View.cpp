#include "Figures.h"
#include "Scope.h"
#include "draw/Finish.h"
#include "label/Annotations.h"

#include <vtkmlike/rendering/View.h>

namespace vtkmlike::rendering
{
namespace
{

/// What a colour bar with ordinary labels takes, in units.
constexpr Float64 BarRoom = 290;

/// The rectangle that a camera in two dimensions sees, after its pan and zoom.
Bounds FindSeenRectangle(const Camera& camera)
{
  const Bounds& range = camera.GetViewRange2D();
  const Vec2f_64 half(range.X.Length() / 2, range.Y.Length() / 2);
  const Vec2f_64 centre = Vec2f_64(range.X.Center(), range.Y.Center()) - camera.GetPan() * half;
  const Vec2f_64 seen = half / static_cast<Float64>(camera.GetZoom());
  const Float64 z = range.Z.IsNonEmpty() ? range.Z.Center() : 0;
  return { centre[0] - seen[0], centre[0] + seen[0], centre[1] - seen[1], centre[1] + seen[1], z, z };
}

} // namespace

View::View(const Scene& scene,
           const Mapper& mapper,
           const Canvas& canvas,
           const Camera& camera,
           const Color& background,
           const Color& foreground)
  : Actors(scene)
  , Drawer(mapper)
  , Target(canvas)
  , Eye(camera)
{
  SetBackgroundColor(background);
  SetForegroundColor(foreground);
}

Camera View::Frame(const Bounds& scene, const Canvas& canvas, Camera::Mode mode)
{
  const Id2 size(canvas.GetWidth(), canvas.GetHeight());
  const Vec2f_64 unit = 2 * internal::FindUnit(size) / Vec2f_64(size);
  const Vec2f_64 room = scene.IsNonEmpty() ? Min(internal::FindScaleRoom(scene), Vec2f_64(400)) : Vec2f_64(0);
  Camera camera;
  camera.ResetToBounds(scene);
  camera.SetMode(mode);
  if (mode == Camera::Mode::TwoD)
  {
    camera.SetViewport(room[0] * unit[0] - 1, 1 - BarRoom * unit[0], room[1] * unit[1] - 1,
                       1 - internal::Margin * unit[1]);
  }
  else
  {
    // The sphere round the scene fits the height, and must also fit beside the colour bar.
    const Float64 zoom =
      Min(static_cast<Float64>(size[0]) / static_cast<Float64>(size[1]) * (1 - BarRoom * unit[0] / 2), 1.0);
    camera.Zoom(Log2(zoom) / 2);
    camera.Pan(-BarRoom * unit[0] / (2 * zoom), 0);
  }
  return camera;
}

void View::Paint(cont::DeviceAdapterId device)
{
  using namespace internal;
  const Scope scope(device, "View::Paint");
  const Projection projection = Project(Eye, Target);
  const Id2 size = projection.Size;
  const Color ink = Target.GetForegroundColor();
  const Float64 rule = FindRuleWidth(size);
  const bool isFlat = Eye.GetMode() == Camera::Mode::TwoD;
  std::vector<Figure> figures = MakeFigures(Actors.GetActors(), Drawer, Eye, projection);

  Overlay overlay(size);
  const Bounds box =
    !IsAnnotated || !HasBox ? Bounds() : (isFlat ? FindSeenRectangle(Eye) : Actors.GetSpatialBounds());
  if (box.IsNonEmpty())
  {
    DrawScales(overlay, projection, box, ink);
    const auto corner = [&](int number) { return projection.ToPixels(CornerOf(box, number)); };
    if (isFlat)
    {
      overlay.Stroke({ corner(0), corner(1), corner(3), corner(2), corner(0) }, rule, ink);
    }
    else
    {
      figures.push_back(MakeLines(std::vector(1, MakeOutline(box, rule)), ink));
    }
  }
  // Each of an actor's partitions has a figure.
  std::size_t first = 0;
  for (const Actor& actor : Actors.GetActors())
  {
    const Actor::State& state = actor.GetState();
    if (IsAnnotated && !state.Colors.IsPlain && !state.Parts.empty() &&
        figures[first].Colors.Values.IsNonEmpty())
    {
      Legend(state.Field, figures[first].Colors).Draw(overlay, static_cast<Float64>(size[0]), ink);
      break;
    }
    first += state.Parts.size();
  }
  for (const auto& text : Texts)
  {
    const Vec3f_64& at = text->Position;
    const Float64 radians = text->Angle * Pi() / 180;
    if (IsAnnotated)
    {
      overlay.Write(text->Text, text->IsInScene ? projection.ToPixels(at) : ToPixels({ at[0], at[1] }, size),
                    text->Anchor, text->Scale * static_cast<Float64>(size[1]) / 2, text->Ink,
                    { Cos(radians), Sin(radians) });
    }
  }

  Target.Clear();
  if (Drawer.GetCompositeBackground())
  {
    PutBackgroundBehind(Target);
  }
  Peers alone;
  Draw(figures, projection, Target, alone);
  overlay.LayOver(Target);
  for (std::size_t index = 0; IsAnnotated && index < Others.size(); ++index)
  {
    Others[index]();
  }
}

} // namespace vtkmlike::rendering
