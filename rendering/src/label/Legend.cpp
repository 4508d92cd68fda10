#include "Annotations.h"
#include "Font.h"

namespace vtkmlike::rendering::internal
{
namespace
{

constexpr Float64 BarWidth = 36;
constexpr Float64 BarHeight = 680;
constexpr Float64 PatchPitch = 46;
constexpr Float64 LabelGap = 18;
/// From the right edge to the middle of the title, and to the end of the labels.
constexpr Float64 TitleInset = 52;
constexpr Float64 LabelInset = 92;

Color MakeOpaque(const Vec4f_32& color)
{
  return { color[0], color[1], color[2] };
}

} // namespace

Legend::Legend(const std::string& title, const Coloring& bar)
  : Title(title)
  , Bar(bar)
  , Ticks(bar.Scale == Coloring::Logarithmic ? ChooseLogTicks(bar.Values) : ChooseTicks(bar.Values, 8))
{
}

Legend::Legend(const std::string& title, const std::vector<Entry>& entries)
  : Title(title)
{
  for (const Entry& entry : entries)
  {
    Ticks.push_back({ 1 - (static_cast<Float64>(Patches.size()) + 0.5) / static_cast<Float64>(entries.size()),
                      entry.Name });
    Patches.push_back(MakeOpaque(entry.Shown.Components));
  }
}

Float64 Legend::GetWidth() const
{
  Float64 widest = 0;
  for (const Tick& tick : Ticks)
  {
    widest = Max(widest, MeasureText(tick.Label));
  }
  return BarWidth + LabelGap + widest * LabelSize + (Bar || !Title.empty() ? LabelInset : TitleInset);
}

void Legend::Draw(Overlay& overlay, Float64 edge, const Color& ink) const
{
  const Float64 unit = FindUnit(overlay.GetSize());
  const auto height = static_cast<Float64>(overlay.GetSize()[1]);
  const Float64 left = Max(Round(edge - GetWidth() * unit), 0.0);
  const Float64 right = left + Ceil(BarWidth * unit);
  const Float64 bottom =
    Round((height - (Bar ? BarHeight : PatchPitch * static_cast<Float64>(Patches.size())) * unit) / 2);
  const Float64 top = height - bottom;
  const auto fill = [&](Float64 from, Float64 to, const Color& color)
  { overlay.Fill(Vec2f_64(left, from), Vec2f_64(right, to), color); };
  const auto frame = [&](Float64 from, Float64 to)
  {
    overlay.Stroke({ { left, from }, { right, from }, { right, to }, { left, to }, { left, from } },
                   RuleWidth * unit, ink);
  };
  if (Bar)
  {
    for (auto row = static_cast<Id>(bottom); row < static_cast<Id>(top); ++row)
    {
      const auto y = static_cast<Float64>(row);
      fill(y, y + 1,
           MakeOpaque(Bar->GetColorAt(Bar->Values.Length() > 0 ? (y + 0.5 - bottom) / (top - bottom) : 0.5)));
    }
    frame(bottom, top);
  }
  for (std::size_t i = 0; i < Ticks.size(); ++i)
  {
    const Float64 y = Lerp(bottom, top, Ticks[i].Place);
    if (Bar)
    {
      overlay.Stroke({ { right, y }, { right + TickLength * unit, y } }, RuleWidth * unit, ink);
    }
    else
    {
      const Float64 from = Round(y - (right - left) / 2);
      fill(from, from + right - left, Patches[i]);
      frame(from, from + right - left);
    }
    overlay.Write(Ticks[i].Label, { right + LabelGap * unit, y }, { -1, 0 }, LabelSize * unit, ink);
  }
  const Float64 size = Min(TitleSize * unit, 0.94 * height / Max(MeasureText(Title), 1.0));
  overlay.Write(Title, { edge - TitleInset * unit, height / 2 }, { 0, 0 }, size, ink, { 0, 1 });
}

void DrawLegends(Overlay& overlay, const std::vector<Legend>& legends, const Color& ink)
{
  auto edge = static_cast<Float64>(overlay.GetSize()[0]);
  for (auto legend = legends.rbegin(); legend != legends.rend(); ++legend) // NOLINT(modernize-loop-convert)
  {
    legend->Draw(overlay, edge, ink);
    edge -= legend->GetWidth() * FindUnit(overlay.GetSize());
  }
}

} // namespace vtkmlike::rendering::internal
