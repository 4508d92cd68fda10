#pragma once

#include <vtkmlike/rendering/View.h>

namespace vtkmlike::rendering
{

/// A view whose own camera looks at x and y in two dimensions, inside a frame with a scale.
class View2D : public View
{
public:
  /// With a camera that shows all of the scene, and leaves room for the labels.
  template <typename = cont::internal::ThisBuild>
  View2D(const Scene& scene,
         const Mapper& mapper,
         const Canvas& canvas,
         const Color& background = Color::black,
         const Color& foreground = Color::white)
    : View(scene,
           mapper,
           canvas,
           Frame(scene.GetSpatialBounds(), canvas, Camera::Mode::TwoD),
           background,
           foreground)
  {
  }

  View2D(const Scene& scene,
         const Mapper& mapper,
         const Canvas& canvas,
         const Camera& camera,
         const Color& background = Color::black,
         const Color& foreground = Color::white)
    : View(scene, mapper, canvas, camera, background, foreground)
  {
  }
};

} // namespace vtkmlike::rendering
