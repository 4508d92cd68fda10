#pragma once

#include "Image.h"
#include "Scene.h"

namespace vtkmlike::cli::render
{

/// A picture, and what was chosen for it.
struct Rendering
{
  Image Picture;
  Vec3f_64 View;
  Vec3f_64 Up;
  /// The values at the ends of the colour map. Empty if there is none.
  Range Colored;
};

/// Frames the scene, draws it, and adds the legend and the axes.
Rendering Render(const Scene& scene, const Settings& settings);

} // namespace vtkmlike::cli::render
