#pragma once

#include <vtkmlike/cont/DataSet.h>
#include <vtkmlike/rendering/Camera.h>
#include <vtkmlike/rendering/Canvas.h>
#include <vtkmlike/rendering/internal/Method.h>

namespace vtkmlike::rendering
{

/// The base of the ways to draw data, such as surfaces, volumes or glyphs. The derived classes only choose
/// its settings, so a copy as a Mapper draws the same.
class VTKMLIKE_EXPORT Mapper
{
public:
  /// Whether the canvas's background is put behind what is drawn. By default it is.
  void SetCompositeBackground(bool value) { CompositesBackground = value; }
  bool GetCompositeBackground() const { return CompositesBackground; }

  /// The canvas that RenderCells draws on, which is shared and not copied. An Actor does not need it.
  void SetCanvas(const Canvas* canvas) { Target = canvas != nullptr ? std::optional(*canvas) : std::nullopt; }
  const Canvas* GetCanvas() const { return Target ? &*Target : nullptr; }
  /// Has no effect, since RenderCells takes its table as an argument. Programs from VTK-m call it.
  void SetActiveColorTable(const cont::ColorTable& /*table*/) {}

  /// Draws on the canvas of SetCanvas, with the table spread over `values`. Throws ErrorBadValue if there is
  /// no canvas.
  VTKMLIKE_PER_BUILD void RenderCells(const cont::UnknownCellSet& cells,
                                      const cont::CoordinateSystem& coordinates,
                                      const cont::Field& field,
                                      const cont::ColorTable& table,
                                      const Camera& camera,
                                      const Range& values) const
  {
    RenderCells(internal::GetCallersDevice(), cells, coordinates, field, table, camera, values);
  }

  /// For the library's use.
  const internal::Method& GetMethod() const { return How; }

protected:
  explicit Mapper(const internal::Method& method)
    : How(method)
  {
  }

  internal::Method How;

private:
  void RenderCells(cont::DeviceAdapterId device,
                   const cont::UnknownCellSet& cells,
                   const cont::CoordinateSystem& coordinates,
                   const cont::Field& field,
                   const cont::ColorTable& table,
                   const Camera& camera,
                   const Range& values) const;

  bool CompositesBackground = true;
  std::optional<Canvas> Target;
};

} // namespace vtkmlike::rendering
