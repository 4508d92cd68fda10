#include "../Figures.h"
#include "../Scope.h"
#include "../draw/Finish.h"
#include "../label/Font.h"
#include "Scheme.h"

namespace vtkmlike::rendering::internal
{
namespace
{

/// The pictures of one series.
class Series
{
public:
  Series(const RenderOptions& options, Peers& peers)
    : Options(options)
    , Others(peers)
    , Ink(ChooseInk(options.Background))
    , Target(options.Size[0], options.Size[1])
    , Frames(options, peers)
  {
    Target.SetSamplesPerPixel(
      options.SamplesPerPixel.value_or(ReduceProduct(options.Size) <= 4'200'000 ? 9 : 4));
    Target.SetAmbientOcclusion(options.AmbientOcclusion);
    Target.SetBackgroundColor(options.Background);
  }

  std::vector<Sketch> Prepare(const std::vector<Layer>& layers) const
  {
    std::vector<Sketch> sketches;
    sketches.reserve(layers.size());
    for (const Layer& layer : layers)
    {
      sketches.emplace_back(layer, Options, Others);
    }
    return sketches;
  }

  void Survey(const std::vector<Sketch>& sketches)
  {
    std::vector<Cloud> clouds;
    for (const Sketch& sketch : sketches)
    {
      sketch.ListPoints(clouds);
    }
    Frames.Include(clouds);
    Colors.Include(sketches);
  }

  /// Makes the choices that all frames share.
  void Settle()
  {
    Colors.Settle(Ink);
    Common.Camera = Frames.MakeCamera(FindRoom());
    const Projection projection = Project(Common.Camera, Target);
    Common.View = -projection.ToView.Axes[2];
    Common.Up = Normal(projection.ToView.Axes[1]);
    Common.Ranges = Colors.GetRanges();
    Common.IsEmpty = !Frames.GetBox().IsNonEmpty();
    std::vector<std::string> texts = Options.Legend ? Colors.GetTitles() : std::vector<std::string>();
    texts.push_back(Options.Caption);
    for (const std::string& text : texts)
    {
      if (!CanDrawText(text))
      {
        Common.Warnings.push_back("The font lacks letters of \"" + text + "\".");
      }
    }
  }

  Picture Paint(const std::vector<Sketch>& sketches)
  {
    if (sketches.size() != Colors.CountLayers())
    {
      throw cont::ErrorBadValue("A frame had another number of layers when it was asked for again.");
    }
    const Projection projection = Project(Common.Camera, Target);
    Target.Clear();
    PutBackgroundBehind(Target);
    Draw(ListFigures(sketches), projection, Target, Others);
    Label(projection).LayOver(Target);
    Picture picture = Common;
    static_cast<Image&>(picture) = ToImage(Target);
    return picture;
  }

private:
  bool HasBox() const { return (Options.Outline || Options.Ticks) && Frames.GetBox().IsNonEmpty(); }

  /// What the labels leave for the data, in pixels.
  Bounds FindRoom() const
  {
    const Vec2f_64 scales = Options.Ticks && HasBox() ? FindScaleRoom(Frames.GetBox()) : Vec2f_64(Margin);
    const Float64 left = Max(Options.Axes && !Options.Ticks ? AxesRoom : Margin, scales[0]);
    Float64 right = Options.Legend && !Colors.GetLegends().empty()
      ? Max(Margin, Options.Ticks ? 0.7 * scales[0] : 0)
      : left;
    for (const Legend& legend : Colors.GetLegends())
    {
      right += Options.Legend ? legend.GetWidth() : 0;
    }
    const Vec2f_64 size = Options.Size;
    const Float64 unit = FindUnit(Options.Size);
    return { Min(left * unit, size[0] / 3),
             Max(size[0] - right * unit, size[0] / 2),
             scales[1] * unit,
             size[1] - (Options.Caption.empty() ? Margin : CaptionRoom) * unit,
             0,
             0 };
  }

