#include "Scheme.h"

namespace vtkmlike::rendering::internal
{
namespace
{

/// For layers without a field, in turn.
constexpr UInt32 PlainColors[] = { 0x84ACD6, 0xE8A25C, 0x8CC084, 0xD67C7C, 0xAC94CC, 0xD6C86C };

Coloring::Kind ChooseScale(const Look& look, const Tally& values)
{
  const Range& drawn = values.Drawn.Values;
  if (values.Fields == 0)
  {
    return Coloring::Plain;
  }
  if (values.Categorical == values.Fields && (values.Shown.AreFew() || look.Scale == ColorScale::Categories))
  {
    return Coloring::Categories;
  }
  // A field that nobody asked for shows nothing if it varies only by rounding, as a contour's own does.
  const bool isAsked = look.Field || look.Component || look.Colors || look.Values.IsNonEmpty() ||
    look.Scale != ColorScale::Automatic || look.As == Style::Volume;
  if (!isAsked && !(drawn.Length() > 1e-6 * Max(Abs(drawn.Min), Abs(drawn.Max))))
  {
    return Coloring::Plain;
  }
  return look.Scale == ColorScale::Logarithmic ? Coloring::Logarithmic : Coloring::Linear;
}

bool AreSameColors(const std::optional<cont::ColorTable>& a, const std::optional<cont::ColorTable>& b)
{
  bool areSame = a.has_value() == b.has_value();
  for (int step = 0; areSame && a && step <= 64; ++step)
  {
    const Vec4f_32 gap =
      Coloring{ .Table = *a }.GetColorAt(step / 64.0) - Coloring{ .Table = *b }.GetColorAt(step / 64.0);
    areSame = gap[0] == 0 && gap[1] == 0 && gap[2] == 0;
  }
  return areSame;
}

/// The opacity at a share of the way through the range.
Float64 FindOpacity(const Coloring& colors, const Look& look, Float64 share)
{
  const Range& ends = colors.Values;
  const Float64 value = colors.Scale == Coloring::Logarithmic ? Exp(Lerp(Log(ends.Min), Log(ends.Max), share))
                                                              : Lerp(ends.Min, ends.Max, share);
  const std::vector<Float64>& at = look.OpacityAt;
  const auto above =
    static_cast<std::size_t>(std::upper_bound(at.begin() + 1, at.end() - 1, value) - at.begin());
  return Lerp(look.Opacity[above - 1], look.Opacity[above],
              Clamp((value - at[above - 1]) / (at[above] - at[above - 1]), 0.0, 1.0));
}

void SetOpacities(Coloring& colors, const Look& look)
{
  if (look.Opacity.size() < 2 || colors.Scale == Coloring::Plain)
  {
    colors.Opacity = look.Opacity.empty() ? 1 : std::ranges::max(look.Opacity);
    return;
  }
  colors.Table = colors.Table.MakeDeepCopy();
  colors.Table.RescaleToRange(Range(0, 1));
  std::vector<Float64> points;
  const std::size_t count = look.OpacityAt.empty() ? look.Opacity.size() : Tones::Steps;
  for (std::size_t i = 0; i < count; ++i)
  {
    const Float64 share = static_cast<Float64>(i) / static_cast<Float64>(count - 1);
    points.insert(
      points.end(),
      { share, look.OpacityAt.empty() ? look.Opacity[i] : Clamp(FindOpacity(colors, look, share), 0.0, 1.0),
        0.5, 0 });
  }
  colors.Table.FillOpacityTableFromDataPointer(static_cast<Int32>(points.size()), points.data());
}

} // namespace

void Scheme::Include(const std::vector<Sketch>& sketches)
{
  if (Frames++ > 0 && sketches.size() != Layers.size())
  {
    throw cont::ErrorBadValue("A frame has " + std::to_string(sketches.size()) +
                              " layers, but the first has " + std::to_string(Layers.size()) + ".");
  }
  Layers.resize(sketches.size());
  for (std::size_t index = 0; index < sketches.size(); ++index)
  {
    LayerScheme& layer = Layers[index];
    if (layer.Values.Fields == 0)
    {
      layer.Shown = sketches[index].Shown;
      layer.Title = sketches[index].Title;
    }
    layer.Values.Include(sketches[index].Values);
  }
}

bool Scheme::AreAlike(const LayerScheme& a, const LayerScheme& b)
{
  return a.Values.Fields > 0 && b.Values.Fields > 0 && a.Title == b.Title && a.Shown.Scale == b.Shown.Scale &&
    a.Shown.Values == b.Shown.Values && !a.Shown.Plain && !b.Shown.Plain &&
    AreSameColors(a.Shown.Colors, b.Shown.Colors);
}

void Scheme::MapField(LayerScheme& layer, const Tally& shared)
{
  const Look& look = layer.Shown;
  Coloring& colors = layer.Colors;
  colors.Table =
    look.Plain ? Coloring::Of(*look.Plain).Table : look.Colors.value_or(cont::ColorTable::Preset::Sequential);
  colors.Values = look.Values.IsNonEmpty() ? look.Values : shared.Drawn.Values;
  if (look.Values.IsNonEmpty())
  {
    Require(IsFinite(look.Values.Center()), "The middle of the range of values", look.Values.Center(),
            "finite");
  }
  if (colors.Scale == Coloring::Logarithmic && colors.Values.IsNonEmpty())
  {
    colors.Values.Min =
      look.Values.IsNonEmpty() ? look.Values.Min : Min(shared.Drawn.LeastPositive, colors.Values.Max);
    Require(colors.Values.Min > 0,
            look.Values.IsNonEmpty() ? "The low end of the range" : "The greatest value", colors.Values.Min,
            "above 0 for logarithmic colours");
  }
  layer.NeedsOpacity = look.As == Style::Volume && look.Opacity.size() < 2 && !colors.Table.HasOpacity();
}

void Scheme::AddLegend(const LayerScheme& layer, const Tally& shared)
{
  Titles.push_back(layer.Title);
  if (layer.Colors.Scale != Coloring::Categories)
  {
    Legends.emplace_back(layer.Title, layer.Colors);
    return;
  }
  std::vector<Legend::Entry> entries;
  for (Int32 at = 0; shared.Shown.AreFew() && at < shared.Shown.Count; ++at)
  {
    if (shared.Shown.Values[at] != 0 || !layer.NeedsOpacity || shared.Shown.Count == 1)
    {
      entries.push_back({ GetCategoryColor(shared.Shown.Values[at]), ToText(shared.Shown.Values[at], 15) });
    }
  }
  if (!entries.empty())
  {
    Legends.emplace_back(layer.Title, entries);
  }
}

void Scheme::Settle(const Color& ink)
{
  std::vector<Legend::Entry> named;
  std::size_t plain = 0;
  for (LayerScheme& layer : Layers)
  {
    const Look& look = layer.Shown;
    Tally shared = layer.Values;
    bool isFirst = true;
    for (const LayerScheme& other : Layers)
    {
      if (&other != &layer && AreAlike(layer, other))
      {
        shared.Include(other.Values);
        isFirst = isFirst && (&other > &layer || other.Colors.Scale == Coloring::Plain);
      }
    }
    layer.Colors.Scale = ChooseScale(look, shared);
    const bool isPlain = layer.Colors.Scale == Coloring::Plain;
    Color color = look.Plain.value_or(ink);
    if (isPlain && !look.Plain && look.As != Style::Outline && look.As != Style::Wireframe)
    {
      color = Color::FromHex(PlainColors[plain++ % std::size(PlainColors)]);
    }
    if (isPlain)
    {
      layer.Colors = Coloring::Of(color);
    }
    else
    {
      MapField(layer, shared);
    }
    SetOpacities(layer.Colors, look);
    if ((isPlain || look.Plain) && !look.Title.value_or("").empty())
    {
      named.push_back({ color, *look.Title });
      Titles.push_back(*look.Title);
    }
    else if (isFirst && !look.Plain && layer.Colors.Values.IsNonEmpty())
    {
      AddLegend(layer, shared);
    }
  }
  if (!named.empty())
  {
    Legends.emplace_back("", named);
  }
}

Coloring Scheme::GetColoring(std::size_t index, const Sketch& sketch, Peers& peers)
{
  LayerScheme& layer = Layers[index];
  if (layer.NeedsOpacity && sketch.Body.Volume)
  {
    const Grid& grid = *sketch.Body.Volume;
    const bool isLinear = layer.Colors.Scale != Coloring::Logarithmic;
    const Spread spread =
      peers.Combine(isLinear || !grid.Values.IsValid() ? SurveyValues(grid.Values, {}, layer.Colors.Values)
                                                       : SurveyValues(FindTones(grid.Values, layer.Colors),
                                                                      {}, Range(Tones::First, Tones::Last)));
    ChooseOpacity(layer.Colors, spread);
    layer.NeedsOpacity = !(spread.Values.Length() > 0);
  }
  return layer.Colors;
}

std::vector<Range> Scheme::GetRanges() const
{
  std::vector<Range> ranges(Layers.size());
  std::ranges::transform(Layers, ranges.begin(),
                         [](const LayerScheme& layer) { return layer.Colors.Values; });
  return ranges;
}

} // namespace vtkmlike::rendering::internal
