#pragma once

#include <vtkmlike/rendering/Scene.h>
#include <vtkmlike/rendering/TextAnnotation.h>

#include <functional>

namespace vtkmlike::rendering
{

/// Draws a scene on a canvas with one mapper and a camera, and adds labels. Make one as a View3D or a View2D.
class VTKMLIKE_EXPORT View
{
public:
  virtual ~View() = default;

  /// The scene, which is shared with the one that the view was given.
  Scene& GetScene() { return Actors; }
  const Scene& GetScene() const { return Actors; }
  void SetScene(const Scene& scene) { Actors = scene; }
  Mapper& GetMapper() { return Drawer; }
  const Mapper& GetMapper() const { return Drawer; }
  /// The canvas, which is shared with the one that the view was given.
  Canvas& GetCanvas() { return Target; }
  const Canvas& GetCanvas() const { return Target; }
  Camera& GetCamera() { return Eye; }
  const Camera& GetCamera() const { return Eye; }
  void SetCamera(const Camera& camera) { Eye = camera; }

  const Color& GetBackgroundColor() const { return Target.GetBackgroundColor(); }
  void SetBackgroundColor(const Color& color) { Target.SetBackgroundColor(color); }
  void SetForegroundColor(const Color& color) { Target.SetForegroundColor(color); }

  /// Whether anything is drawn but the actors: the box, a colour bar for the first actor that has a table,
  /// and the annotations that were added. By default they are drawn.
  void SetRenderAnnotationsEnabled(bool value) { IsAnnotated = value; }
  bool GetRenderAnnotationsEnabled() const { return IsAnnotated; }
  /// Whether the annotations include the box round the scene, with its scale. By default they do.
  void SetWorldAnnotationsEnabled(bool value) { HasBox = value; }
  bool GetWorldAnnotationsEnabled() const { return HasBox; }

  /// Adds a line of text, which Paint draws over the scene.
  void AddTextAnnotation(std::unique_ptr<TextAnnotation> text) { Texts.push_back(std::move(text)); }
  void ClearTextAnnotations() { Texts.clear(); }
  /// Adds a function that Paint calls last, such as to draw on the canvas.
  void AddAdditionalAnnotation(const std::function<void()>& draw) { Others.push_back(draw); }
  void ClearAdditionalAnnotations() { Others.clear(); }

  /// Clears the canvas, and draws the scene and the annotations.
  VTKMLIKE_PER_BUILD void Paint() { Paint(internal::GetCallersDevice()); }
  /// Writes the canvas, as Image::SaveAs does. Call Paint first.
  VTKMLIKE_PER_BUILD void SaveAs(const std::string& path) const { Target.SaveAs(path); }

protected:
  View(const Scene& scene,
       const Mapper& mapper,
       const Canvas& canvas,
       const Camera& camera,
       const Color& background,
       const Color& foreground);

  /// A camera that shows all of the scene, and leaves room for the labels.
  static Camera Frame(const Bounds& scene, const Canvas& canvas, Camera::Mode mode);

private:
  void Paint(cont::DeviceAdapterId device);

  Scene Actors;
  Mapper Drawer;
  Canvas Target;
  Camera Eye;
  bool IsAnnotated = true;
  bool HasBox = true;
  std::vector<std::shared_ptr<const TextAnnotation>> Texts;
  std::vector<std::function<void()>> Others;
};

} // namespace vtkmlike::rendering
