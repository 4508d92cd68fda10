#pragma once

#include <vtkmlike/rendering/View.h>

namespace vtkmlike::rendering
{

/// A view whose own camera looks down the z axis at all of the scene, in perspective.
class View3D : public View
{
public:
  /// With a camera that shows all of the scene, and leaves room for the labels.
  template <typename = cont::internal::ThisBuild>
  View3D(const Scene& scene,
         const Mapper& mapper,
         const Canvas& canvas,
         const Color& background = Color::black,
         const Color& foreground = Color::white)
    : View(scene,
           mapper,
           canvas,
           Frame(scene.GetSpatialBounds(), canvas, Camera::Mode::ThreeD),
           background,
           foreground)
  {
  }

  View3D(const Scene& scene,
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
