// One call that frames, colours and labels data sets:
//
//   rendering::Render({ { surface } }).SaveAs("surface.png");
#pragma once

#include <vtkmlike/cont/DataSet.h>
#include <vtkmlike/rendering/Camera.h>
#include <vtkmlike/rendering/Canvas.h>
#include <vtkmlike/rendering/internal/Peers.h>

#include <functional>

namespace vtkmlike::rendering
{

/// What is drawn of a data set.
enum class Style
{
  /// The outer faces of solids, flat cells, lines as tubes and vertices as balls; without cells, the points.
  Surface,
  /// Solid cells, as a fog.
  Volume,
  /// The edges of what Surface draws.
  Wireframe,
  Points,
  /// The box round the data.
  Outline
};

/// How values become colours.
enum class ColorScale
{
  /// Categories for a field with the role Labels, or of integers with at most 24 different values, unless a
  /// table or a range is given. Otherwise linear.
  Automatic,
  Linear,
  /// Values that are not above 0 count as below the range.
  Logarithmic,
  /// Each whole number has its own colour, which is the same in every picture.
  Categories
};

/// How one data set looks. Whatever is left out is chosen to suit it.
struct Look
{
  Style As = Style::Surface;

  /// The field that colours it, or "" for none. By default the active scalars, or else the only field.
  std::optional<std::string> Field{};
  cont::Field::Association Association = cont::Field::Association::Any;
  /// Without it, a field of several components gives its magnitude.
  std::optional<IdComponent> Component{};
  /// One colour, in place of a field's. A volume's field still gives its opacity.
  std::optional<Color> Plain{};

  /// The table is spread over the range, which by default is that of the values that are drawn. Layers with
  /// the same title, scale and range, and without tables that differ, share one range and one legend.
  std::optional<cont::ColorTable> Colors{};
  Range Values{};
  ColorScale Scale = ColorScale::Automatic;
  /// In the legend. By default the field's name; a layer in one colour is listed only if it has a title.
  std::optional<std::string> Title{};

  /// One number multiplies the opacity. Several replace the table's, and are spread evenly over the range.
  std::vector<Float64> Opacity{};
  /// In place of that spread: the field's value for each opacity, in ascending order.
  std::vector<Float64> OpacityAt{};
  /// Whether a surface shows its cells' edges.
  bool Edges = false;
  /// By default all is lit, but for faces in a picture where everything lies in one plane.
  std::optional<bool> Shading{};
  /// Of lines and dots, in pixels.
  std::optional<Float64> LineWidth{};
  /// A volume's, as for MapperVolume.
  std::optional<Float64> SampleDistance{};
};

/// One data set in a picture.
struct Layer
{
  cont::DataSet Data;
  Look Shown{};
};

/// How a whole picture looks.
struct RenderOptions
{
  Id2 Size{ 1600, 1200 };
  /// From the data towards the eye. By default, data in one plane are seen face on, and others obliquely.
  std::optional<Vec3f_64> View{};
  /// By default z, or y when looking along z.
  std::optional<Vec3f_64> Up{};
  /// At 1, the data fill the picture.
  Float64 Zoom = 1;
  /// In degrees, for perspective. By default the projection is parallel.
  std::optional<Float64> FieldOfView{};
  /// In place of the four above.
  std::optional<rendering::Camera> Camera{};

  /// Labels are black or white, whichever stands out against it.
  Color Background = Color::white;
  bool Legend = true;
  /// Three arrows in the corner.
  bool Axes = true;
  /// The box round all that is drawn; and that with numbers along its edges.
  bool Outline = false;
  bool Ticks = false;
  /// Text at the top.
  std::string Caption{};

  /// 1, 4, 9 or 16. By default 9, or 4 in a picture of more than 4.2 million pixels.
  std::optional<IdComponent> SamplesPerPixel{};
  /// Whether hollows are darker.
  bool AmbientOcclusion = true;
};

/// An image, and what was chosen for it.
struct Picture : Image
{
  /// Give it as RenderOptions::Camera to see other data in the same way.
  rendering::Camera Camera{};
  /// Unit vectors.
  Vec3f_64 View{ 0, 0, 1 };
  Vec3f_64 Up{ 0, 1, 0 };
  /// For each layer, the values at the ends of its colours. It is empty for one without a field.
  std::vector<Range> Ranges{};
  /// Whether there was nothing to draw, so that it shows only the background.
  bool IsEmpty = false;
  /// Sentences, such as about letters that the font lacks.
  std::vector<std::string> Warnings{};
};

/// Gives one frame's layers; takes one frame's picture.
using FrameSource = std::function<std::vector<Layer>(Id frame)>;
using FrameSink = std::function<void(Id frame, const Picture& picture)>;

namespace internal
{

VTKMLIKE_EXPORT void RenderFrames(cont::DeviceAdapterId device,
                                  Id count,
                                  const FrameSource& source,
                                  const FrameSink& sink,
                                  const RenderOptions& options,
                                  Peers& peers);

} // namespace internal

inline namespace VTKMLIKE_BUILD
{

/// Draws `count` frames with one camera and the same colours, which suit them all. If there are several, each
/// is asked for twice, so only one need be in memory. They must have the same number of layers.
inline void RenderSeries(Id count,
                         const FrameSource& source,
                         const FrameSink& sink,
                         const RenderOptions& options = {})
{
  internal::Peers alone;
  internal::RenderFrames(internal::GetCallersDevice(), count, source, sink, options, alone);
}

/// Draws on the caller's default device, which may be CUDA in any source file. Every device gives the same
/// pixels. Throws ErrorBadValue, naming the setting, if one makes no sense.
inline Picture Render(const std::vector<Layer>& layers, const RenderOptions& options = {})
{
  Picture result;
  RenderSeries(
    1, [&](Id) { return layers; }, [&](Id, const Picture& picture) { result = picture; }, options);
  return result;
}

} // namespace VTKMLIKE_BUILD
} // namespace vtkmlike::rendering
