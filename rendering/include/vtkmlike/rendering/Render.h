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
  /// The edges of the cells that Surface draws.
  Wireframe,
  /// A ball at each point.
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
  /// Equal steps of value are equal steps through the table.
  Linear,
  /// Equal ratios are equal steps through the table. Values that are not above 0 count as below the range.
  Logarithmic,
  /// Each whole number has its own colour, which is the same in every picture.
  Categories
};

/// How one data set looks. Whatever is left out is chosen to suit it.
struct Look
{
  /// What is drawn. By default, the surface.
  Style As = Style::Surface;

  /// The field that colours it, or "" for none. By default the active scalars, or else the only field.
  std::optional<std::string> Field{};
  /// Whether `Field` belongs to the points or the cells. By default either will do.
  cont::Field::Association Association = cont::Field::Association::Any;
  /// The component that colours it. By default a field of several components gives its magnitude.
  std::optional<IdComponent> Component{};
  /// One colour, in place of a field's. A volume's field still gives its opacity.
  std::optional<Color> Plain{};

  /// The colour table, which is spread over `Values`. By default, the preset Sequential. Layers with the same
  /// title, scale, range and colours share one range and one legend.
  std::optional<cont::ColorTable> Colors{};
  /// The values at the ends of the table. By default, the least and the greatest that are drawn.
  Range Values{};
  /// How values become colours. By default, Automatic.
  ColorScale Scale = ColorScale::Automatic;
  /// The label in the legend. By default the field's name; a layer in one colour is listed only if it has a
  /// title.
  std::optional<std::string> Title{};

  /// Opacities from 0 to 1. One number multiplies the table's opacity. Several replace it, and are spread
  /// evenly over the range. By default a surface has the table's, and a volume gets opacities that suit its
  /// values if the table has none.
  std::vector<Float64> Opacity{};
  /// The field's value for each of `Opacity`, in ascending order, in place of the even spread.
  std::vector<Float64> OpacityAt{};
  /// Whether a surface shows its cells' edges. By default it does not.
  bool Edges = false;
  /// Whether it is lit. By default it is, except for wireframes, outlines, and faces in a picture where
  /// everything lies in one plane.
  std::optional<bool> Shading{};
  /// The width of lines and dots, in pixels. By default 1/240 of the picture's shorter side, and less for
  /// edges and outlines.
  std::optional<Float64> LineWidth{};
  /// A volume's step along a ray, in the data's units. By default half a cell, or less in a small grid; with
  /// one sample a pixel, twice that.
  std::optional<Float64> SampleDistance{};
};

/// One data set in a picture.
struct Layer
{
  /// The data, whose arrays are shared and not copied.
  cont::DataSet Data;
  /// How they look.
  Look Shown{};
};

/// How a whole picture looks.
struct RenderOptions
{
  /// The width and the height in pixels, each from 1 to 16,384. By default, 1600 x 1200.
  Id2 Size{ 1600, 1200 };
  /// The direction from the data towards the eye. By default, data in one plane are seen face on, and others
  /// obliquely.
  std::optional<Vec3f_64> View{};
  /// The direction that points up in the picture. By default z, or y when looking along z.
  std::optional<Vec3f_64> Up{};
  /// The magnification. At 1, the default, the data fill the picture.
  Float64 Zoom = 1;
  /// Chooses perspective, with this angle from 1 to 170 degrees. By default the projection is parallel.
  std::optional<Float64> FieldOfView{};
  /// A camera to use in place of `View`, `Up`, `Zoom` and `FieldOfView`.
  std::optional<rendering::Camera> Camera{};

  /// The colour behind everything, which may be transparent. By default, white. Labels are black or white,
  /// whichever stands out against it.
  Color Background = Color::white;
  /// Whether colour bars and keys are drawn. By default they are.
  bool Legend = true;
  /// Whether three arrows in the corner show the axes. By default they do.
  bool Axes = true;
  /// Whether the box round all the data is drawn. By default it is not.
  bool Outline = false;
  /// Whether that box is drawn with numbers along its edges, in place of the arrows. By default it is not.
  bool Ticks = false;
  /// A line of text at the top. By default, none.
  std::string Caption{};

  /// The samples in each pixel, which smooth the edges: 1, 4, 9 or 16. By default 9, or 4 in a picture of
  /// more than 4.2 million pixels.
  std::optional<IdComponent> SamplesPerPixel{};
  /// Whether hollows are darker. By default they are.
  bool AmbientOcclusion = true;
};

/// The image that Render gives, with the camera and the ranges that it chose.
struct Picture : Image
{
  /// The camera. Give it as RenderOptions::Camera to see other data in the same way.
  rendering::Camera Camera{};
  /// The unit vector from the data towards the eye.
  Vec3f_64 View{ 0, 0, 1 };
  /// The unit vector that points up in the picture.
  Vec3f_64 Up{ 0, 1, 0 };
  /// For each layer, the values at the ends of its colours. It is empty for one without a field.
  std::vector<Range> Ranges{};
  /// Whether there was nothing to draw, so that it shows only the background.
  bool IsEmpty = false;
  /// Messages for the user, such as about letters that the font lacks.
  std::vector<std::string> Warnings{};
};

/// Gives RenderSeries the layers of one frame.
using FrameSource = std::function<std::vector<Layer>(Id frame)>;
/// Takes the picture of one frame from RenderSeries.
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

/// Draws `count` frames with one camera and the same colours, which suit them all. If there are several,
/// `source` is asked for each twice, so only one need be in memory. All must have the same number of layers.
inline void RenderSeries(Id count,
                         const FrameSource& source,
                         const FrameSink& sink,
                         const RenderOptions& options = {})
{
  internal::Peers alone;
  internal::RenderFrames(internal::GetCallersDevice(), count, source, sink, options, alone);
}

/// Draws data sets in one picture, and chooses the camera, the colours and the legends for them.
///
/// It runs on the caller's default device, which may be CUDA in any source file. Every device gives the same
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