  std::vector<Figure> ListFigures(const std::vector<Sketch>& sketches)
  {
    std::vector<Figure> figures;
    for (std::size_t index = 0; index < sketches.size(); ++index)
    {
      const Sketch& sketch = sketches[index];
      const Look& look = sketch.Shown;
      Figure figure = sketch.Body;
      figure.Colors = Colors.GetColoring(index, sketch, Others);
      figure.AreFacesLit = look.Shading.value_or(!Frames.IsPlanar());
      figure.AreTubesLit = look.Shading.value_or(look.As != Style::Wireframe && look.As != Style::Outline);
      figures.push_back(figure);
      if (look.Edges)
      {
        figures.push_back(MakeLines(sketch.Edges, Color::gray10));
      }
    }
    if (HasBox())
    {
      figures.push_back(
        MakeLines(std::vector(1, MakeOutline(Frames.GetBox(), FindRuleWidth(Options.Size))), Ink));
    }
    return figures;
  }

  /// Where the data may reach under the legends, as when zoomed in, this fades them so that those can be
  /// read.
  void FadeUnderLegends(Overlay& overlay, const Projection& projection) const
  {
    auto left = static_cast<Float64>(Options.Size[0]);
    for (const Legend& legend : Colors.GetLegends())
    {
      left -= legend.GetWidth() * FindUnit(Options.Size);
    }
    bool mayReach = false;
    for (int corner = 0; corner < 8; ++corner)
    {
      mayReach = mayReach || !(projection.ToPixels(CornerOf(Frames.GetBox(), corner))[0] < left);
    }
    if (mayReach && !Colors.GetLegends().empty() && (Options.Camera || Options.Zoom > 1))
    {
      Color veil = Options.Background;
      veil.Components[3] = veil.Components[3] == 1 ? 0.8F : 0;
      overlay.Fill({ static_cast<Id>(left - Margin / 3 * FindUnit(Options.Size)), 0 }, Options.Size, veil);
    }
  }

  Overlay Label(const Projection& projection) const
  {
    Overlay overlay(Options.Size);
    if (Options.Legend)
    {
      FadeUnderLegends(overlay, projection);
      DrawLegends(overlay, Colors.GetLegends(), Ink);
    }
    if (Options.Ticks && HasBox())
    {
      DrawScales(overlay, projection, Frames.GetBox(), Ink);
    }
    else if (Options.Axes && !Common.IsEmpty)
    {
      DrawAxes(overlay, projection, Ink);
    }
    const Vec2f_64 size = Options.Size;
    const Float64 unit = FindUnit(Options.Size);
    overlay.Write(Options.Caption, { size[0] / 2, size[1] - CaptionRoom / 2 * unit }, { 0, 0 },
                  Min(1.1 * TitleSize * unit, 0.94 * size[0] / Max(MeasureText(Options.Caption), 1.0)), Ink);
    return overlay;
  }

  const RenderOptions& Options;
  Peers& Others;
  Color Ink;
  Canvas Target;
  Framing Frames;
  Scheme Colors;
  /// All but the image.
  Picture Common;
};

} // namespace

void RenderFrames(cont::DeviceAdapterId device,
                  Id count,
                  const FrameSource& source,
                  const FrameSink& sink,
                  const RenderOptions& options,
                  Peers& peers)
{
  Require(count >= 0, "The number of frames", static_cast<Float64>(count), "at least 0");
  Series series(options, peers);
  // The caller's functions run outside the scopes, on its own default device.
  const auto prepare = [&](Id frame)
  {
    peers.Meet();
    const std::vector<Layer> layers = source(frame);
    const Scope scope(device, "rendering::Render: shapes");
    return series.Prepare(layers);
  };
  std::vector<Sketch> sketches;
  for (Id frame = 0; frame < count; ++frame)
  {
    sketches.clear();
    sketches = prepare(frame);
    const Scope scope(device, "rendering::Render: framing");
    series.Survey(sketches);
  }
  series.Settle();
  for (Id frame = 0; frame < count; ++frame)
  {
    if (count > 1)
    {
      sketches.clear();
      sketches = prepare(frame);
    }
    Picture picture;
    {
      const Scope scope(device, "rendering::Render: drawing");
      picture = series.Paint(sketches);
    }
    peers.Meet();
    sink(frame, picture);
  }
}

} // namespace vtkmlike::rendering::internal
